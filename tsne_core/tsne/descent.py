"""Gradient descent on the KL divergence. The caller drives the steps."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tsne_core.compiled.kernel import kernel
from tsne_core.compiled.maths import ZERO, f32
from tsne_core.compiled.threads import CORES, run_together, split
from tsne_core.compiled.tree import Tree, empty_tree, grow, largest_cells, measure
from tsne_core.tsne import forces
from tsne_core.tsne.forces import BUCKET_SIZE, LEAF_SIZE, Springs

LONGEST_STEP = f32(5)
STEPS_PER_TREE = 5  # between new trees, the old one's boxes follow the points
SHARED_FROM = 3000  # points; a smaller step is over before another thread wakes up


class Pace(NamedTuple):
    exaggeration: float
    learning_rate: float  # as in scikit-learn: it multiplies the whole gradient
    momentum: float


class State(NamedTuple):
    """One row per point."""

    points: np.ndarray
    velocity: np.ndarray
    gain: np.ndarray
    pull: np.ndarray
    push: np.ndarray
    similarity: np.ndarray


class Descent:
    """A picture on its way downhill."""

    def __init__(
        self, affinities: csr_array, start: np.ndarray, theta: float = 0.5, tail: float = 1.0
    ) -> None:
        points = np.array(start, dtype=f32, order="C")
        velocity, pull, push = np.zeros((3, *points.shape), f32)
        similarity = np.zeros(len(points), f32)
        self.state = State(points, velocity, np.ones_like(points), pull, push, similarity)
        self.springs = forces.springs_of(affinities)
        self.tree = empty_tree(points, LEAF_SIZE)
        self.theta, self.tail = f32(theta), f32(tail)
        p = affinities.data
        self.entropy = -float((p * np.log(np.maximum(p, 1e-37))).sum(dtype=np.float64))
        self.steps_taken = 0
        self.slack = 1.0  # the typical 1 + d²/tail of a spring, as of the last `divergence`

    @property
    def points(self) -> np.ndarray:
        return self.state.points

    def advance(self, steps: int, pace: Pace) -> None:
        pace = Pace(*map(f32, pace))
        first, self.steps_taken = self.steps_taken, self.steps_taken + steps
        if len(self.points) < SHARED_FROM or CORES == 1:
            # One call for many steps: on a busy server, taking the GIL back costs more than a step.
            parts = (self.state, self.springs, self.tree, self.theta, self.tail)
            _take_steps(*parts, pace, first, self.steps_taken)
        else:
            for step in range(first, self.steps_taken):
                self._find_forces(step)
                _move(self.state, pace)

    def forces(self) -> tuple[np.ndarray, np.ndarray]:
        """Attraction and repulsion on each point. Their sum is minus the gradient."""
        self._find_forces(step=0)
        z = self.state.similarity.sum(dtype=np.float64)
        return -4 * self.state.pull, 4 * self.state.push / z

    def divergence(self) -> float:
        """KL(P‖Q) at the current picture, without exaggeration, which would add a false cliff."""
        run_together(self._repulsion_tasks(step=0))
        z = self.state.similarity.sum(dtype=np.float64)
        stretch = forces.stretch(self.springs, self.points, self.tail)
        self.slack = float(np.exp(stretch / self.tail))
        return float(stretch + np.log(z) - self.entropy)

    def enlarge_to(self, least_size: float) -> None:
        size = self.points.std(dtype=np.float64)
        if 0 < size < least_size:
            self.points[:] *= least_size / size

    def _repulsion_tasks(self, step: int) -> list:
        buckets = _plant(self.tree, self.points, step)
        outputs = (self.state.push, self.state.similarity)
        return split(
            len(buckets), forces.repel, self.tree, buckets, self.theta, self.tail, *outputs
        )

    def _find_forces(self, step: int) -> None:
        def repulsion() -> None:
            run_together(self._repulsion_tasks(step))

        attraction = split(len(self.points), _attract, self.state, self.springs, self.tail)
        run_together([repulsion, *attraction])


@kernel
def _plant(tree: Tree, points: np.ndarray, step: int) -> np.ndarray:
    """Bring the tree up to date, and return its buckets."""
    if step % STEPS_PER_TREE == 0:
        for axis in range(points.shape[1]):
            for i in range(len(points)):
                tree.arranged[axis, i] = points[tree.order[i], axis]
        grow(tree, LEAF_SIZE)
    measure(tree, points)
    return largest_cells(tree, BUCKET_SIZE)


@kernel
def _attract(state: State, springs: Springs, tail: float, start: int, stop: int) -> None:
    if state.points.shape[1] == 2 and tail == 1:
        forces.attract_in_plane(springs, state.points, state.pull, start, stop)
    else:
        forces.attract(springs, state.points, tail, state.pull, start, stop)


@kernel
def _move(state: State, pace: Pace) -> None:
    """One step downhill, with momentum, and a gain per coordinate that grows while it is right."""
    z = 1e-30
    for part in state.similarity:
        z += part
    size = state.points.size
    points, velocity = state.points.reshape(size), state.velocity.reshape(size)
    gain, pull, push = state.gain.reshape(size), state.pull.reshape(size), state.push.reshape(size)
    share = f32(1 / z)
    for i in range(size):
        gradient = f32(4) * (pace.exaggeration * pull[i] - push[i] * share)
        still_downhill = gradient * velocity[i] < ZERO
        gain[i] = gain[i] + f32(0.2) if still_downhill else max(gain[i] * f32(0.8), f32(0.01))
        step = pace.momentum * velocity[i] - pace.learning_rate * gain[i] * gradient
        velocity[i] = min(max(step, -LONGEST_STEP), LONGEST_STEP)
        points[i] += velocity[i]
    # Staying centred keeps float32's precision for the differences, however small they get.
    for axis in range(state.points.shape[1]):
        mean = ZERO
        for i in range(len(state.points)):
            mean += state.points[i, axis]
        mean /= f32(len(state.points))
        for i in range(len(state.points)):
            state.points[i, axis] -= mean


@kernel
def _take_steps(
    state: State,
    springs: Springs,
    tree: Tree,
    theta: float,
    tail: float,
    pace: Pace,
    first: int,
    last: int,
) -> None:
    start = np.int64(0)  # a plain 0 would compile each kernel a second time, for that literal
    for step in range(first, last):
        buckets = _plant(tree, state.points, step)
        forces.repel(tree, buckets, theta, tail, state.push, state.similarity, start, len(buckets))
        _attract(state, springs, tail, start, len(state.points))
        _move(state, pace)
