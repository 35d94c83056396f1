"""Each measure, written once and applied alike to the data and to a picture of it."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.spatial.distance import cdist, pdist

from tsne_core import imports

NEIGHBOURS = 10


def radius(points: np.ndarray) -> float:
    """Root-mean-square distance of the points to their centroid."""
    return float(np.sqrt(points.var(axis=0, dtype=np.float64).sum()))


def _has_strays(points: np.ndarray) -> bool:
    distances = np.linalg.norm(points - np.median(points, axis=0), axis=1)
    return radius(points) > 1.25 * radius(points[distances <= 3.5 * np.median(distances)])


def gains_strays(data: np.ndarray, picture: np.ndarray) -> bool:
    """Whether a few far points inflate a group's radius in the picture, and not in the data."""
    return _has_strays(picture) and not _has_strays(data)


def radii(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The radius of each group, in the order of the labels."""
    return np.array([radius(points[labels == group]) for group in np.unique(labels)])


def centroids(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The mean point of each group, in the order of the labels."""
    groups = np.unique(labels)
    return np.array([points[labels == group].mean(axis=0, dtype=np.float64) for group in groups])


def gap(first: np.ndarray, second: np.ndarray) -> float:
    """Distance between the centroids of two sets of points."""
    offset = first.mean(axis=0, dtype=np.float64) - second.mean(axis=0, dtype=np.float64)
    return float(np.linalg.norm(offset))


def radius_ratio(points: np.ndarray, labels: np.ndarray) -> float:
    """How many times as wide the last group is as the first."""
    widths = radii(points, labels)
    return float(widths[-1] / widths[0])


def gap_ratio(points: np.ndarray, labels: np.ndarray) -> float:
    """How many times as long the gap between the last two groups is as that of the first two."""
    groups = [points[labels == group] for group in np.unique(labels)]
    return gap(*groups[-2:]) / gap(*groups[:2])


def kept(true_neighbours: np.ndarray, drawn_neighbours: np.ndarray) -> np.ndarray:
    """For each point and each of its true neighbours, whether the picture keeps it near.

    Both arguments are (n, k) row indices. The mean along a row is that point's share of
    neighbours kept, and the overall mean is the picture's.
    """
    row_start = np.arange(len(true_neighbours))[:, None] * len(true_neighbours)
    return np.isin(true_neighbours + row_start, drawn_neighbours + row_start, kind="sort")


def local_spread(squared_distances: np.ndarray) -> np.ndarray:
    """Each point's root-mean-square distance to its nearest neighbours."""
    return np.sqrt(squared_distances.mean(axis=1))


def _ranks(values: np.ndarray) -> np.ndarray:
    """Ranks with ties averaged. scipy.stats has this too, but takes half a second to import."""
    _, position, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[position]


def rank_correlation(first: np.ndarray, second: np.ndarray) -> float:
    """Spearman's correlation: 1 if two lists of numbers rank alike, 0 if they are unrelated."""
    return float(np.corrcoef(_ranks(first), _ranks(second))[0, 1])


def distance_rank(first: np.ndarray, second: np.ndarray) -> float:
    """Spearman correlation between all distances in one layout and in another."""
    return rank_correlation(pdist(first), pdist(second))


def class_distance_rank(first: np.ndarray, second: np.ndarray, labels: np.ndarray) -> float:
    """Whether two layouts order the gaps between groups alike: 1 if so, 0 if unrelated.

    Data against picture, this is the class-distance rank; picture against picture, the agreement.
    """
    return distance_rank(centroids(first, labels), centroids(second, labels))


# A measure of one layout, given the points and their labels.
Measure = Callable[[np.ndarray, np.ndarray], float]


TEAR = 10  # a step along a path this many times as long as the median step is a tear
TEAR_ROWS = 10  # a noisy path can cross one tear several times, within this many rows


def tears(path: np.ndarray) -> np.ndarray:
    """The rows after which a path is torn: each tear lies between that row and the next."""
    steps = np.linalg.norm(np.diff(path, axis=0), axis=1)
    jumps = np.flatnonzero(steps > TEAR * np.median(steps))
    return jumps[np.diff(jumps, prepend=-np.inf) > TEAR_ROWS]


def silhouette(points: np.ndarray, labels: np.ndarray) -> float:
    """How much nearer points lie to their own group than to the next: 1 far nearer, 0 no nearer."""
    with imports.ONE_AT_A_TIME:
        from sklearn.metrics import silhouette_score

    return float(silhouette_score(points, labels))


def radii_out(points: np.ndarray, labels: np.ndarray) -> float:
    """How far the last group lies from the centre of the first, in radii of the first."""
    cloud, stray = points[labels == labels.min()], points[labels == labels.max()]
    return gap(cloud, stray) / radius(cloud)


def own_group_share(neighbours: np.ndarray, labels: np.ndarray) -> float:
    """The share of all points' neighbours, (n, k) row indices, that are in the point's group."""
    return float((labels[neighbours] == labels[:, None]).mean())


def kept_by_size(
    data: np.ndarray, picture: np.ndarray, sizes: Sequence[int], rows: np.ndarray
) -> np.ndarray:
    """For each k in `sizes`, the share of the given rows' k nearest neighbours that is kept."""
    places = []
    for points in (data, picture):
        distances = cdist(points[rows], points)
        distances[np.arange(len(rows)), rows] = np.inf  # no point is its own neighbour
        places.append(distances.argsort(axis=1).argsort(axis=1))
    worse_place = np.maximum(*places)
    return np.array([(worse_place < k).sum() / (k * len(rows)) for k in sizes])


def aligned(picture: np.ndarray, reference: np.ndarray) -> np.ndarray:
    """The picture turned, and mirrored if that helps, to match another. No distance changes."""
    centred = picture - picture.mean(axis=0)
    left, _, right = np.linalg.svd(centred.T @ (reference - reference.mean(axis=0)))
    return centred @ left @ right
