"""The two halves of t-SNE's gradient.

With w = (1 + d²/tail)^-tail the similarity of two drawn points, Z the sum of all w, and
s = 1 / (1 + d²/tail), a quarter of the gradient at point i is

    sum of p s (y_i − y_j)   −   sum of w s (y_i − y_j) / Z
         attraction                    repulsion

Each half first lists the points that act on i, then runs one vectorised loop over the list.
Ordinary t-SNE has two axes and a tail of 1, where w = s. That case has its own loops, which keep
everything in registers.
"""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import kernel, unsigned
from tsne_core.compiled.maths import ONE, ZERO, exp, f32, log
from tsne_core.compiled.tree import Tree

LEAF_SIZE = 16
BUCKET_SIZE = 160  # nearby points that share one walk of the tree
LANES = 16  # lists are padded to whole vectors, with entries of no weight


class Springs(NamedTuple):
    """P by rows: point i is tied to other[first[i]:first[i + 1]]."""

    first: np.ndarray
    other: np.ndarray
    strength: np.ndarray


@kernel
def springs_between(
    row_starts: np.ndarray, columns: np.ndarray, p: np.ndarray, least: float, below: float
) -> Springs:
    """The entries of a sparse P with least <= p < below."""
    count = len(row_starts) - 1
    first = np.zeros(count + 1, np.uint64)
    for i in range(count):
        length = 0
        for entry in range(unsigned(row_starts[i]), unsigned(row_starts[i + 1])):
            length += (least <= p[entry]) & (p[entry] < below)
        first[i + 1] = first[i] + unsigned(length + -length % LANES)
    room = np.int64(first[count]) + 1
    other, strength = np.zeros(room, np.uint32), np.zeros(room, f32)
    for i in range(count):
        end = first[i]
        for entry in range(unsigned(row_starts[i]), unsigned(row_starts[i + 1])):
            other[end], strength[end] = columns[entry], p[entry]  # overwritten unless it counts
            end += unsigned((least <= p[entry]) & (p[entry] < below))
        strength[end] = ZERO
    return Springs(first, other, strength)


@kernel
def _squared_distances(point: np.ndarray, sources: np.ndarray, count: int, out: np.ndarray) -> None:
    for j in range(count):
        out[j] = ZERO
    for axis in range(len(point)):
        here = point[axis]
        for j in range(count):
            out[j] += (here - sources[axis, j]) * (here - sources[axis, j])


@kernel
def _add_up(
    point: np.ndarray, sources: np.ndarray, count: int, force: np.ndarray, out: np.ndarray
) -> None:
    """The sum of force x (point − source) over the sources."""
    for axis in range(len(point)):
        here, total = point[axis], ZERO
        for j in range(count):
            total += force[j] * (here - sources[axis, j])
        out[axis] = total


@kernel
def attract(
    springs: Springs, points: np.ndarray, tail: float, pull: np.ndarray, start: int, stop: int
) -> None:
    """Fill pull[start:stop] with the attraction on those points."""
    first, other, strength = springs
    sources = np.empty((points.shape[1], len(points) + LANES), f32)
    force = np.empty(len(points) + LANES, f32)
    for i in range(start, stop):
        count = first[i + 1] - first[i]
        for axis in range(unsigned(len(sources))):
            for j in range(count):
                sources[axis, j] = points[other[first[i] + j], axis]
        _squared_distances(points[i], sources, count, force)
        for j in range(count):
            force[j] = strength[first[i] + j] / (ONE + force[j] / tail)
        _add_up(points[i], sources, count, force, pull[i])


@kernel
def attract_in_plane(
    springs: Springs, points: np.ndarray, pull: np.ndarray, start: int, stop: int
) -> None:
    """`attract` for ordinary t-SNE."""
    first, other, strength = springs
    # Fetching the other ends is most of the cost, so x and y travel together as one 64-bit word,
    # and for several points ahead of the arithmetic.
    pairs = points.view(np.uint64)
    ahead = 8
    fetched = np.empty(ahead * (len(points) + LANES), np.uint64)
    for batch in range(start, stop, ahead):
        end, base = min(batch + ahead, stop), first[batch]
        for spring in range(unsigned(0), first[end] - base, unsigned(4)):
            for j in range(unsigned(4)):
                fetched[spring + j] = pairs[other[base + spring + j], 0]
        for i in range(unsigned(batch), unsigned(end)):
            x, y = points[i, 0], points[i, 1]
            pull_x, pull_y = ZERO, ZERO
            for j in range(first[i] - base, first[i + unsigned(1)] - base):
                dx = x - np.uint32(fetched[j]).view(np.float32)
                dy = y - np.uint32(fetched[j] >> unsigned(32)).view(np.float32)
                force = strength[base + j] / (ONE + dx * dx + dy * dy)
                pull_x += force * dx
                pull_y += force * dy
            pull[i, 0], pull[i, 1] = pull_x, pull_y


