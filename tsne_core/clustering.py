"""Finding clusters, alike in the data and in a picture of it. A label of −1 means "in none"."""

import numpy as np

from tsne_core import imports

ARTICLE_SMALLEST = 25  # the article's minimum cluster size


def hdbscan(points: np.ndarray, smallest: int, *, allow_one: bool) -> np.ndarray:
    """HDBSCAN's clusters. Unless `allow_one` is set, it can never answer "one cluster"."""
    with imports.ONE_AT_A_TIME:
        from hdbscan import HDBSCAN

    model = HDBSCAN(
        smallest,
        min_samples=smallest - 1,  # scikit-learn counts the point itself, and this package does not
        allow_single_cluster=allow_one,
        approx_min_span_tree=False,  # the default shortcut moves points in and out of the noise
        core_dist_n_jobs=1,
    )
    return model.fit_predict(np.array(points, np.float64))


def islands(neighbours: np.ndarray) -> np.ndarray:
    """The pieces that hang together once each point is tied to its neighbours, (n, k) indices."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    rows = np.arange(len(neighbours)).repeat(neighbours.shape[1])
    ties = csr_array((np.ones(len(rows)), (rows, neighbours.ravel())), shape=(len(neighbours),) * 2)
    return connected_components(ties, directed=False)[1]


def kmeans(points: np.ndarray, clusters: int) -> np.ndarray:
    """The best of ten runs of k-means."""
    with imports.ONE_AT_A_TIME:
        from sklearn.cluster import KMeans

    return KMeans(clusters, n_init=10, random_state=0).fit_predict(points)


def count(labels: np.ndarray) -> int:
    return len(np.unique(labels[labels >= 0]))


def noise_share(labels: np.ndarray) -> float:
    return float((labels < 0).mean())


def ari(truth: np.ndarray, labels: np.ndarray) -> float:
    """The adjusted Rand index: 1 for the true groups, 0 for chance. Noise counts as one group."""
    with imports.ONE_AT_A_TIME:
        from sklearn.metrics import adjusted_rand_score

    return float(adjusted_rand_score(truth, labels))
