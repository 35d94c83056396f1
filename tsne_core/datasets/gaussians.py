"""Gaussian data, whose sizes and gaps are known because we chose them."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np

from tsne_core.datasets.dataset import Dataset, grouped, ungrouped

FIRST_GAP = 6.0  # in standard deviations: apart, but only just


def blobs(
    counts: Sequence[int],
    spreads: Sequence[float],
    positions: Sequence[float],
    dimension: int = 10,
    seed: int = 0,
) -> Dataset:
    """Round Gaussian clusters A, B, ..., placed along the first axis."""
    random = np.random.default_rng(seed)
    groups = {}
    for index, (count, spread, position) in enumerate(zip(counts, spreads, positions, strict=True)):
        points = random.standard_normal((count, dimension)) * spread
        points[:, 0] += position
        groups[ascii_uppercase[index]] = points
    return grouped("Gaussian clusters", groups)


def clusters(
    clusters: int = 3,
    count: int = 300,
    dimension: int = 10,
    spread: float = 1,
    gap: float = 1,
    count_ratio: float = 1,
    seed: int = 0,
) -> Dataset:
    """Clusters in a row, alike except for the last one.

    The last is `spread` times as wide, holds `count_ratio` times as many points, and lies `gap`
    times as far from its neighbour as B lies from A. All gaps grow with the widest cluster, so
    that widening one does not swallow the rest.
    """
    step = (20.0 if clusters == 2 else FIRST_GAP) * max(spread, 1)
    gaps = [step] * (clusters - 2) + [step * gap]
    counts = [count] * (clusters - 1) + [round(count * count_ratio)]
    spreads = [1.0] * (clusters - 1) + [spread]
    return blobs(counts, spreads, np.cumsum([0, *gaps]).tolist(), dimension, seed)


def sizes(spread: float = 10, seed: int = 0) -> Dataset:
    """The article's two clusters, of which B is `spread` times as wide as A."""
    return clusters(2, 500, spread=spread, seed=seed)


def gaps(gap: float = 10, seed: int = 0) -> Dataset:
    """The article's three clusters, with B to C `gap` times as far as A to B."""
    return clusters(3, 300, gap=gap, seed=seed)


def noise(count: int = 500, dimension: int = 100, seed: int = 0) -> Dataset:
    """One round Gaussian cloud: there is nothing in it to find."""
    return ungrouped("Noise", np.random.default_rng(seed).standard_normal((count, dimension)))


def noise_like(dataset: Dataset, seed: int = 0) -> Dataset:
    """One Gaussian cloud with exactly the size, mean and covariance of `dataset`.

    A sample that had that covariance only on average would be more lopsided than the data, all
    the more so with many columns, and that alone would tell the two apart.
    """
    mean = dataset.points.mean(axis=0, dtype=np.float64)
    _, lengths, axes = np.linalg.svd(dataset.points - mean, full_matrices=False)
    rank = min(len(lengths), len(dataset) - 1)  # centring takes away one degree of freedom
    draws = np.random.default_rng(seed).standard_normal((len(dataset), rank))
    uncorrelated = np.linalg.qr(draws - draws.mean(axis=0)).Q
    points = uncorrelated * lengths[:rank] @ axes[:rank] + mean
    labels = np.zeros(len(dataset), dtype=int)
    return Dataset("Noise", points, labels, private_cache=dataset.private_cache)
