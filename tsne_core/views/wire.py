"""A board as JSON for the browser, and the script that draws it there."""

import base64
import html
from dataclasses import fields, is_dataclass
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from tsne_core.views.board import Board, Chart, Circle, Line, Mark, Panel, Table

_WEB = files("tsne_core.views") / "web"
_SCRIPTS = (
    "basics.js",
    "marks.js",
    "scatter.js",
    "chart.js",
    "download.js",
    "player.js",
    "board.js",
)
_FRAME_UNIT = 2**14  # frames travel as 16-bit integers


@cache
def script() -> str:
    """Plotly and our own code as one script, which defines `Pitfalls.show(element, board)`."""
    plotly = find_spec("plotly")  # only its JavaScript is used, so it is never imported
    assert plotly and plotly.origin
    library = Path(plotly.origin).parent / "package_data" / "plotly.min.js"
    ours = "\n".join((_WEB / name).read_text("utf-8") for name in _SCRIPTS)
    style = (_WEB / "board.css").read_text("utf-8")
    return f"{library.read_text('utf-8')};\n(() => {{\nconst STYLE = `{style}`;\n{ours}\n}})();"


def to_wire(board: Board) -> dict[str, Any]:
    """What `Pitfalls.show` takes. It holds only what `json.dumps` can write."""
    panels = [_panel(each) if isinstance(each, Panel) else _plain(each) for each in board.panels]
    wide = board.neighbours is not None and len(board.neighbours) > 2**16
    return {
        **{name: _plain(getattr(board, name)) for name in _BOARD_OPTIONS},
        "panels": panels,
        "neighbours": _packed(board.neighbours, "uint32" if wide else "uint16"),
        "images": _packed(board.images, "uint8"),
    }


_BOARD_OPTIONS = {field.name for field in fields(Board)} - {"panels", "neighbours", "images"}


def table_html(table: Table) -> str:
    """A table in which every cell stays text, whoever wrote it."""

    def row(cells: Any, scope: str) -> str:
        first, *others = (html.escape(cell) for cell in cells)
        cell = '<th scope="col">{}</th>' if scope == "col" else "<td>{}</td>"
        return f'<tr><th scope="{scope}">{first}</th>{"".join(map(cell.format, others))}</tr>'

    body = "".join(row(cells, "row") for cells in table.rows)
    content = f"<table><thead>{row(table.header, 'col')}</thead><tbody>{body}</tbody></table>"
    return f'<div class="tp-table" tabindex="0">{content}</div>'


def _packed(array: np.ndarray | None, dtype: str) -> dict[str, Any] | None:
    if array is None:
        return None
    data = base64.b64encode(np.ascontiguousarray(array, dtype).data).decode()
    return {"dtype": dtype, "shape": array.shape, "data": data}


def _plain(value: Any) -> Any:
    """The same value without NumPy in it. JSON has no NaN, so that becomes a gap."""
    if isinstance(value, np.ndarray | np.generic):
        return _plain(value.tolist())
    if isinstance(value, Chart | Mark) and is_dataclass(value):
        return {"kind": type(value).__name__.lower(), **_plain(vars(value))}
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if isinstance(value, float):
        return float(f"{value:.6g}") if np.isfinite(value) else None
    return value


def _panel(panel: Panel) -> dict[str, Any]:
    """A panel moved and scaled to fill the square from −1 to 1: a picture has no units."""
    reach = [panel.points.min(axis=0), panel.points.max(axis=0)]
    for mark in panel.marks:
        if isinstance(mark, Circle):
            reach += [np.subtract(mark.centre, mark.radius), np.add(mark.centre, mark.radius)]
        elif isinstance(mark, Line):  # an arrow from a point on the rim would be cut off
            reach += [np.asarray(mark.start), np.asarray(mark.end)]
    low, high = np.min(reach, axis=0), np.max(reach, axis=0)
    middle, scale = (low + high) / 2, (high - low).max() / 2 or 1.0
    extent = np.maximum((high - low) / 2 / scale, 0.05)

    def placed(mark: Mark) -> Any:
        moved = {
            name: value / scale if name == "radius" else (np.asarray(value) - middle) / scale
            for name, value in vars(mark).items()
            if not isinstance(value, str | bool | None)
        }
        return {**_plain(mark), **_plain(moved)}

    kept = None if panel.kept is None else panel.kept @ 2 ** np.arange(panel.kept.shape[1])
    return {
        "kind": "scatter",
        **{name: getattr(panel, name) for name in ("title", "headline", "method", "key")},
        "points": _packed((panel.points - middle) / scale, "float32"),
        "extent": _plain(extent),
        "codes": _packed(panel.colouring.codes, "uint8"),
        "palette": panel.colouring.palette,
        "legend": panel.colouring.legend,
        "marks": [placed(mark) for mark in panel.marks],
        "kept": _packed(kept, "uint16"),
        "ties": _packed(panel.ties, "uint32"),
        "frames": _packed(_fitted(panel.frames, extent), "int16"),
    }


def _fitted(frames: np.ndarray | None, extent: np.ndarray) -> np.ndarray | None:
    """Each frame enlarged to the final picture's size; the first is a millionth of it."""
    if frames is None:
        return None
    by_axis = np.ascontiguousarray(frames.transpose(0, 2, 1))  # much faster to reduce
    low, high = by_axis.min(axis=2), by_axis.max(axis=2)
    shrink = np.maximum(((high - low) / 2 / extent).max(axis=1), 1e-30)
    centred = by_axis - ((low + high) / 2)[:, :, None]
    return (centred * (_FRAME_UNIT / shrink)[:, None, None]).transpose(0, 2, 1)
