"""How deep the valley in density is between two groups.

Think of density as a flooded landscape, and let the water fall. Each group surfaces as an
island, and later the islands join. The depth of the valley is the density at which both have
surfaced over the density at which they join: 1 if they come up as one island.

The landscape is made of all rows, whatever their group. So a cut through one cloud finds no
valley, however cleanly the lasso was drawn, and even if it left out a strip in the middle.
"""

from bisect import bisect_left
from collections.abc import Callable
from itertools import chain

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components, minimum_spanning_tree

from tsne_core.claims.evidence import Evidence
from tsne_core.neighbours import Neighbours, nearest

FEWEST_ROWS = 5
ENOUGH_ROWS = 600  # of the smaller group; beyond that, all rows are thinned alike
AXES = 2
FOLDS = 5
LINKS = 15  # a path steps from a row to one of this many nearest
ISLAND = 0.2  # the share of a group that makes an island
MOST = 0.6  # and the share that makes most of it
DEEPEST = 1000.0  # open water has no bottom
# Standard errors to either side. More than the usual 1.96, as we search scales and places.
REACH = 2.5


def valley(
    points: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    progress: Callable[[float], None] = lambda done: None,
) -> Evidence:
    """The depth of the valley between two groups, each given as a mask of rows."""
    random = np.random.default_rng(0)
    kept = random.random(len(points)) < ENOUGH_ROWS / min(first.sum(), second.sum())
    # A repeated row is no new evidence, and would be a spike of infinite density.
    points, place = np.unique(points[kept], axis=0, return_inverse=True)
    first, second = (np.isin(np.arange(len(points)), place[g[kept]]) for g in (first, second))
    smaller = min(first.sum(), second.sum())
    if smaller < FEWEST_ROWS:
        raise ValueError(f"To look for a valley, each group needs {FEWEST_ROWS} different rows.")

    # Density is read from the distance to the k-th neighbour. A small k sees narrow valleys,
    # and a large k is sure of shallow ones.
    coarsest = min(smaller // 3, 100)
    scales = sorted({int(max(coarsest // step, FEWEST_ROWS - 1)) for step in (1, 2, 4, 12)})
    count = min(max(scales[-1], LINKS), len(points) - 1)
    neighbours = nearest(points, count, progress)
    views = [(neighbours, points)]
    if _dimension(neighbours.squared_distances[first | second], points) > AXES + 1:
        flat = _flatten(points, neighbours, first, second, random)
        views.append((nearest(flat, count, progress), flat))
    depths = [[_depth(*view, k, first, second) for view in views] for k in scales]
    surest = max(chain(*depths), key=lambda depth: depth.low)
    return surest if surest.low > 1 else max(depths[-1], key=lambda depth: depth.value)


def _dimension(squared_distances: np.ndarray, points: np.ndarray) -> float:
    """In how many directions some rows spread, by Levina and Bickel's estimate.

    The more directions, the less further the last neighbour is than the ones before it.
    """
    further = np.log(squared_distances[:, -1:] / squared_distances[:, :-1]).mean() / 2
    return max(1 / max(further, 1 / points.shape[1]), 1)


def _flatten(
    points: np.ndarray,
    neighbours: Neighbours,
    first: np.ndarray,
    second: np.ndarray,
    random: np.random.Generator,
) -> np.ndarray:
    """Keep the few directions that matter to the groups: noise in many others hides a valley."""
    from sklearn.utils.extmath import randomized_svd

    members = first | second
    rest = points - points[members].mean(axis=0, dtype=np.float64)
    _, _, axes = randomized_svd(rest[members], AXES, random_state=0)
    main = rest @ axes.T
    rest -= main @ axes

    # The main axes can miss what tells the groups apart, so add the line between their
    # centroids. Any two sets of rows look apart along a line fitted to them, so each row is
    # placed on a line fitted without it.
    folds = np.empty(len(points), dtype=int)
    for rows in (first, second, ~members):
        folds[rows] = random.permutation(rows.sum()) % FOLDS
    along = np.zeros(len(points))
    for fold in range(FOLDS):
        held = folds == fold
        line = rest[first & ~held].mean(axis=0) - rest[second & ~held].mean(axis=0)
        along[held] = rest[held] @ line / (np.linalg.norm(line) or 1)

    # Other clusters would fall into the valley when flattened. Lift each row by however much
    # further its neighbourhood lies from these directions than those of the groups' own rows.
    nearby = neighbours.indices[:, :LINKS].T
    around = sum(rest[rows] for rows in nearby) / len(nearby)
    away = np.einsum("ij,ij->i", around, around) - along[nearby].mean(axis=0) ** 2
    lift = np.sqrt(np.maximum(away - np.quantile(away[members], 0.95), 0))
    return np.column_stack([main, along, lift])


def _depth(
    neighbours: Neighbours, points: np.ndarray, k: int, first: np.ndarray, second: np.ndarray
) -> Evidence:
    """The valley at one scale. A level is a radius that holds k rows: the larger, the lower."""
    count = len(points)
    radius = np.sqrt(neighbours.squared_distances[:, k - 1])
    ends, squared_lengths = neighbours.first(LINKS)
    starts = np.broadcast_to(np.arange(count)[:, None], ends.shape)
    dry_at = np.maximum.reduce([np.sqrt(squared_lengths), radius[starts], radius[ends]])
    links = coo_array((dry_at.ravel(), (starts.ravel(), ends.ravel())), (count, count))
    paths = minimum_spanning_tree(links).tocoo()
    levels = np.unique(paths.data)

    def on_island(level: float, *groups: np.ndarray, share: float = ISLAND) -> np.ndarray:
        """Which rows stand on an island that holds this share of each group."""
        dry = paths.data <= level
        land = coo_array((paths.data[dry], (paths.row[dry], paths.col[dry])), paths.shape)
        _, piece = connected_components(land, directed=False)
        enough = [
            np.bincount(piece[group], minlength=count) >= max(share * group.sum(), 2)
            for group in groups
        ]
        return np.all(enough, axis=0)[piece]

    def surfaces_at(*groups: np.ndarray, share: float = ISLAND) -> float:
        position = bisect_left(
            levels, True, key=lambda at: bool(on_island(at, *groups, share=share).any())
        )
        return levels[position] if position < len(levels) else np.inf

    surfaced, weaker = max(((surfaces_at(g), g) for g in (first, second)), key=lambda at: at[0])
    joined = surfaces_at(first, second)
    if joined == surfaced:
        return Evidence.exactly(1.0)
    if joined == np.inf:  # no chain of neighbours joins them: a path must cross open water
        shores = [on_island(np.inf, group) for group in (first, second)]
        joined = max(surfaced, *(_least_distance(points[on], points[~on]) for on in shores))

    # Density falls as the radius to the power of the dimension.
    island = neighbours.squared_distances[weaker & (radius <= surfaced), :k]
    dimension = _dimension(island, points)
    log_depth = dimension * np.log(joined / surfaced)
    doubt = REACH * np.sqrt(1 / k + 1 / len(island))
    # A long thin shape has many chances to thin out somewhere. Dips inside the groups show how
    # deep such chance valleys go.
    whole = [surfaces_at(group, share=MOST) for group in (first, second)]
    dips = max((level for level in whole if level < np.inf), default=surfaced)
    doubt = np.hypot(doubt, dimension * np.log(max(dips / surfaced, 1)))
    logs = [log_depth, log_depth - doubt, log_depth + doubt]
    return Evidence(*(float(np.exp(log)) if log < np.log(DEEPEST) else DEEPEST for log in logs))


def _least_distance(some: np.ndarray, others: np.ndarray) -> float:
    from sklearn.metrics import pairwise_distances_argmin_min

    centre = some.mean(axis=0, dtype=np.float64)
    return float(pairwise_distances_argmin_min(some - centre, others - centre)[1].min())
