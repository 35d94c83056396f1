"""The data that the benchmarks run on, at any size."""

from functools import partial

import numpy as np
import pandas as pd
from sklearn.datasets import load_sample_images
from sklearn.feature_extraction.image import extract_patches_2d


def _mixture(count, dimension):
    """25 Gaussian groups of different sizes and shapes: the points, and the group of each."""
    random = np.random.default_rng(1)
    centres = 1.5 * random.standard_normal((25, dimension))
    groups = random.choice(25, count, p=random.dirichlet(np.full(25, 2)))
    widths = random.uniform(0.5, 1.5, (25, dimension))
    return centres[groups] + widths[groups] * random.standard_normal((count, dimension)), groups


def mixture(count, dimension=50):
    return _mixture(count, dimension)[0]


def mixture_table(count):
    points, groups = _mixture(count, 50)
    return pd.DataFrame(points).add_prefix("feature_").assign(label=groups)


def branches(count, dimension=30):
    """Five noisy paths from one root."""
    random = np.random.default_rng(2)
    paths = random.standard_normal((5, count // 5, dimension)).cumsum(axis=1)
    return paths.reshape(count, dimension) + 2 * random.standard_normal((count, dimension))


def photos(count, side=4):
    """Colour patches of the two photographs that ship with scikit-learn."""
    cut = partial(
        extract_patches_2d, patch_size=(side, side), max_patches=count // 2, random_state=0
    )
    return np.vstack([cut(image) for image in load_sample_images().images]).reshape(count, -1) / 255
