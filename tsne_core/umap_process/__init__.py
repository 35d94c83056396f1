"""UMAP and densMAP, from umap-learn, in a process of their own.

umap-learn is slow to import, holds the GIL, and has parallel kernels that must not overlap. In
the server's own process, it would freeze every visitor's page.
"""

import time
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import AbstractContextManager

import numpy as np

from tsne_core.neighbours import Neighbours
from tsne_core.settings import Settings
from tsne_core.umap_process.client import WORKER

POLL = 0.1  # seconds between calls of `progress`
# A small fit that nobody wants any more is left to finish: that is quicker than a new start.
INTERRUPTED_FROM = 100_000  # pairs of a point and a neighbour


def neighbours_needed(perplexity: float) -> int:
    """UMAP's `n_neighbors` is set to the perplexity. It counts the point itself, and we do not."""
    return max(round(perplexity), 3) - 1


def picture(
    points: np.ndarray,
    neighbours: Neighbours,
    settings: Settings,
    progress: Callable[[float], None],
    resting: Callable[[], AbstractContextManager],
) -> np.ndarray:
    """Wait for the worker's picture, each stretch of waiting inside `resting()`."""
    # Handing over our exact neighbours spares umap-learn compiling a search of its own.
    rows = np.column_stack([np.arange(len(points), dtype=np.int32), neighbours.indices])
    distances = np.sqrt(np.pad(neighbours.squared_distances, ((0, 0), (1, 0))))
    # It computes in float32 with fixed tolerances, so it gets the data in units that suit it.
    unit = distances.mean() or np.ptp(points)
    options = {
        "n_neighbors": rows.shape[1],
        "precomputed_knn": (rows, (distances / unit).astype(np.float32)),
        "n_components": settings.dimensions,
        "densmap": settings.method == "densmap",
        "init": settings.init,
        "random_state": settings.seed,
        "n_jobs": 1,
        "compatibility_layout": False,
    }
    answer = WORKER.submit(((points - points.mean(axis=0)) / unit).astype(np.float32), options)
    # The worker reports no progress, so the bar creeps towards its end at the usual pace.
    began, usual_seconds = time.monotonic(), rows.size / 30_000 + (0 if WORKER.is_warm else 15)
    try:
        while not answer.done():
            waited = time.monotonic() - began
            progress(waited / (waited + usual_seconds))
            with resting():
                wait([answer], POLL)
    finally:
        if not answer.cancel() and rows.size >= INTERRUPTED_FROM:
            WORKER.interrupt(answer)
    drawn = answer.result().astype(np.float64)
    if not np.isfinite(drawn).all():
        raise ValueError("UMAP found no place for some of the points.")
    return drawn
