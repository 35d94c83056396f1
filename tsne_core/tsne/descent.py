"""Gradient descent on the KL divergence. The caller drives the steps."""

from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tsne_core.compiled.kernel import kernel
from tsne_core.compiled.maths import ZERO, f32
from tsne_core.compiled.threads import Task, run_together, split
from tsne_core.compiled.tree import Tree, empty_tree, grow, largest_cells, measure
from tsne_core.tsne import forces
from tsne_core.tsne.forces import BUCKET_SIZE, LEAF_SIZE, Springs

LONGEST_STEP = f32(5)
STEPS_PER_TREE = 5  # between new trees, the old one's boxes follow the points
# The weakest springs, most of them by count, hold a tenth of P. Once they are slack, their pull
# changes slowly and is found less often. While they are taut, a stale pull would overshoot.
WEAK_SHARE = 0.1
STEPS_PER_WEAK_PULL = 5
SLACK_ENOUGH = 2
SPLIT_FROM = 64  # springs per point; with fewer, there is nothing to save
# Threads share a step from this many points or springs. A smaller step is over before one wakes up.
SHARED_FROM, SHARED_FROM_SPRINGS = 3000, 800_000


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
    weak_pull: np.ndarray
    push: np.ndarray
    similarity: np.ndarray


class Descent:
    """A picture on its way downhill."""

    def __init__(
        self, affinities: csr_array, start: np.ndarray, theta: float = 0.5, tail: float = 1.0
    ) -> None:
        points = np.array(start, dtype=f32, order="C")
        velocity, pull, weak_pull, push = np.zeros((4, *points.shape), f32)
        similarity = np.zeros(len(points), f32)
        self.state = State(
            points, velocity, np.ones_like(points), pull, weak_pull, push, similarity
        )
        self.springs = _strong_and_weak(affinities, is_exact=theta == 0)
        self.tree = empty_tree(points, LEAF_SIZE)
        self.theta, self.tail = f32(theta), f32(tail)
        p = affinities.data
        self.entropy = -float((p * np.log(np.maximum(p, 1e-37))).sum(dtype=np.float64))
        self.is_large = len(points) >= SHARED_FROM or affinities.nnz >= SHARED_FROM_SPRINGS
        self.steps_taken = 0
        self.slack = 1.0  # the typical 1 + d²/tail of a spring, as of the last `divergence`

    @property
    def points(self) -> np.ndarray:
        return self.state.points

    def advance(self, steps: int, pace: Pace) -> None:
        pace = Pace(*map(f32, pace))
        first, self.steps_taken = self.steps_taken, self.steps_taken + steps
        weak_every = STEPS_PER_WEAK_PULL if self.slack > SLACK_ENOUGH else 1
        if not self.is_large:
            # One call for many steps: on a busy server, taking the GIL back costs more than a step.
            parts = (self.state, self.springs, self.tree, self.theta, self.tail)
            _take_steps(*parts, pace, weak_every, first, self.steps_taken)
        else:
            for step in range(first, self.steps_taken):
                self._find_forces(step, with_weak=step % weak_every == 0)
                _move(self.state, pace)

    def forces(self) -> tuple[np.ndarray, np.ndarray]:
        """Attraction and repulsion on each point. Their sum is minus the gradient."""
        self._find_forces(step=0, with_weak=True)
        z = self.state.similarity.sum(dtype=np.float64)
        return -4 * (self.state.pull + self.state.weak_pull), 4 * self.state.push / z

    def divergence(self) -> float:
        """KL(P‖Q) at the current picture, without exaggeration, which would add a false cliff."""
        parts = np.empty((2, len(self.points)), f32)
        tasks = self._repulsion_tasks(step=0)
        for springs, part in zip(self.springs, parts, strict=True):
            tasks += split(len(part), forces.stretch, springs, self.points, self.tail, part)
        run_together(tasks)
        z, stretch = self.state.similarity.sum(dtype=np.float64), parts.sum(dtype=np.float64)
        self.slack = float(np.exp(stretch / self.tail))
        return float(stretch + np.log(z) - self.entropy)

    def enlarge_to(self, least_size: float) -> None:
        size = self.points.std(dtype=np.float64)
        if 0 < size < least_size:
            self.points[:] *= least_size / size

    def _repulsion_tasks(self, step: int) -> list[Task]:
        buckets = _plant(self.tree, self.points, step)
        outputs = (self.state.push, self.state.similarity)
        return split(
            len(buckets), forces.repel, self.tree, buckets, self.theta, self.tail, *outputs
        )

    def _find_forces(self, step: int, with_weak: bool) -> None:
        def repulsion() -> None:
            run_together(self._repulsion_tasks(step))

        attraction = split(
            len(self.points), _attract, self.state, self.springs, self.tail, with_weak
        )
        run_together([repulsion, *attraction])


def _strong_and_weak(affinities: csr_array, is_exact: bool) -> tuple[Springs, Springs]:
    boundary = 0.0
    if not is_exact and affinities.nnz >= SPLIT_FROM * affinities.shape[0]:
        sample = np.sort(np.random.default_rng(0).choice(affinities.data, 10_000))
        boundary = float(sample[np.searchsorted(sample.cumsum(), WEAK_SHARE * sample.sum())])
    between = partial(
        forces.springs_between, affinities.indptr, affinities.indices, affinities.data
    )
    return between(boundary, 2.0), between(0.0, boundary)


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
def _attract(
    state: State,
    springs: tuple[Springs, Springs],
    tail: float,
    with_weak: bool,
    start: int,
    stop: int,
) -> None:
    pulls = (state.pull, state.weak_pull)
    for kind in range(2 if with_weak else 1):
        if state.points.shape[1] == 2 and tail == 1:
            forces.attract_in_plane(springs[kind], state.points, pulls[kind], start, stop)
        else:
            forces.attract(springs[kind], state.points, tail, pulls[kind], start, stop)


@kernel
def _move(state: State, pace: Pace) -> None:
    """One step downhill, with momentum, and a gain per coordinate that grows while it is right."""
    z = 1e-30
    for part in state.similarity:
        z += part
    size = state.points.size
    points, velocity = state.points.reshape(size), state.velocity.reshape(size)
    gain, pull, push = state.gain.reshape(size), state.pull.reshape(size), state.push.reshape(size)
    weak_pull, share = state.weak_pull.reshape(size), f32(1 / z)
    for i in range(size):
        gradient = f32(4) * (pace.exaggeration * (pull[i] + weak_pull[i]) - push[i] * share)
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
    springs: tuple[Springs, Springs],
    tree: Tree,
    theta: float,
    tail: float,
    pace: Pace,
    weak_every: int,
    first: int,
    last: int,
) -> None:
    start = np.int64(0)  # a plain 0 would compile each kernel a second time, for that literal
    for step in range(first, last):
        buckets = _plant(tree, state.points, step)
        forces.repel(tree, buckets, theta, tail, state.push, state.similarity, start, len(buckets))
        _attract(state, springs, tail, step % weak_every == 0, start, len(state.points))
        _move(state, pace)
