"""A binary tree of boxes over points, so that far points can be treated together."""

from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner, kernel, unsigned
from tsne_core.compiled.maths import ZERO, f32


class Tree(NamedTuple):
    """Cells in depth-first order: a cell's first child comes straight after it."""

    order: np.ndarray  # the points, arranged so that each cell holds a run of them
    arranged: np.ndarray  # (axes, points): their coordinates in that order
    start: np.ndarray  # each cell holds order[start:stop]
    stop: np.ndarray
    after: np.ndarray  # the first cell that is not inside this one; after[0] counts the cells
    low: np.ndarray  # (cells, axes): the corners of each cell's box
    high: np.ndarray
    width2: np.ndarray  # the square of each box's longest side


def empty_tree(points: np.ndarray, leaf_size: int) -> Tree:
    """Room for a tree over `points`, which are (n, axes)."""
    count, axes = points.shape
    cells = 2 * (count // _least_share(leaf_size) + 1)
    start, stop, after = np.zeros((3, cells), np.uint32)
    low, high = np.zeros((2, cells, axes), points.dtype)
    order = np.arange(count, dtype=np.uint32)
    width2 = np.zeros(cells, points.dtype)
    return Tree(order, points.T.copy(), start, stop, after, low, high, width2)


@kernel
def _least_share(size: int) -> int:
    """The fewest points that a split may leave on one side. It bounds the tree's depth."""
    return size // 8 + 1


@inner
def _widest_axis(arranged: np.ndarray, start: int, stop: int) -> tuple[int, float]:
    """The axis along which a run of points varies most, and their mean on it."""
    widest, widest_mean, widest_variance = 0, ZERO, f32(-1)
    for axis in range(len(arranged)):
        origin, total, squares = arranged[axis, start], ZERO, ZERO
        for i in range(unsigned(start), unsigned(stop)):
            offset = arranged[axis, i] - origin
            total += offset
            squares += offset * offset
        shift = total / f32(stop - start)
        variance = squares - total * shift
        if variance > widest_variance:
            widest, widest_mean, widest_variance = axis, origin + shift, variance
    return widest, widest_mean


@inner
def _partition(values: np.ndarray, left: np.ndarray, start: int, stop: int) -> None:
    """Move the values marked `left` to the front of their run, without a branch to mispredict."""
    boundary = unsigned(start)
    for i in range(unsigned(start), unsigned(stop)):
        values[i], values[boundary] = values[boundary], values[i]
        boundary += unsigned(left[i])


@kernel
def grow(tree: Tree, leaf_size: int) -> None:
    """Split the points in two at the mean of their widest axis, again and again."""
    order, arranged = tree.order, tree.arranged
    left = np.empty(len(order), np.uint8)
    pending = np.empty((256, 2), np.int64)
    pending[0, 0], pending[0, 1] = 0, len(order)
    depth, cells = 1, 0
    while depth:
        depth -= 1
        start, stop = pending[depth, 0], pending[depth, 1]
        tree.start[cells], tree.stop[cells] = start, stop
        cells += 1
        if stop - start <= leaf_size:
            continue
        axis, mean = _widest_axis(arranged, start, stop)
        middle = start
        for i in range(unsigned(start), unsigned(stop)):
            left[i] = arranged[axis, i] < mean
            middle += left[i]
        _partition(order, left, start, stop)
        for axis in range(len(arranged)):
            _partition(arranged[axis], left, start, stop)
        least = _least_share(stop - start)
        middle = min(max(middle, start + least), stop - least)
        pending[depth, 0], pending[depth, 1] = middle, stop
        pending[depth + 1, 0], pending[depth + 1, 1] = start, middle
        depth += 2
    for cell in range(cells - 1, -1, -1):
        is_leaf = tree.stop[cell] - tree.start[cell] <= leaf_size
        tree.after[cell] = cell + 1 if is_leaf else tree.after[tree.after[cell + 1]]


@inner
def measure(tree: Tree) -> None:
    """Fit every cell's box to its points, children before parents."""
    _, arranged, start, stop, after, low, high, width2 = tree
    for countdown in range(unsigned(after[0])):
        cell = unsigned(after[0] - 1 - countdown)
        first = cell + unsigned(1)
        width = ZERO
        for axis in range(unsigned(len(arranged))):
            if after[cell] == first:
                least = most = arranged[axis, start[cell]]
                for i in range(unsigned(start[cell]), unsigned(stop[cell])):
                    least, most = min(least, arranged[axis, i]), max(most, arranged[axis, i])
            else:
                second = after[first]
                least = min(low[first, axis], low[second, axis])
                most = max(high[first, axis], high[second, axis])
            low[cell, axis], high[cell, axis] = least, most
            width = max(width, most - least)
        width2[cell] = width * width


@inner
def largest_cells(tree: Tree, most_points: int, found: np.ndarray) -> int:
    """List and count the largest cells of at most `most_points`. Every point is in one of them."""
    count, cell = 0, 0
    while cell < tree.after[0]:
        if tree.stop[cell] - tree.start[cell] <= most_points:
            found[count] = cell
            count += 1
            cell = tree.after[cell]
        else:
            cell += 1
    return count
