"""Data built so that a picture of it says the wrong thing."""

from dataclasses import replace

import numpy as np

from tsne_core.datasets.dataset import Dataset, grouped
from tsne_core.datasets.gaussians import blobs, noise


def impostor(detour: float = 100, seed: int = 0) -> Dataset:
    """Three clusters, with detour² added to the squared distance between any two points.

    Each point steps out along a new axis of its own. This is the construction of the paper
    "t-SNE Exaggerates Clusters, Provably".
    """
    plain = blobs([100] * 3, [1] * 3, [0, 14, 28], seed=seed)
    own_axes = detour / np.sqrt(2) * np.eye(len(plain))
    return replace(plain, name="Impostor", points=np.hstack([plain.points, own_axes]))


def outlier(radii: float = 3000, seed: int = 0) -> Dataset:
    """A Gaussian cloud, and one point that lies `radii` of the cloud's radii from its centre."""
    cloud = noise(500, 10, seed).points
    stray = cloud.mean(axis=0, keepdims=True)
    stray[0, 0] += radii * np.sqrt(cloud.var(axis=0).sum())
    return grouped("Outlier", {"cloud": cloud, "outlier": stray})


def pancakes(seed: int = 0) -> Dataset:
    """Two wide, flat groups, stacked along an axis that holds little of the variance."""
    stack = blobs([300, 300], [1, 1], [0, 10], seed=seed)
    widths = np.array([1, 8, 8, *[1] * 7])
    return replace(stack, name="Pancakes", points=stack.points * widths)


def overlap(separation: float = 3, seed: int = 0) -> Dataset:
    """Two groups in 100 dimensions, whose centres lie `separation` standard deviations apart."""
    return blobs([400, 400], [1, 1], [0, separation], dimension=100, seed=seed)
