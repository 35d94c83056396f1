"""From the forces on the points to one step downhill."""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner
from tsne_core.compiled.maths import ONE, ZERO, f32
from tsne_core.tsne.attraction import Pulls, no_pulls

LONGEST_STEP = f32(5)
LARGEST_SWELL = f32(0.02)
LOOK_AHEAD = f32(0.3)  # part of Nesterov's correction to momentum, which damps quick swings
PUSH_STIFFNESS = f32(0.2)  # for each share of Z; it steadies a point whose springs are all slack


class Pace(NamedTuple):
    exaggeration: float = 1
    momentum: float = 0
    learning_rate: float = 0  # as in scikit-learn; at 0, each point has its own, from `stride`
    stride: float = 1  # at 1, the pull alone takes a point just to the mean of its neighbours
    swell: float = 0  # how readily the whole picture grows or shrinks
    may_hurry: bool = True  # with a sketch of the springs, and a rougher Barnes-Hut


class State(NamedTuple):
    """One row per point. The forces are a quarter of the gradient's."""

    points: np.ndarray
    velocity: np.ndarray
    gain: np.ndarray
    pulls: Pulls
    sketched: Pulls  # of the strongest springs alone
    missed: np.ndarray  # the difference between those two pulls, at the last survey
    push: np.ndarray  # times Z
    similarity: np.ndarray  # their sum is Z


def at_rest(start: np.ndarray) -> State:
    points = np.array(start, dtype=f32, order="C")
    velocity, missed, push = np.zeros((3, *points.shape), f32)
    pulls, similarity = (no_pulls(points), no_pulls(points)), np.zeros(len(points), f32)
    return State(points, velocity, np.ones_like(points), *pulls, missed, push, similarity)


@inner
def move(state: State, pace: Pace) -> None:
    count, axes = state.points.shape
    z = 1e-30
    for i in range(count):
        z += state.similarity[i]
    share, size = f32(1 / z), count * axes
    points, velocity = state.points.reshape(size), state.velocity.reshape(size)
    pull = state.pulls.pull.reshape(size)
    push, gain = state.push.reshape(size), state.gain.reshape(size)

    force, outward = np.empty(size, f32), ZERO
    for i in range(size):
        force[i] = push[i] * share - pace.exaggeration * pull[i]
        outward += force[i] * points[i]
    # Most of a descent is slow expansion. Scaling the picture gets there in far fewer steps.
    scale = ONE + min(max(pace.swell * outward, -LARGEST_SWELL), LARGEST_SWELL)

    # A coordinate's gain grows while it keeps its direction, and falls when it overshoots.
    largest_gain = f32(1e4) if pace.learning_rate else ONE
    for i in range(size):
        is_downhill = force[i] * velocity[i] > ZERO
        changed = gain[i] + f32(0.2) if is_downhill else gain[i] * f32(0.8)
        gain[i] = min(max(changed, f32(0.01)), largest_gain)
        force[i] *= gain[i]
    if pace.learning_rate:
        for i in range(size):
            force[i] *= f32(4) * pace.learning_rate
    else:
        for axis in range(axes):
            for i in range(count):
                stiffness = pace.exaggeration * state.pulls.stiffness[i] + f32(1e-30)
                stiffness += PUSH_STIFFNESS * share * state.similarity[i]
                force[i * axes + axis] *= pace.stride / stiffness

    for i in range(size):
        step = min(max(pace.momentum * velocity[i] + force[i], -LONGEST_STEP), LONGEST_STEP)
        points[i] = scale * (points[i] + step + LOOK_AHEAD * (step - velocity[i]))
        velocity[i] = step


@inner
def centre(points: np.ndarray) -> None:
    """Staying centred keeps float32's precision for the differences, however small they get."""
    for axis in range(points.shape[1]):
        mean = ZERO
        for i in range(len(points)):
            mean += points[i, axis]
        mean /= f32(len(points))
        for i in range(len(points)):
            points[i, axis] -= mean
