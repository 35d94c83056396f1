"""Data that follows a path, so that any break in its picture is the picture's own."""

import numpy as np

from tsne_core.datasets.dataset import Dataset, ungrouped

LENGTH = 30


def trajectory(count: int = 600, dimension: int = 10, noise: float = 0.1, seed: int = 0) -> Dataset:
    """Evenly spaced points along a straight line, each blurred by Gaussian noise."""
    points = noise * np.random.default_rng(seed).standard_normal((count, dimension))
    points[:, 0] += np.linspace(0, LENGTH, count)
    return ungrouped("Trajectory", points, ordered=True)
