"""Datasets whose truth is known."""

from tsne_core.datasets.dataset import Dataset, grouped, ungrouped
from tsne_core.datasets.gaussians import blobs, clusters, gaps, noise, noise_like, sizes
from tsne_core.datasets.paths import trajectory
from tsne_core.datasets.real import DIGITS_CREDIT, digits

__all__ = [
    "DIGITS_CREDIT",
    "Dataset",
    "blobs",
    "clusters",
    "digits",
    "gaps",
    "grouped",
    "noise",
    "noise_like",
    "sizes",
    "trajectory",
    "ungrouped",
]
