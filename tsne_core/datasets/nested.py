"""Groups with a finer structure inside them."""

from string import ascii_uppercase

import numpy as np

from tsne_core.datasets.dataset import Dataset


def split_groups(groups: int = 10, count: int = 40, seed: int = 0) -> Dataset:
    """Gaussian groups, each on its own axis, and split along another into even and odd rows."""
    rows = np.arange(groups * count)
    labels = rows // count
    points = np.random.default_rng(seed).standard_normal((len(rows), 2 * groups))
    points[rows, labels] += 6
    points[rows, groups + labels] += np.where(rows % 2, 2, -2)
    return Dataset("Split groups", points, labels, tuple(ascii_uppercase[:groups]))
