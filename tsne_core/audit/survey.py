"""One picture against the data: for each row, for each group, and the worst of it in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress

import numpy as np
from scipy.spatial.distance import cdist

from tsne_core import metrics
from tsne_core.claims import Groups, strays_in_words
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

    def __init__(self, points: np.ndarray, groups: Groups, overlap: np.ndarray) -> None:
        self.names, self.overlap = list(groups), overlap
        radii = np.array([metrics.radius(points[rows]) for rows in groups.values()])
        unit = np.median(radii[radii > 0]) if radii.any() else 1.0
        centres = [points[rows].mean(axis=0, dtype=np.float64) for rows in groups.values()]
        self.radii, self.gaps = radii / unit, cdist(centres, centres) / unit

    def nearest(self, group: int) -> tuple[str, ...]:
        order = np.argsort(self.gaps[group], kind="stable")
        return tuple(self.names[other] for other in order if not self.overlap[group, other])[:2]


def _overlap(groups: Groups) -> np.ndarray:
    """Whether each two groups share rows, as a lassoed one does with a labelled one."""
    masks = np.array(list(groups.values()))
    shared = masks[:, masks.sum(axis=0) > 1].astype(np.float32)
    return (shared @ shared.T > 0) | np.eye(len(masks), dtype=bool)


@cached
def survey(dataset: Dataset, picture: np.ndarray, groups: Groups) -> Survey:
    truth = true_neighbours(dataset)
    count = truth.indices.shape[1]
    near = nearest(picture, count)
    kept = metrics.kept(truth.indices, near.indices).mean(axis=1)
    rows, distortions = [], []
    if groups:
        overlap = _overlap(groups)
        true, drawn = (_Layout(points, groups, overlap) for points in (dataset.points, picture))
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
        counts = np.array([row.count for row in rows])
        # A group is not compared with a part of itself. The labelled groups come first.
        usable = np.tril(overlap, -1).sum(axis=1) == 0
        shaped = usable & (counts >= SMALL)
        torn = shaped & [
            metrics.gains_strays(dataset.points[mask], picture[mask]) for mask in groups.values()
        ]
        found = sorted([*_sizes(true, drawn, counts, shaped & ~torn), *_gaps(true, drawn, usable)])
        distortions = [words for factor, words in reversed(found) if factor >= NOTABLE]
        if torn.any():
            distortions.append(strays_in_words(list(compress(groups, torn))))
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


def _sizes(
    true: _Layout, drawn: _Layout, counts: np.ndarray, usable: np.ndarray
) -> Iterator[tuple[float, str]]:
    """The worst drawn width and the worst drawn area, each with the factor by which it is off."""
    names = list(map(quoted, true.names))

    factor, a, b = _worst_pair(true.radii, drawn.radii, usable)
    if a != b:
        real, shown = (_times(layout.radii[a] / layout.radii[b]) for layout in (true, drawn))
        yield factor, f"{names[a]} is {real} as wide as {names[b]}, but is drawn {shown} as wide."

    factor, a, b = _worst_pair(counts, drawn.radii**2, usable)
    if a != b:
        real, shown = _times(counts[a] / counts[b]), _times((drawn.radii[a] / drawn.radii[b]) ** 2)
        # The square root puts an area on the same footing as the lengths.
        words = f"{names[a]} has {real} the rows of {names[b]}, but is drawn with {shown} the area."
        yield factor**0.5, words


def _gaps(true: _Layout, drawn: _Layout, usable: np.ndarray) -> Iterator[tuple[float, str]]:
    """The same for the worst drawn pair of gaps."""
    names = list(map(quoted, true.names))
    # Between groups that lie on top of each other, the gap is mere noise.
    apart = (true.gaps > np.maximum.outer(true.radii, true.radii) / 2) & np.outer(usable, usable)
    pairs = [_worst_pair(true.gaps[i], drawn.gaps[i], apart[i]) for i in range(len(names))]
    start = max(range(len(names)), key=lambda index: pairs[index][0])
    factor, a, b = pairs[start]
    if a != b:
        real, shown = (_times(each.gaps[start, a] / each.gaps[start, b]) for each in (true, drawn))
        far = f"{names[a]} is {real} as far from {names[start]} as {names[b]} is"
        yield factor, f"{far}, but is drawn {shown} as far."
