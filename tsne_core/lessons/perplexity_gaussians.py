"""Two flat clusters, and the Gaussian that the engine finds for each of their points."""

from dataclasses import dataclass, replace

import numpy as np

from tsne_core import datasets, runner
from tsne_core.datasets import Dataset
from tsne_core.tsne import affinities

COUNT = 120  # points in each cluster


def data() -> Dataset:
    """Flat data, so that a point's Gaussian can be drawn as it is."""
    return replace(
        datasets.blobs([COUNT] * 2, [1, 3], [0, 14], dimension=2, seed=1),
        group_names=("dense", "sparse"),
    )


@dataclass(frozen=True, eq=False)
class Gaussians:
    """Every point's Gaussian. Rows list a point's neighbours, nearest first."""

    neighbours: np.ndarray
    squared_distances: np.ndarray
    shares: np.ndarray  # p(j|i)
    sigma: np.ndarray

    def shares_by_row(self) -> np.ndarray:
        """p(j|i) at [i, j]."""
        square = np.zeros((len(self.shares),) * 2)
        np.put_along_axis(square, self.neighbours, self.shares, axis=1)
        return square


def gaussians(perplexity: float) -> Gaussians:
    dataset = data()
    near = runner.true_neighbours(dataset, affinities.neighbours_needed(perplexity, len(dataset)))
    return Gaussians(*near, *affinities.conditional(near.squared_distances, perplexity))


def tries(squared_distances: np.ndarray, perplexity: float) -> tuple[np.ndarray, np.ndarray]:
    """Each σ that the engine tries for one point, and the perplexity that it gives."""
    log = np.empty((affinities.MOST_TRIES, 2))
    row = np.empty(len(squared_distances), np.float32)
    count = affinities.search_precision(squared_distances, float(perplexity), row, log)
    return np.sqrt(0.5 / log[:count, 0]), log[:count, 1]


def perplexity_at(squared_distances: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """2^H of one point's p(j|i), for each σ."""
    energy = (squared_distances - squared_distances.min()) / (2 * sigmas[:, None] ** 2)
    weights = np.exp(-energy)
    total = weights.sum(axis=1)
    return total * np.exp((weights * energy).sum(axis=1) / total)
