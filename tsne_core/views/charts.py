"""Line and bar charts that look alike on every page."""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import ArrayLike

from tsne_core.views.board import Chart

Trace = dict[str, Any]


def line(name: str, x: ArrayLike, y: ArrayLike, colour: str, dash: str = "solid") -> Trace:
    style = {"color": colour, "width": 3, "dash": dash}
    return {"type": "scatter", "mode": "lines", "name": name, "x": x, "y": y, "line": style}


def dots(name: str, x: ArrayLike, y: ArrayLike, colour: str, size: int = 9) -> Trace:
    style = {"color": colour, "size": size}
    return {"type": "scatter", "mode": "markers", "name": name, "x": x, "y": y, "marker": style}


def bars(name: str, x: ArrayLike, y: ArrayLike, colour: str) -> Trace:
    return {"type": "bar", "name": name, "x": x, "y": y, "marker": {"color": colour}}


def band(x: Sequence[float], low: Sequence[float], high: Sequence[float], colour: str) -> Trace:
    """The range between two curves, shaded."""
    outline = {"x": [*x, *x[::-1]], "y": [*low, *high[::-1]], "mode": "none", "fill": "toself"}
    return {**outline, "fillcolor": f"{colour}44", "showlegend": False, "hoverinfo": "skip"}


def axis(title: str, *, log: bool = False, ticks: Sequence[float] = (), **more: Any) -> Trace:
    """An axis. Further keywords are Plotly's own, such as `ticksuffix` or `range`."""
    options = {"title": {"text": title}, **more}
    return options | ({"type": "log"} if log else {}) | ({"tickvals": ticks} if ticks else {})


def chart(
    title: str,
    description: str,
    traces: Sequence[Trace],
    x: Mapping[str, Any],
    y: Mapping[str, Any],
    **layout: Any,
) -> Chart:
    return Chart(title, description, traces, {"xaxis": x, "yaxis": y, **layout})
