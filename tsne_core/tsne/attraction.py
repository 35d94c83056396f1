"""The pull on each point: the sum of p s (y_i − y_j) over its springs.

Here s = 1 / (1 + d²/tail): a spring slackens as it stretches. Ordinary t-SNE has two axes and a
tail of 1, and that case has its own loop, which keeps everything in registers.
"""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner, kernel, unsigned
from tsne_core.compiled.maths import ONE, ZERO, f32, log
from tsne_core.compiled.vectors import LANES, load, look_up, repeat, store, total

FEWEST_SPRINGS = 12


class Springs(NamedTuple):
    """P by rows: point i is tied to other[first[i]:first[i + 1]].

    Rows are padded to whole vectors, with springs of no strength.
    """

    first: np.ndarray
    other: np.ndarray
    strength: np.ndarray


class Pulls(NamedTuple):
    """What a set of springs does to each point."""

    pull: np.ndarray
    stiffness: np.ndarray  # how fast the pull grows as the point moves
    stretch: np.ndarray  # the sum of −p log w: the part of the KL that the pull lowers


def no_pulls(points: np.ndarray) -> Pulls:
    return Pulls(np.zeros_like(points), *np.zeros((2, len(points)), f32))


@inner
def _is_strong(row: np.ndarray, j: int, least: float) -> bool:
    # A row begins with the point's nearest neighbours. Held by fewer, it could slip away.
    return (row[j] >= least) | (j < FEWEST_SPRINGS)


@kernel
def springs_of(row_starts: np.ndarray, columns: np.ndarray, p: np.ndarray, least: float) -> Springs:
    """The strong entries of a sparse P, made as strong together as their whole row."""
    count = len(row_starts) - 1
    first, scale = np.zeros(count + 1, np.uint64), np.empty(count, f32)
    for i in range(count):
        row = p[row_starts[i] : row_starts[i + 1]]
        length, kept, whole = 0, f32(1e-37), f32(1e-37)
        for j in range(len(row)):
            length += _is_strong(row, j, least)
            kept += row[j] if _is_strong(row, j, least) else ZERO
            whole += row[j]
        first[i + 1], scale[i] = first[i] + unsigned(length + -length % LANES), whole / kept
    room = np.int64(first[count]) + 1
    other, strength = np.zeros(room, np.uint32), np.zeros(room, f32)
    for i in range(count):
        row, ends = p[row_starts[i] : row_starts[i + 1]], columns[row_starts[i] :]
        end = first[i]
        for j in range(len(row)):
            other[end], strength[end] = ends[j], scale[i] * row[j]
            end += unsigned(_is_strong(row, j, least))  # or overwritten: no branch to mispredict
        strength[end] = ZERO
    return Springs(first, other, strength)


@inner
def _pull_in_plane(
    springs: Springs, points: np.ndarray, i: int, pull: np.ndarray, slack: np.ndarray, keep: bool
) -> float:
    """`_pull` for ordinary t-SNE, with a spring in each lane. It fills `slack` only on request."""
    first, other, strength = springs
    x, y = repeat(points[i, 0]), repeat(points[i, 1])
    pull_x = pull_y = stiffness = repeat(ZERO)
    at = first[i]
    while at < first[i + unsigned(1)]:
        other_x, other_y = look_up(points, other, at)
        dx, dy = x - other_x, y - other_y
        base = repeat(ONE) + dx * dx + dy * dy
        if keep:
            store(slack, at - first[i], base)
        force = load(strength, at) / base
        stiffness += force
        pull_x += force * dx
        pull_y += force * dy
        at += unsigned(LANES)
    pull[i, 0], pull[i, 1] = total(pull_x), total(pull_y)
    return total(stiffness)


@inner
def _pull(
    springs: Springs, points: np.ndarray, i: int, pull: np.ndarray, slack: np.ndarray, tail: float
) -> float:
    """Fill pull[i], and `slack` with each spring's 1 / s. Returns the stiffness, the sum of p s."""
    first, other, strength = springs
    count, axes = first[i + unsigned(1)] - first[i], unsigned(points.shape[1])
    for j in range(count):
        slack[j] = ONE
    for axis in range(axes):
        here = points[i, axis]
        for j in range(count):
            offset = here - points[other[first[i] + j], axis]
            slack[j] += offset * offset / tail
    for axis in range(axes):
        here, along, stiffness = points[i, axis], ZERO, ZERO
        for j in range(count):
            force = strength[first[i] + j] / slack[j]
            stiffness += force
            along += force * (here - points[other[first[i] + j], axis])
        pull[i, axis] = along
    return stiffness


@inner
def attract(
    springs: Springs,
    points: np.ndarray,
    tail: float,
    out: Pulls,
    with_stretch: bool,
    start: int,
    stop: int,
) -> None:
    """Fill in `out` for points[start:stop]."""
    first, _, strength = springs
    slack = np.empty(len(points) + LANES, f32)
    for i in range(unsigned(start), unsigned(stop)):
        if points.shape[1] == 2 and tail == 1:
            out.stiffness[i] = _pull_in_plane(springs, points, i, out.pull, slack, with_stretch)
        else:
            out.stiffness[i] = _pull(springs, points, i, out.pull, slack, tail)
        if with_stretch:
            row = ZERO
            for j in range(first[i + unsigned(1)] - first[i]):
                row += strength[first[i] + j] * log(slack[j])
            out.stretch[i] = tail * row
