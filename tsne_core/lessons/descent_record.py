"""One small run of the engine, watched more closely than a `Run` records it."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

from tsne_core import runner
from tsne_core.datasets import Dataset
from tsne_core.embedding import Source, begin_descent
from tsne_core.settings import Settings
from tsne_core.tsne import affinities, schedule
from tsne_core.tsne.descent import Descent
from tsne_core.tsne.movement import Pace

EVERY = 10  # steps between two moments


@dataclass(frozen=True, eq=False)
class Moment:
    step: int
    points: np.ndarray
    exaggeration: float  # in the step that led here
    attraction: np.ndarray  # on each point, with that exaggeration
    repulsion: np.ndarray
    kl: float


class _Watched(Descent):
    """A descent that notes its exact forces and KL every few steps."""

    def __init__(self, p: csr_array, start: np.ndarray, settings: Settings) -> None:
        super().__init__(p, start, settings.theta, settings.tail)
        self.exact = Descent(p, start, 0, settings.tail)
        self.moments = [self._moment(settings.exaggeration)]

    def advance(self, steps: int, pace: Pace) -> None:
        for taken in range(0, steps, EVERY):
            super().advance(min(EVERY, steps - taken), pace)
            self.moments.append(self._moment(pace.exaggeration))

    def _moment(self, factor: float) -> Moment:
        self.exact.place(self.points)
        pull, push = self.exact.forces()
        kl = self.exact.divergence()
        return Moment(self.steps_taken, self.points.copy(), factor, factor * pull, push, kl)


@runner.cached
def moments(dataset: Dataset, settings: Settings) -> list[Moment]:
    start = begin_descent(Source(dataset.points), settings, runner.checkpoint).points
    watched = _Watched(p_of(dataset, settings), start, settings)
    for _ in schedule.descend(watched, settings):
        runner.checkpoint()
    return watched.moments


def p_of(dataset: Dataset, settings: Settings) -> csr_array:
    k = affinities.neighbours_needed(settings.perplexity, len(dataset))
    return affinities.joint(runner.true_neighbours(dataset, k), settings.perplexities)


def q_of(picture: np.ndarray) -> np.ndarray:
    """Q in full. The engine never builds it: it needs only the sum of the similarities."""
    similarity = squareform(1 / (1 + pdist(picture, "sqeuclidean")))
    return similarity / similarity.sum()
