"""An audit's pictures as panels, which the page and the report both draw."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tsne_core.audit.plan import Picture
from tsne_core.claims import Finding, Groups
from tsne_core.datasets import Dataset
from tsne_core.reading import group_by
from tsne_core.reading.table import Column
from tsne_core.runner import cached, key_of
from tsne_core.settings import PCA
from tsne_core.views import colours, comparison, panels
from tsne_core.views.board import Board, Label, Panel
from tsne_core.views.labels import group_names, name_of

THUMBNAIL_DOTS = 3000  # of each colour


def _names(dataset: Dataset, points: np.ndarray) -> list[Label]:
    # On a few groups, names would hide the sizes in question. Above many, they would mislead.
    return group_names(dataset, points, above=len(dataset.group_names) <= 5)


def _unmarked(dataset: Dataset, picture: Picture) -> Panel:
    method = picture.settings.method if picture.settings else "yours"
    key = key_of(dataset, picture.settings or picture.points)
    return Panel(picture.title, picture.points, colours.natural(dataset), method, key)


def panel_of(dataset: Dataset, picture: Picture) -> Panel:
    title = f"t-SNE: {picture.title.lower()}" if picture.settings else picture.title
    return replace(_unmarked(dataset, picture), title=title, marks=_names(dataset, picture.points))


@cached
def linked_view(dataset: Dataset, picture: Picture) -> Board:
    """PCA beside the picture, as in the playground."""
    pca = panels.panel(dataset, PCA)
    pca = replace(pca, marks=_names(dataset, pca.points))
    board = comparison.linked(dataset, [pca, panel_of(dataset, picture)])
    scored = [
        replace(each, headline=f"{each.kept.mean():.0%} of neighbours kept")
        for each in board.panels
        if isinstance(each, Panel) and each.kept is not None
    ]
    return replace(board, panels=scored, height=320, downloadable=True)


def by_column(dataset: Dataset, panel: Panel, column: Column) -> Panel:
    """The panel coloured by any column: a ramp for numbers, and named groups for the rest."""
    values = column.numbers[column.finite]
    if column.numeric and not (
        column.whole and len(np.unique(values)) <= len(colours.GROUP_COLOURS)
    ):
        low, high = np.percentile(values, [2, 98])  # one wild value should not take the ramp
        legend = (f"{column.name}: {low:.4g}", f"{high:.4g}")
        ramp = colours.by_value(np.where(column.finite, column.numbers, low), legend, (low, high))
        if not column.finite.all():
            codes = np.where(column.finite, ramp.codes, len(ramp.palette))
            legend = (legend[0], f"{legend[1]}; grey is missing")
            ramp = colours.Colouring(codes, (*ramp.palette, colours.GREY), legend)
        return replace(panel, colouring=ramp)
    labels, names = group_by(column)
    marks = _names(replace(dataset, labels=labels, group_names=names), panel.points)
    return replace(panel, colouring=colours.by_label(labels), marks=marks)


def with_selections(panel: Panel, groups: Groups, selections: Groups) -> Panel:
    """The panel with the groups that were chosen by hand painted over the labelled ones."""
    if not selections:
        return panel
    painted = np.any(list(selections.values()), axis=0)
    covered = {name for name, rows in groups.items() if painted[rows].all()}
    marks = [each for each in panel.marks if not (isinstance(each, Label) and each.text in covered)]
    labels = np.full(len(panel.points), -1)
    side = np.ptp(panel.points, axis=0).max()
    for index, (name, rows) in enumerate(groups.items()):
        labels[rows] = index
        if name in selections:
            marks.append(name_of(panel.points[rows], name, index, side, panel.points))
    return replace(panel, colouring=colours.by_label(labels), marks=marks)


def _shades(names: Sequence[str], groups: Groups) -> dict[str, int]:
    """Each group's colour in the large picture; or another, if that is taken or lost among grey."""
    usual = {name: list(groups).index(name) % len(colours.GROUP_COLOURS) for name in names}
    vivid = [i for i, colour in enumerate(colours.GROUP_COLOURS) if colour not in colours.GREYS]
    spare = (shade for shade in vivid if shade not in usual.values())
    shades: dict[str, int] = {}
    for name, shade in usual.items():
        shades[name] = shade if shade in vivid and shade not in shades.values() else next(spare)
    return shades


def thumbnails(
    dataset: Dataset, pictures: list[Picture], groups: Groups, finding: Finding
) -> Board:
    """Every picture with just the claim's groups in colour, and what it makes of the claim."""
    names = finding.claim.groups
    shades = _shades(names, groups)
    labels = np.full(len(dataset), -1)
    for name in names:
        labels[groups[name]] = shades[name]
    shuffled = np.random.default_rng(0).permutation(len(dataset))
    dots = np.concatenate(
        [shuffled[labels[shuffled] == label][:THUMBNAIL_DOTS] for label in np.unique(labels)]
    )

    def thumbnail(picture: Picture, ratio: float, shown: bool) -> Panel:
        side, coloured = np.ptp(picture.points, axis=0).max(), picture.points[labels >= 0]
        marks = [
            name_of(picture.points[groups[name]], name, shades[name], side, coloured)
            for name in names
        ]
        return replace(
            _unmarked(dataset, picture),
            points=picture.points[dots],
            colouring=colours.by_label(labels[dots]),
            marks=marks,
            headline=f"{finding.written(ratio)}: {'shown' if shown else 'not shown'}",
        )

    return Board(list(map(thumbnail, pictures, finding.drawn, finding.shown)), 3, height=190)
