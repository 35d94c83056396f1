"""From a dataset and settings to an annotated panel."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tsne_core import metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.names import times
from tsne_core.settings import METHOD_NAMES, Settings
from tsne_core.views import colours
from tsne_core.views.board import Circle, Line, Mark, Panel
from tsne_core.views.labels import group_names


def true_and_drawn(measure: metrics.Measure, dataset: Dataset, picture: np.ndarray) -> str:
    true, drawn = (measure(points, dataset.labels) for points in (dataset.points, picture))
    return f"true {times(true)}, drawn {times(drawn)}"


def panel(dataset: Dataset, settings: Settings, title: str | None = None) -> Panel:
    """The run's picture, its groups coloured and named. Add to it with `dataclasses.replace`."""
    points = runner.fit(dataset, settings).points
    key = runner.key_of(dataset, settings)
    title = METHOD_NAMES[settings.method] if title is None else title
    marks = group_names(dataset, points) if points.shape[1] == 2 else ()
    return Panel(title, points, colours.natural(dataset), settings.method, key, marks=marks)


def measured(dataset: Dataset, settings: Settings, ratios: Sequence[str]) -> Panel:
    """A panel with the "size" ratio, the "gap" ratio or both drawn on it, true against drawn."""
    base = panel(dataset, settings)
    marks: list[Mark] = []
    headlines = {}
    if "gap" in ratios:
        marks += gap_lines(dataset, base.points)
        headlines["gap"] = true_and_drawn(metrics.gap_ratio, dataset, base.points)
    if "size" in ratios:
        marks += radius_circles(dataset, base.points)
        headlines["size"] = true_and_drawn(metrics.radius_ratio, dataset, base.points)
    marks += group_names(dataset, base.points, above=True)
    lines = [f"{name}: {text}" if len(ratios) > 1 else text for name, text in headlines.items()]
    return replace(base, headline="\n".join(lines), marks=marks if base.marks else ())


def radius_circles(dataset: Dataset, points: np.ndarray) -> list[Circle]:
    centres, radii = (
        metrics.centroids(points, dataset.labels),
        metrics.radii(points, dataset.labels),
    )
    return [Circle(centre, radius) for centre, radius in zip(centres, radii, strict=True)]


def gap_lines(dataset: Dataset, points: np.ndarray) -> list[Line]:
    return [Line(*ends) for ends in pairwise(metrics.centroids(points, dataset.labels))]
