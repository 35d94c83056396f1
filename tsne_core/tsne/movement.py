"""From the forces on the points to one step downhill."""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner, unsigned
from tsne_core.compiled.maths import ONE, ZERO, f32
from tsne_core.tsne.attraction import Pulls, no_pulls
from tsne_core.tsne.repulsion import Field

LONGEST_STEP = f32(5)
LARGEST_SWELL = f32(0.02)
PUSH_STIFFNESS = f32(0.2)  # for each share of Z; it steadies a point whose springs are all slack


class Pace(NamedTuple):
    exaggeration: float = 1
    momentum: float = 0
    learning_rate: float = 0  # as in scikit-learn; at 0, each point has its own, from `stride`
    # At a stride of 1, the pull alone takes a point just to the mean of its neighbours. From
    # 1 + momentum, a tight pair swings ever wider, and can fly out of the picture.
    stride: float = 1
    swell: float = 0  # how readily the whole picture grows or shrinks
    hurries_from: float = np.inf  # this slack: the typical 1 + d²/tail of a spring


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
    gain = state.gain.reshape(size)

    # Most of a descent is slow expansion. Scaling the picture gets there in far fewer steps.
    outward = ZERO
    for i in range(size):
        outward += force[i] * points[i]
    scale = ONE + min(max(pace.swell * outward, -LARGEST_SWELL), LARGEST_SWELL)

    # One rate cannot suit every point, so a gain grows while a coordinate keeps its direction.
    # Gains also weaken braking, so with the automatic rates' high momentum they would add swings.
    if pace.learning_rate:
        for i in range(size):
            is_downhill = force[i] * velocity[i] > ZERO
            gain[i] = gain[i] + f32(0.2) if is_downhill else max(gain[i] * f32(0.8), f32(0.01))
    for i in range(size):
        step = pace.momentum * velocity[i] + rate[i] * gain[i] * force[i]
        step = min(max(step, -LONGEST_STEP), LONGEST_STEP)
        points[i] = scale * (points[i] + step)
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
