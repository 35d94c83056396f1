"""An audit's pictures as panels, which the page and the report both draw."""

from dataclasses import replace

import numpy as np

from tsne_core.audit.plan import Picture
from tsne_core.claims import Finding, Groups
from tsne_core.datasets import Dataset
from tsne_core.runner import key_of
from tsne_core.views import colours, panels
from tsne_core.views.board import Board, Label, Panel

THUMBNAIL_DOTS = 3000  # of each colour


def panel_of(dataset: Dataset, picture: Picture) -> Panel:
    method = picture.settings.method if picture.settings else "yours"
    key = key_of(dataset, picture.settings or picture.points)
    names = panels.group_names(dataset, picture.points)
    title = f"t-SNE: {picture.title.lower()}" if picture.settings else picture.title
    return Panel(title, picture.points, colours.natural(dataset), method, key, marks=names)


def thumbnails(
    dataset: Dataset, pictures: list[Picture], groups: Groups, finding: Finding
) -> Board:
    """Every picture with just the claim's groups in colour, and what it makes of the claim."""
    names = finding.claim.groups
    # A group has the colour of its place among all groups, as it has in the large picture.
    shades = {name: list(groups).index(name) % len(colours.GROUP_COLOURS) for name in names}
    if len(set(shades.values())) < len(names):
        shades = {name: index for index, name in enumerate(names)}
    labels = np.full(len(dataset), -1)
    for name in names:
        labels[groups[name]] = shades[name]
    shuffled = np.random.default_rng(0).permutation(len(dataset))
    dots = np.concatenate(
        [shuffled[labels[shuffled] == label][:THUMBNAIL_DOTS] for label in np.unique(labels)]
    )

    def thumbnail(picture: Picture, ratio: float, shown: bool) -> Panel:
        marks = []
        for name in names:
            members = picture.points[groups[name]]
            top = (np.median(members[:, 0]), np.quantile(members[:, 1], 0.98))
            marks.append(Label(top, name, colours.GROUP_COLOURS[shades[name]], above=True))
        return replace(
            panel_of(dataset, picture),
            title=picture.title,
            points=picture.points[dots],
            colouring=colours.by_label(labels[dots]),
            marks=marks,
            headline=f"{finding.written(ratio)} {'shown' if shown else 'not shown'}",
        )

    return Board(list(map(thumbnail, pictures, finding.drawn, finding.shown)), 3, height=190)
