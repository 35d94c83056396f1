"""Density as a flooded landscape.

Let the water fall. Each of two groups surfaces as an island, and later the islands join. The depth
of the valley is the density at which both have surfaced over the density at which they join: 1 if
they come up as one island. A level of the water is a radius that holds k rows, so the larger it
is, the lower the density.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree
from scipy.spatial import KDTree

from tsne_core.claims.evidence import Evidence
from tsne_core.neighbours import Neighbours

LINKS = 15  # a path steps from a row to one of this many nearest
ISLAND = 0.2  # the share of a group that makes an island
THIN = 1.75  # dimensions: below this, a group is more a line than a patch
DEEPEST = 1000.0  # open water has no bottom
# Standard errors to either side. More than the usual 1.96, as we search scales and places.
REACH = 2.5


def _on_island(
    paths: coo_array, level: float, groups: list[np.ndarray], share: float
) -> np.ndarray:
    """Which rows stand on an island that holds this share of each group."""
    dry = paths.data <= level
    land = coo_array((paths.data[dry], (paths.row[dry], paths.col[dry])), paths.shape)
    count, piece = connected_components(land, directed=False)
    enough = [np.bincount(piece[g], minlength=count) >= max(share * g.sum(), 2) for g in groups]
    return np.all(enough, axis=0)[piece]


def _surfaces_at(paths: coo_array, groups: list[np.ndarray], share: float = ISLAND) -> float:
    """The first level at which there is such an island."""
    levels = [*np.unique(paths.data), np.inf]

    def has_island(level: float) -> bool:
        return bool(_on_island(paths, level, groups, share).any())

    return levels[bisect_left(levels, True, hi=len(levels) - 1, key=has_island)]


@dataclass(eq=False)
class Landscape:
    points: np.ndarray
    neighbours: Neighbours
    first: np.ndarray  # a mask of rows
    second: np.ndarray
    progress: Callable[[float], None]

    def __post_init__(self) -> None:
        # Rows can fall on one spot when they are flattened or drawn, and a link needs a length.
        indices, squared = self.neighbours
        self.neighbours = Neighbours(indices, np.maximum(squared, 1e-12 * np.median(squared)))

    def depth(self, k: int) -> Evidence:
        """The valley, with density read from the distance to the k-th neighbour."""
        self.progress(1.0)
        groups = [self.first, self.second]
        radius = np.sqrt(self.neighbours.squared_distances[:, k - 1])
        paths = self._paths(radius)
        surfaced, weaker = max(((_surfaces_at(paths, [g]), g) for g in groups), key=lambda x: x[0])
        joined = _surfaces_at(paths, groups)
        if joined == surfaced:
            return Evidence.exactly(1.0)
        if joined == np.inf:
            joined = max(surfaced, self._open_water)

        # Density falls as the radius to the power of the dimension.
        island = weaker & (radius <= surfaced)
        dimension = self.dimension(island, k)
        log_depth = dimension * np.log(joined / surfaced)
        # A long thin shape has many chances to thin out somewhere. Dips inside the groups show how
        # deep such chance valleys go. In a round group, the outer part is no dip but a slope.
        is_thin = self.dimension(island, max(k, weaker.sum() // 3)) < THIN
        whole = [_surfaces_at(paths, [group], 0.9 if is_thin else 0.6) for group in groups]
        dips = max([surfaced, *(level for level in whole if level < np.inf)])
        counting_error = REACH * np.sqrt(1 / k + 1 / island.sum())
        doubt = np.hypot(counting_error, dimension * np.log(dips / surfaced))
        logs = [log_depth, log_depth - doubt, log_depth + doubt]
        return Evidence(*(float(np.exp(log)) if log < np.log(DEEPEST) else DEEPEST for log in logs))

    def dimension(self, rows: np.ndarray, k: int) -> float:
        """In how many directions some rows spread, by Levina and Bickel's estimate.

        The more directions, the less further the k-th neighbour is than the ones before it.
        """
        squared = self.neighbours.squared_distances[rows, :k]
        further = np.log(squared[:, -1:] / squared[:, :-1]).mean() / 2
        return max(1 / max(further, 1 / self.points.shape[1]), 1)

    def _paths(self, radius: np.ndarray) -> coo_array:
        """The links that make the highest paths, each with the level at which it falls dry."""
        ends, squared_lengths = self.neighbours.first(LINKS)
        starts = np.broadcast_to(np.arange(len(ends))[:, None], ends.shape)
        dry_at = np.maximum.reduce([np.sqrt(squared_lengths), radius[starts], radius[ends]])
        links = coo_array((dry_at.ravel(), (starts.ravel(), ends.ravel())), (len(ends), len(ends)))
        return minimum_spanning_tree(links).tocoo()

    @cached_property
    def _open_water(self) -> float:
        """Where no chain of links joins the groups: the stretch that any path has to cross."""
        paths = self._paths(np.zeros(len(self.points)))
        shores = [_on_island(paths, np.inf, [group], ISLAND) for group in (self.first, self.second)]
        return max(self._least_distance(self.points[on], self.points[~on]) for on in shores)

    def _least_distance(self, some: np.ndarray, others: np.ndarray) -> float:
        if some.shape[1] < 8:  # in more dimensions a tree is slower than matrix products
            return float(KDTree(others).query(some)[0].min())
        centre = some.mean(axis=0, dtype=np.float64)
        some, others = some - centre, others - centre
        lengths, least = (others**2).sum(axis=1), np.inf
        for block in np.array_split(some, len(some) // 64 + 1):
            self.progress(1.0)
            squared = (lengths - 2 * block @ others.T).min(axis=1) + (block**2).sum(axis=1)
            least = min(least, squared.min())
        return float(np.sqrt(max(least, 0)))
