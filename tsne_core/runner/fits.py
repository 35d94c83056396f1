"""The cached steps that nearly every page needs."""

from contextlib import AbstractContextManager, nullcontext

import numpy as np

from tsne_core import metrics
from tsne_core.datasets import Dataset
from tsne_core.embedding import Progress, Run, Source, draw
from tsne_core.neighbours import Neighbours, nearest
from tsne_core.runner.calls import cached
from tsne_core.runner.jobs import checkpoint, current, stage
from tsne_core.settings import Settings

# Searching for a few more neighbours than needed lets one search serve many perplexities.
_SEARCH_SIZES = (91, 151, 301)


@cached
def _search(dataset: Dataset, k: int) -> Neighbours:
    return nearest(dataset.points, k, checkpoint)


def true_neighbours(dataset: Dataset, k: int = metrics.NEIGHBOURS) -> Neighbours:
    """Each point's k nearest neighbours in the data, or all the others if there are fewer."""
    size = next((size for size in _SEARCH_SIZES if size >= k), k)
    return _search(dataset, min(size, len(dataset) - 1)).first(k)


@cached
def _components(dataset: Dataset, dimensions: int) -> np.ndarray:
    return Source(dataset.points).components(dimensions)


class _CachedSource(Source):
    def __init__(self, dataset: Dataset) -> None:
        super().__init__(dataset.points)
        self.dataset = dataset

    def neighbours(self, k: int, progress: Progress) -> Neighbours:
        return true_neighbours(self.dataset, k)

    def components(self, dimensions: int) -> np.ndarray:
        return _components(self.dataset, dimensions)

    def resting(self) -> AbstractContextManager:
        job = current()
        return job.resting() if job else nullcontext()


@cached
def fit(dataset: Dataset, settings: Settings) -> Run:
    """The run that `embed` would give."""
    if settings.method in ("umap", "densmap"):
        stage("Running UMAP. Its first start is slow…")
    return draw(_CachedSource(dataset), settings, checkpoint)


def kept_neighbours(
    dataset: Dataset, picture: np.ndarray, k: int = metrics.NEIGHBOURS
) -> np.ndarray:
    """(n, k): whether each of a point's true neighbours is among its nearest in the picture."""
    truth = true_neighbours(dataset, k).indices
    return metrics.kept(truth, nearest(picture, truth.shape[1]).indices)
