"""Gradient descent on the KL divergence. The caller drives the steps."""

import math
import sys
import time

import numpy as np
from scipy.sparse import csr_array

from tsne_core.compiled import threads
from tsne_core.compiled.kernel import kernel
from tsne_core.compiled.maths import ZERO, f32, log
from tsne_core.tsne.attraction import springs_of
from tsne_core.tsne.movement import Pace, at_rest
from tsne_core.tsne.repulsion import empty_field
from tsne_core.tsne.step import TAKEN, Plan, take_jobs

WEAK_SHARE = 0.12  # of P, in the springs that the sketch leaves out; they are most by count
POINTS_PER_THREAD = 400  # with fewer, sharing a step costs more than it saves


class Descent:
    """A picture on its way downhill. It always holds the forces on its points."""

    def __init__(
        self, affinities: csr_array, start: np.ndarray, theta: float = 0.5, tail: float = 1.0
    ) -> None:
        rows = affinities.indptr, affinities.indices, affinities.data
        self.springs = self.sketch = springs_of(*rows, ZERO)
        if theta > 0 and affinities.nnz:
            self.sketch = springs_of(*rows, _least_strong(affinities.data))
        self.is_hurried = False
        self.entropy = _entropy(affinities.data)
        self.state = at_rest(start)
        self.field = empty_field(self.points)
        self.theta, self.tail = f32(theta), f32(tail)
        self.steps_taken = 0
        self._run(0, Pace())

    @property
    def points(self) -> np.ndarray:
        return self.state.points

    def place(self, points: np.ndarray) -> None:
        self.points[:] = points
        self._run(0, Pace())

    def advance(self, steps: int, pace: Pace) -> None:
        is_hurried = self._stretch() / float(self.tail) > math.log(pace.hurries_from)
        if is_hurried != self.is_hurried:
            self.is_hurried = is_hurried
            self._run(0, Pace())
        self._run(steps, pace)
        self.steps_taken += steps

    def forces(self) -> tuple[np.ndarray, np.ndarray]:
        """Attraction and repulsion on each point. Their sum is minus the gradient."""
        push = np.empty_like(self.points)
        push[self.field.tree.order] = self.field.push.T
        return -4 * self.state.pulls.pull, 4 * push / self._z()

    def divergence(self) -> float:
        """KL(P‖Q) at the current picture, without exaggeration, which would add a false cliff."""
        return float(self._stretch() + np.log(self._z()) - self.entropy)

    def _stretch(self) -> float:
        return float(self.state.pulls.stretch.sum(dtype=np.float64))

    def _z(self) -> float:
        return self.field.similarity.sum(dtype=np.float64)

    def _run(self, steps: int, pace: Pace) -> None:
        team = min(threads.CORES, len(self.points) // POINTS_PER_THREAD + 1)
        parts = 4 * team - 3  # one for a lone thread; several each let a team finish together
        pace = Pace._make(map(f32, pace))  # one compilation for every kind of number
        plan = Plan(steps, self.is_hurried, parts, self.theta, self.tail, pace)
        counters = np.zeros(3, np.int64)

        def work() -> None:
            try:
                while not take_jobs(
                    self.state, self.springs, self.sketch, self.field, plan, counters
                ):
                    time.sleep(1e-5)  # the thread that it waits for may need this core
            finally:  # after an error, the others must not wait for this thread's job
                counters[TAKEN] = sys.maxsize

        threads.run_together([work] * team)


def _least_strong(p: np.ndarray) -> np.float32:
    """The strength from which a spring belongs to the sketch, judged from a sample."""
    sample = np.sort(np.random.default_rng(0).choice(p, 4000))
    return sample[np.searchsorted(sample.cumsum(), WEAK_SHARE * sample.sum())]


@kernel
def _entropy(p: np.ndarray) -> float:
    entropy = 0.0
    for i in range(len(p)):
        entropy -= p[i] * log(max(p[i], f32(1e-37)))
    return entropy
