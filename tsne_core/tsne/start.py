"""Where the points begin."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from tsne_core import imports

START_SCALE = 1e-4  # so small that every pair starts as near neighbours
# After a job, BLAS's threads keep their cores busy for longer than a small fit takes.
BLAS_THREADS_FROM = 5_000_000  # numbers in the data
_libraries = cache(ThreadpoolController)
_limiting = threading.Lock()  # two limits that overlap could each restore the other's


@contextmanager
def _one_blas_thread() -> Iterator[None]:
    with _limiting, _libraries().limit(limits=1, user_api="blas"):
        yield


def principal_components(points: np.ndarray, dimensions: int) -> np.ndarray:
    """The rows on their axes of greatest variance. Axes that the data lacks are zero."""
    with imports.ONE_AT_A_TIME:
        from sklearn.decomposition import PCA

    # Centring first: scikit-learn's fastest solver loses precision on data far from the origin.
    centred = points - points.mean(axis=0, dtype=np.float64)
    scale = np.abs(centred).max()
    axes = min(dimensions, *points.shape)
    with _one_blas_thread() if points.size < BLAS_THREADS_FROM else nullcontext():
        projected = PCA(axes, copy=False, random_state=0).fit_transform(centred / scale) * scale
    return np.pad(projected, ((0, 0), (0, dimensions - axes)))


def pca_start(components: np.ndarray) -> np.ndarray:
    """A shrunken PCA picture. It takes no seed, so every seed gives the same run."""
    start = components / np.abs(components).max()
    # Rounding removes the last digits, which vary with the number of threads that PCA ran on.
    start = np.round(start / start[:, 0].std(), 3)
    # A fixed jitter parts duplicate rows, and lets one-dimensional data leave its line.
    jitter = 1e-3 * np.random.default_rng(0).standard_normal(start.shape)
    return START_SCALE * (start + jitter)


def random_start(count: int, dimensions: int, seed: int) -> np.ndarray:
    """The same start that scikit-learn draws from this seed."""
    return START_SCALE * np.random.RandomState(seed).standard_normal((count, dimensions))
