"""From the forces on the points to one step downhill."""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner, unsigned
from tsne_core.compiled.maths import ONE, ZERO, f32
from tsne_core.tsne.attraction import Pulls, no_pulls
from tsne_core.tsne.repulsion import Field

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


def at_rest(start: np.ndarray) -> State:
    points = np.array(start, dtype=f32, order="C")
    velocity, missed = np.zeros((2, *points.shape), f32)
    return State(points, velocity, np.ones_like(points), no_pulls(points), no_pulls(points), missed)


@inner
def _net_forces(state: State, field: Field, pace: Pace) -> tuple[np.ndarray, np.ndarray]:
    """Each coordinate's force, and how far to move it for each unit of that force."""
    count, axes = state.points.shape
    z = 1e-30
    for i in range(count):
        z += field.similarity[i]
    share, order = f32(1 / z), field.tree.order
    force, rate = np.empty((count, axes), f32), np.empty((count, axes), f32)
    for axis in range(unsigned(axes)):
        for place in range(unsigned(count)):
            i = order[place]
            pull, stiffness = state.pulls.pull[i, axis], state.pulls.stiffness[i]
            force[i, axis] = share * field.push[axis, place] - pace.exaggeration * pull
            stiffness *= pace.exaggeration
            stiffness += PUSH_STIFFNESS * share * field.similarity[place] + f32(1e-30)
            rate[i, axis] = f32(4) * pace.learning_rate or pace.stride / stiffness
    return force.reshape(force.size), rate.reshape(rate.size)


@inner
def move(state: State, field: Field, pace: Pace) -> None:
    force, rate = _net_forces(state, field, pace)
    size = len(force)
    points, velocity = state.points.reshape(size), state.velocity.reshape(size)
    gain, largest_gain = state.gain.reshape(size), f32(1e4) if pace.learning_rate else ONE

    # Most of a descent is slow expansion. Scaling the picture gets there in far fewer steps.
    outward = ZERO
    for i in range(size):
        outward += force[i] * points[i]
    scale = ONE + min(max(pace.swell * outward, -LARGEST_SWELL), LARGEST_SWELL)

    for i in range(size):
        # A coordinate's gain grows while it keeps its direction, and falls when it overshoots.
        changed = gain[i] + f32(0.2) if force[i] * velocity[i] > ZERO else gain[i] * f32(0.8)
        gain[i] = min(max(changed, f32(0.01)), largest_gain)
        step = pace.momentum * velocity[i] + rate[i] * gain[i] * force[i]
        step = min(max(step, -LONGEST_STEP), LONGEST_STEP)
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
