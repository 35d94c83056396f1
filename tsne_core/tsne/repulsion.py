"""The push on each point: the sum of w s (y_i − y_j) / Z over all the others, by Barnes-Hut.

Here s = 1 / (1 + d²/tail), w = s^tail is the similarity of two drawn points, and Z is the sum of
all w. Ordinary t-SNE has two axes and a tail of 1, and that case has its own loop.
"""

from typing import Any, NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner, kernel, unsigned
from tsne_core.compiled.maths import ONE, ZERO, exp, f32, log
from tsne_core.compiled.tree import Tree, empty_tree, grow, largest_cells, measure
from tsne_core.compiled.vectors import LANES, load, repeat, store

LEAF_SIZE = 6
BUCKET_SIZE = 48  # nearby points that share one walk of the tree
LONGEST_KEPT = 512  # a longer list of sources is made again at every step, to bound the memory
SOFTENING = 0.03  # added to squared distances: w is flat near zero, so a tiny cell is never near
# A window on this row gives every lane a weight of one, except the lane of a point itself.
_ALL_BUT_ONE = (np.arange(-BUCKET_SIZE, BUCKET_SIZE + LANES) != 0).astype(f32)


class Field(NamedTuple):
    """The sources of the push: the n points in the tree's order, then the centre of each cell."""

    tree: Tree
    places: np.ndarray  # (axes, sources)
    weights: np.ndarray  # how many points each source stands for
    buckets: np.ndarray
    bucket_count: np.ndarray  # one number
    lists: np.ndarray  # (buckets, LONGEST_KEPT): the sources that act on each bucket
    lengths: np.ndarray
    # These are in the tree's order too. Threads slow each other down if they write side by side.
    push: np.ndarray  # (axes, n), times Z
    similarity: np.ndarray  # their sum is Z


def empty_field(points: np.ndarray) -> Field:
    count, axes = points.shape
    tree = empty_tree(points, LEAF_SIZE)
    sources = count + len(tree.after) + LANES
    places, weights = np.zeros((axes, sources), f32), np.zeros(sources, f32)
    weights[:count] = 1
    most = count // (BUCKET_SIZE // 8 + 1) + 1
    buckets, lengths = np.zeros((2, most), np.uint32)
    lists = np.empty((most, LONGEST_KEPT), np.uint32)
    results = np.zeros((axes, count), f32), np.zeros(count, f32)
    return Field(tree, places, weights, buckets, np.zeros(1, np.int64), lists, lengths, *results)


@inner
def plant(field: Field, points: np.ndarray) -> None:
    """Sort the points into a new tree."""
    tree = field.tree
    for axis in range(unsigned(points.shape[1])):
        for i in range(unsigned(len(points))):
            tree.arranged[axis, i] = points[tree.order[i], axis]
    grow(tree, np.int64(LEAF_SIZE))  # a plain number would compile `grow` again, for that number
    measure(tree)
    field.bucket_count[0] = largest_cells(tree, BUCKET_SIZE, field.buckets)
    for cell in range(unsigned(tree.after[0])):
        field.weights[unsigned(len(points)) + cell] = tree.stop[cell] - tree.start[cell]


@inner
def follow(field: Field, points: np.ndarray) -> None:
    """Move the sources to where the points are now."""
    tree, places, count = field.tree, field.places, unsigned(len(points))
    running = np.empty(len(points) + 1)  # a cell's sum is the difference of two running sums
    for axis in range(unsigned(len(places))):
        running[0] = so_far = 0.0
        for i in range(count):
            places[axis, i] = place = points[tree.order[i], axis]
            so_far += place
            running[i + unsigned(1)] = so_far
        for cell in range(unsigned(tree.after[0])):
            inside = running[tree.stop[cell]] - running[tree.start[cell]]
            places[axis, count + cell] = f32(inside) / field.weights[count + cell]


