"""Refusing what cannot be embedded, with the reason."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse

from tsne_core.settings import Settings
from tsne_core.tsne.affinities import neighbours_needed

LEAST_ROWS = 5
MOST_PAIRS = 40_000_000  # of a point and a neighbour: about 2 GB at the peak


def as_points(table: ArrayLike) -> np.ndarray:
    """The table as a floating-point array with one row per point."""
    if issparse(table):
        raise ValueError("The data is a sparse matrix. Reduce it first, as with TruncatedSVD.")
    if np.ma.is_masked(table):
        raise ValueError("The data has masked (missing) values.")
    try:
        points = np.asarray(table)
        if points.dtype.kind in "cmM":
            raise TypeError(f"it holds {points.dtype}")
        if points.dtype != np.float32:
            points = points.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"The data must be a table of real numbers: {error}.") from None
    if points.ndim != 2 or points.shape[1] == 0:
        raise ValueError(f"The data must have rows and columns, but its shape is {points.shape}.")
    if len(points) < LEAST_ROWS:
        raise ValueError(f"The data has {len(points)} rows; at least {LEAST_ROWS} are needed.")
    if not np.isfinite(points).all():
        row, column = np.argwhere(~np.isfinite(points))[0]
        what = "NaN (a missing value)" if np.isnan(points[row, column]) else "infinity"
        raise ValueError(f"The data holds {what} at row {row}, column {column}, counting from 0.")
    if (points == points[0]).all():
        raise ValueError("All rows are equal (identical), so there are no distances to draw.")
    return points


def unit_rows(points: np.ndarray) -> np.ndarray:
    """Rows of length one, whose Euclidean distances rank as their cosine distances do."""
    largest = np.abs(points).max(axis=1, keepdims=True)
    if not largest.all():
        raise ValueError(f"Row {largest.argmin()} is all zeros, so it has no cosine distance.")
    points = points / largest
    return as_points(points / np.linalg.norm(points, axis=1, keepdims=True))


def neighbours_for(settings: Settings, count: int) -> int:
    """How many neighbours each of `count` points needs under these settings."""
    perplexity = max(settings.perplexities)
    if perplexity > count - 1:
        raise ValueError(
            f"A perplexity of {perplexity:g} is too large for {count:,} points: "
            f"each has only {count - 1:,} neighbours."
        )
    k = count - 1 if settings.theta == 0 else neighbours_needed(perplexity, count)
    if count * k > MOST_PAIRS:
        cause = (
            "Exact t-SNE (theta 0)" if settings.theta == 0 else f"A perplexity of {perplexity:g}"
        )
        raise ValueError(
            f"{cause} on {count:,} points needs {count * k:,} pairs; the limit is {MOST_PAIRS:,}."
        )
    return k
