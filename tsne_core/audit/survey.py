"""One picture against the data: for each row, for each group, and the worst of it in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.spatial.distance import cdist

from tsne_core import metrics
from tsne_core.claims import Groups
from tsne_core.datasets import Dataset
from tsne_core.names import quoted, times
from tsne_core.neighbours import nearest
from tsne_core.runner import cached, true_neighbours
from tsne_core.views.board import Table

NOTABLE = 1.5  # the factor by which a ratio must be off to be put into words
SMALL = 5  # a group of fewer rows has no shape to speak of
_times = partial(times, precise=True)


@dataclass(frozen=True)
class GroupRow:
    """Data and picture have different units, so each radius is in those of the median group."""

    name: str
    count: int
    true_radius: float
    drawn_radius: float
    true_nearest: tuple[str, ...]
    drawn_nearest: tuple[str, ...]
    neighbours_kept: float


@dataclass(frozen=True, eq=False)
class Survey:
    kept: np.ndarray  # for each row, the share of its true neighbours that stay near
    true_spread: np.ndarray
    drawn_spread: np.ndarray
    groups: list[GroupRow]
    distortions: list[str]

    def table(self) -> Table:
        header = ("Group", "Rows", "True radius", "Drawn radius", "Truly nearest", "Drawn nearest")
        rows = [
            (
                row.name,
                f"{row.count:,}",
                _times(row.true_radius),
                _times(row.drawn_radius),
                ", ".join(row.true_nearest),
                ", ".join(row.drawn_nearest),
                f"{row.neighbours_kept:.0%}",
            )
            for row in self.groups
        ]
        return Table((*header, "Neighbours kept"), rows)


class _Layout:
    """The groups' radii and the gaps between them, in the data or in the picture."""

    def __init__(self, points: np.ndarray, groups: Groups) -> None:
        self.names = list(groups)
        radii = np.array([metrics.radius(points[rows]) for rows in groups.values()])
        unit = np.median(radii[radii > 0]) if radii.any() else 1.0
        centres = [points[rows].mean(axis=0, dtype=np.float64) for rows in groups.values()]
        self.radii, self.gaps = radii / unit, cdist(centres, centres) / unit

    def nearest(self, group: int) -> tuple[str, ...]:
        order = np.argsort(self.gaps[group], kind="stable")
        return tuple(self.names[other] for other in order if other != group)[:2]


@cached
def survey(dataset: Dataset, picture: np.ndarray, groups: Groups) -> Survey:
    truth = true_neighbours(dataset)
    count = truth.indices.shape[1]
    near = nearest(picture, count)
    kept = metrics.kept(truth.indices, near.indices).mean(axis=1)
    rows, distortions = [], []
    if groups:
        true, drawn = _Layout(dataset.points, groups), _Layout(picture, groups)
        rows = [
            GroupRow(
                name,
                int(mask.sum()),
                float(true.radii[index]),
                float(drawn.radii[index]),
                true.nearest(index),
                drawn.nearest(index),
                float(kept[mask].mean()),
            )
            for index, (name, mask) in enumerate(groups.items())
        ]
        found = sorted(_distortions(true, drawn, np.array([row.count for row in rows])))
        distortions = [words for factor, words in reversed(found) if factor >= NOTABLE]
    distortions.append(
        f"Of a row's {count} nearest neighbours, the picture keeps {kept.mean():.0%} near it."
    )
    spreads = (metrics.local_spread(each.squared_distances) for each in (truth, near))
    return Survey(kept, next(spreads), next(spreads), rows, distortions)


def _worst_pair(true: np.ndarray, drawn: np.ndarray, usable: np.ndarray) -> tuple[float, int, int]:
    """The factor by which a ratio is most wrongly drawn, and its entries, the larger first."""
    (entries,) = np.nonzero(usable & (true > 0) & (drawn > 0))
    if len(entries) < 2:
        return 1.0, 0, 0
    shrunk = true[entries] / drawn[entries]
    a, b = sorted(entries[[shrunk.argmax(), shrunk.argmin()]], key=lambda entry: -true[entry])
    return float(shrunk.max() / shrunk.min()), a, b


def _distortions(true: _Layout, drawn: _Layout, counts: np.ndarray) -> Iterator[tuple[float, str]]:
    """The worst case of each kind of distortion, with the factor by which it is off."""
    names, sizeable = list(map(quoted, true.names)), counts >= SMALL

    factor, a, b = _worst_pair(true.radii, drawn.radii, sizeable)
    if a != b:
        real, shown = (_times(layout.radii[a] / layout.radii[b]) for layout in (true, drawn))
        yield factor, f"{names[a]} is {real} as wide as {names[b]}, but is drawn {shown} as wide."

    factor, a, b = _worst_pair(counts, drawn.radii**2, sizeable)
    if a != b:
        real, shown = _times(counts[a] / counts[b]), _times((drawn.radii[a] / drawn.radii[b]) ** 2)
        # The square root puts an area on the same footing as the lengths.
        words = f"{names[a]} has {real} the rows of {names[b]}, but is drawn with {shown} the area."
        yield factor**0.5, words

    # Between groups that lie on top of each other, the gap is mere noise.
    apart = true.gaps > np.maximum.outer(true.radii, true.radii) / 2
    pairs = [_worst_pair(true.gaps[i], drawn.gaps[i], apart[i]) for i in range(len(names))]
    start = max(range(len(names)), key=lambda index: pairs[index][0])
    factor, a, b = pairs[start]
    if a != b:
        real, shown = (_times(each.gaps[start, a] / each.gaps[start, b]) for each in (true, drawn))
        far = f"{names[a]} is {real} as far from {names[start]} as {names[b]} is"
        yield factor, f"{far}, but is drawn {shown} as far."
