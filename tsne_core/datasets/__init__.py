"""Datasets whose truth is known."""

from tsne_core.datasets.dataset import Dataset, grouped, ungrouped
from tsne_core.datasets.gallery import GALLERY_CREDIT, SHAPES, shape
from tsne_core.datasets.gaussians import blobs, clusters, gaps, noise, noise_like, sizes
from tsne_core.datasets.paths import trajectory
from tsne_core.datasets.real import DIGITS_CREDIT, digits, first_digits
from tsne_core.datasets.traps import impostor, outlier, overlap, pancakes

__all__ = [
    "DIGITS_CREDIT",
    "GALLERY_CREDIT",
    "SHAPES",
    "Dataset",
    "blobs",
    "clusters",
    "digits",
    "first_digits",
    "gaps",
    "grouped",
    "impostor",
    "noise",
    "noise_like",
    "outlier",
    "overlap",
    "pancakes",
    "shape",
    "sizes",
    "trajectory",
    "ungrouped",
]
