"""PCA beside another picture of the same data, linked, with a scorecard."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tsne_core import metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.names import times
from tsne_core.settings import PCA, Settings
from tsne_core.views import colours, panels
from tsne_core.views.board import Board, Label, Panel, Table
from tsne_core.views.controls import Choice

COLOUR = Choice(
    "colour",
    "Colour by",
    {"group": "Group", "kept": "Neighbours kept", "spread": "True local spread", "none": "Nothing"},
    default="group",
)
MOST_FRAME_POINTS = 10_000  # beyond this, the frames outweigh everything else that is sent


def comparison(
    dataset: Dataset, settings: Settings, colour: str = "group", ratios: Sequence[str] = ()
) -> tuple[Board, Table]:
    """The playground's view. `ratios` are drawn on the plots, as in `panels.measured`."""
    pictures = [_scored_panel(dataset, each, colour, ratios) for each in (PCA, settings)]
    board = linked(dataset, pictures)
    run = runner.fit(dataset, settings)
    if run.frames is not None and settings.dimensions == 2 and len(dataset) <= MOST_FRAME_POINTS:
        assert run.frame_steps is not None and run.kl_curve is not None
        history = zip(run.frame_steps, run.kl_curve, strict=True)
        board = replace(
            board,
            panels=[pictures[0], replace(pictures[1], frames=run.frames)],
            frame_labels=[f"step {step}, KL {kl:.2f}" for step, kl in history],
        )
    return replace(board, downloadable=True), scorecard(dataset, pictures, ratios)


def linked(dataset: Dataset, pictures: Sequence[Panel]) -> Board:
    """Panels of one dataset, on which hovering shows a point's true neighbours, kept and lost."""
    neighbours = runner.true_neighbours(dataset).indices
    with_kept = [replace(each, kept=_kept(dataset, each)) for each in pictures]
    return Board(with_kept, linked=True, neighbours=neighbours, images=dataset.images)


def _kept(dataset: Dataset, picture: Panel) -> np.ndarray:
    return runner.kept_neighbours(dataset, picture.points) if picture.kept is None else picture.kept


@runner.cached
def _scored_panel(
    dataset: Dataset, settings: Settings, colour: str, ratios: Sequence[str]
) -> Panel:
    panel = (
        panels.measured(dataset, settings, ratios) if ratios else panels.panel(dataset, settings)
    )
    kept = _kept(dataset, panel)
    panel = replace(
        panel, kept=kept, headline=panel.headline or f"{kept.mean():.0%} of neighbours kept"
    )
    return coloured(dataset, panel, colour)


def coloured(dataset: Dataset, panel: Panel, colour: str) -> Panel:
    """The panel under one of the options of COLOUR. "kept" needs `panel.kept`."""
    if colour == "kept":
        assert panel.kept is not None
        legend = ("no neighbour kept", "all kept")
        return replace(panel, colouring=colours.by_value(panel.kept.mean(axis=1), legend, (0, 1)))
    if colour == "spread":
        spread = metrics.local_spread(runner.true_neighbours(dataset).squared_distances)
        low, high = np.percentile(spread, [2, 98])
        legend = (f"true local spread {low:.3g}", f"{high:.3g}")
        return replace(panel, colouring=colours.by_value(spread, legend, (low, high)))
    if colour == "none":
        return replace(
            panel,
            colouring=colours.plain(len(dataset), colours.GREY),
            marks=[mark for mark in panel.marks if not isinstance(mark, Label)],
        )
    return panel


def scorecard(dataset: Dataset, pictures: Sequence[Panel], ratios: Sequence[str] = ()) -> Table:
    """Each measure on the data and on each picture."""
    names, labels = dataset.group_names, dataset.labels
    layouts = [dataset.points, *(picture.points for picture in pictures)]
    rows = []
    if ratios:
        name = f"Radius of {names[-1]} ÷ radius of {names[0]}"
        rows.append([name, *(times(metrics.radius_ratio(x, labels)) for x in layouts)])
    if ratios and len(names) > 2:
        name = f"Gap {names[-2]}–{names[-1]} ÷ gap {names[0]}–{names[1]}"
        rows.append([name, *(times(metrics.gap_ratio(x, labels)) for x in layouts)])
    shares = [_kept(dataset, each) for each in pictures]
    name = f"Nearest {shares[0].shape[1]} neighbours kept"
    rows.append([name, "100%", *(f"{kept.mean():.0%}" for kept in shares)])
    if 3 < len(names) <= 1000:
        ranks = (metrics.class_distance_rank(dataset.points, x, labels) for x in layouts)
        rows.append(["Order of the gaps between groups (1 is right)", *map("{:.2f}".format, ranks)])
    return Table(["Measure", "Data", *(picture.title for picture in pictures)], rows)
