"""Finding clusters, alike in the data and in a picture of it. A label of −1 means "in none"."""

from typing import Any

import numpy as np

ARTICLE_SMALLEST = 25  # the article's minimum cluster size


def hdbscan(points: np.ndarray, smallest: int, *, allow_one: bool) -> np.ndarray:
    """HDBSCAN's clusters. Unless `allow_one` is set, it can never answer "one cluster"."""
    return _hdbscan(points, smallest, allow_single_cluster=allow_one)


def clumps(points: np.ndarray, smallest: int) -> np.ndarray:
    """Every dense patch, however weakly it stands out: the leaves of HDBSCAN's tree.

    Points that never split into two patches are one clump.
    """
    labels = _hdbscan(points, smallest, cluster_selection_method="leaf")
    return labels if count(labels) else np.zeros_like(labels)


def _hdbscan(points: np.ndarray, smallest: int, **options: Any) -> np.ndarray:
    from hdbscan import HDBSCAN

    # scikit-learn's min_samples counts the point itself, and this package's does not.
    model = HDBSCAN(smallest, min_samples=smallest - 1, core_dist_n_jobs=1, **options)
    return model.fit_predict(np.array(points, np.float64))


def kmeans(points: np.ndarray, clusters: int) -> np.ndarray:
    """The best of ten runs of k-means."""
    from sklearn.cluster import KMeans

    return KMeans(clusters, n_init=10, random_state=0).fit_predict(points)


def count(labels: np.ndarray) -> int:
    return len(np.unique(labels[labels >= 0]))


def noise_share(labels: np.ndarray) -> float:
    return float((labels < 0).mean())


def ari(truth: np.ndarray, labels: np.ndarray) -> float:
    """The adjusted Rand index: 1 for the true groups, 0 for chance. Noise counts as one group."""
    from sklearn.metrics import adjusted_rand_score

    return float(adjusted_rand_score(truth, labels))