@kernel
def walk(field: Field, bucket: int, theta: float, sources: np.ndarray) -> int:
    """Barnes-Hut: list the sources outside a bucket that act on it, and return their count.

    A far cell acts as one point at its centre, and a near one point by point. With theta = 0
    nothing is far, and the forces are exact.
    """
    order, _, start, stop, after, low, high, width2 = field.tree
    own, first_centre, one = unsigned(bucket), unsigned(len(order)), unsigned(1)
    count, cell = unsigned(0), unsigned(0)
    while cell < after[0]:
        if cell <= own < after[cell]:  # the bucket or one of its ancestors
            cell = unsigned(after[cell]) if cell == own else cell + one
            continue
        distance2 = f32(SOFTENING)
        for axis in range(unsigned(low.shape[1])):
            centre = field.places[axis, first_centre + cell]
            outside = max(max(low[own, axis] - centre, centre - high[own, axis]), ZERO)
            distance2 += outside * outside
        if width2[cell] < theta * theta * distance2:
            sources[count] = first_centre + cell
            count += one
        elif after[cell] == cell + one or theta == 0:
            for point in range(unsigned(start[cell]), unsigned(stop[cell])):
                sources[count] = point
                count += one
        else:
            cell += one
            continue
        cell = unsigned(after[cell])
    return count


@inner
def _add_push(sums: tuple, x: Any, y: Any, places: np.ndarray, source: int, weight: Any) -> tuple:
    dx, dy = x - repeat(places[0, source]), y - repeat(places[1, source])
    s = repeat(ONE) / (repeat(ONE) + dx * dx + dy * dy)
    w = weight * s
    return sums[0] + w * s * dx, sums[1] + w * s * dy, sums[2] + w


@inner
def _push_in_plane(
    field: Field, start: int, stop: int, sources: np.ndarray, out: np.ndarray
) -> None:
    """Each lane holds one of the bucket's points, and the sources pass by them all."""
    places, weights = field.places, field.weights
    for first in range(start, stop, unsigned(LANES)):
        x, y = load(places, first), load(places, unsigned(places.shape[1]) + first)
        sums = repeat(ZERO), repeat(ZERO), repeat(ZERO)
        for point in range(start, stop):
            weight = load(_ALL_BUT_ONE, unsigned(BUCKET_SIZE) + first - point)
            sums = _add_push(sums, x, y, places, point, weight)
        for entry in range(unsigned(len(sources))):
            source = sources[entry]
            sums = _add_push(sums, x, y, places, source, repeat(weights[source]))
        for row in range(3):
            store(out, unsigned(row * BUCKET_SIZE) + first - start, sums[row])


@inner
def _push(
    field: Field, tail: float, start: int, stop: int, sources: np.ndarray, out: np.ndarray
) -> None:
    """For any kernel and axes. Fills a row of `out` for each axis, then one of similarities."""
    axes, own = len(field.places), np.int64(stop - start)
    count = own + len(sources)
    places = np.empty((axes, count), f32)
    weights, force = np.empty(count, f32), np.empty(count, f32)
    for j in range(count):
        source = np.int64(start) + j if j < own else np.int64(sources[j - own])
        weights[j] = field.weights[source]
        for axis in range(axes):
            places[axis, j] = field.places[axis, source]
    for i in range(own):
        weights[i] = similarity = ZERO  # a point does not push itself
        for j in range(count):
            force[j] = ZERO
        for axis in range(axes):
            here = places[axis, i]
            for j in range(count):
                force[j] += (here - places[axis, j]) * (here - places[axis, j])
        for j in range(count):
            base = ONE + force[j] / tail
            w = weights[j] * exp(-tail * log(base))
            similarity += w
            force[j] = w / base
        for axis in range(axes):
            here, along = places[axis, i], ZERO
            for j in range(count):
                along += force[j] * (here - places[axis, j])
            out[axis, i] = along
        out[axes, i], weights[i] = similarity, ONE


@inner
def repel(field: Field, theta: float, tail: float, is_new: bool, start: int, stop: int) -> None:
    """Fill in the push and the similarity for the points of buckets[start:stop]."""
    tree, axes = field.tree, unsigned(len(field.push))
    walked = np.empty(len(tree.order), np.uint32)
    out = np.empty((len(field.push) + 1, BUCKET_SIZE), f32)
    for index in range(start, stop):
        bucket, sources = field.buckets[index], field.lists[index]
        if is_new or field.lengths[index] > LONGEST_KEPT:
            field.lengths[index] = walk(field, bucket, theta, walked)
            for entry in range(min(field.lengths[index], LONGEST_KEPT)):
                sources[entry] = walked[entry]
            sources = walked
        sources = sources[: field.lengths[index]]
        first, last = unsigned(tree.start[bucket]), unsigned(tree.stop[bucket])
        if axes == 2 and tail == 1:
            _push_in_plane(field, first, last, sources, out)
        else:
            _push(field, tail, first, last, sources, out)
        for axis in range(axes):
            for own in range(last - first):
                field.push[axis, first + own] = out[axis, own]
        for own in range(last - first):
            field.similarity[first + own] = out[axes, own]