@kernel
def stretch(
    springs: Springs, points: np.ndarray, tail: float, out: np.ndarray, start: int, stop: int
) -> None:
    """Fill out[start:stop] with sums of −p log w: the part of the KL that attraction lowers."""
    first, other, strength = springs
    squared = np.empty(len(points) + LANES, f32)
    for i in range(start, stop):
        count = first[i + 1] - first[i]
        for j in range(count):
            squared[j] = ZERO
        for axis in range(unsigned(points.shape[1])):
            here = points[i, axis]
            for j in range(count):
                offset = here - points[other[first[i] + j], axis]
                squared[j] += offset * offset
        row = ZERO
        for j in range(count):
            row += strength[first[i] + j] * log(ONE + squared[j] / tail)
        out[i] = tail * row


@kernel
def walk(tree: Tree, bucket: int, theta: float, cells: np.ndarray, far: np.ndarray) -> int:
    """Barnes-Hut: list the cells that repel a bucket's points, and return how many there are.

    A far cell acts as one point at its centre. A near one, and the bucket itself, which comes
    first, act point by point. With theta = 0 nothing is far, and the forces are exact.
    """
    after, low, high, centre, width2 = tree.after, tree.low, tree.high, tree.centre, tree.width2
    own = unsigned(bucket)
    cells[0], far[0] = own, False
    count, cell = unsigned(1), unsigned(0)
    while cell < after[0]:
        if cell <= own < after[cell]:  # the bucket or one of its ancestors
            cell = unsigned(after[cell]) if cell == own else cell + unsigned(1)
            continue
        distance2 = f32(0.25)  # the kernel is flat near zero, so a tiny cell is never near
        for axis in range(unsigned(low.shape[1])):
            middle = centre[cell, axis]
            outside = max(max(low[own, axis] - middle, middle - high[own, axis]), ZERO)
            distance2 += outside * outside
        is_far = width2[cell] < theta * theta * distance2
        if is_far or after[cell] == cell + unsigned(1):
            cells[count], far[count] = cell, is_far
            count += unsigned(1)
            cell = unsigned(after[cell])
        else:
            cell += unsigned(1)
    return count


@kernel
def _list_sources(
    tree: Tree, cells: np.ndarray, far: np.ndarray, sources: np.ndarray, weight: np.ndarray
) -> int:
    """Lay out the cells of a walk as weighted points, and return how many there are."""
    arranged, start, stop, centre = tree.arranged, tree.start, tree.stop, tree.centre
    count = unsigned(0)
    for entry in range(len(cells)):
        cell = cells[entry]
        first, size = unsigned(start[cell]), unsigned(stop[cell] - start[cell])
        if far[entry]:
            for axis in range(unsigned(len(sources))):
                sources[axis, count] = centre[cell, axis]
            weight[count] = size
            count += unsigned(1)
        else:
            for j in range(size):
                for axis in range(unsigned(len(sources))):
                    sources[axis, count + j] = arranged[axis, first + j]
                weight[count + j] = ONE
            count += size
    while count % unsigned(LANES):
        weight[count] = ZERO
        count += unsigned(1)
    return count


@kernel
def repel(
    tree: Tree,
    buckets: np.ndarray,
    theta: float,
    tail: float,
    push: np.ndarray,
    similarity: np.ndarray,
    start: int,
    stop: int,
) -> None:
    """For the points of buckets[start:stop], fill in Z x repulsion and their part of Z."""
    axes, room = len(tree.arranged), len(tree.order) + LANES
    sources = np.zeros((axes, room), f32)
    weight, force, point = np.empty(room, f32), np.empty(room, f32), np.empty(axes, f32)
    cells, far = np.empty(room, np.uint32), np.empty(room, np.bool_)
    for bucket in buckets[start:stop]:
        listed = walk(tree, bucket, theta, cells, far)
        count = _list_sources(tree, cells[:listed], far, sources, weight)
        for own in range(unsigned(tree.stop[bucket] - tree.start[bucket])):
            i = tree.order[tree.start[bucket] + own]
            weight[own] = ZERO  # a point does not repel itself
            total = ZERO
            if axes == 2 and tail == 1:
                x, y = sources[0, own], sources[1, own]
                push_x, push_y = ZERO, ZERO
                for j in range(count):
                    dx, dy = x - sources[0, j], y - sources[1, j]
                    s = ONE / (ONE + dx * dx + dy * dy)
                    w = weight[j] * s
                    total += w
                    push_x += w * s * dx
                    push_y += w * s * dy
                push[i, 0], push[i, 1] = push_x, push_y
            else:
                for axis in range(axes):
                    point[axis] = sources[axis, own]
                _squared_distances(point, sources, count, force)
                for j in range(count):
                    base = ONE + force[j] / tail
                    w = weight[j] * exp(-tail * log(base))
                    total += w
                    force[j] = w / base
                _add_up(point, sources, count, force, push[i])
            similarity[i] = total
            weight[own] = ONE
