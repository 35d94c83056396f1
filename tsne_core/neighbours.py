"""Exact nearest neighbours, in memory that grows with n and never with n squared.

The points are cut into tiles by a tree. Each tile's points are compared with the nearest tiles
first, and a tile is skipped when its box lies beyond the neighbours found so far.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from tsne_core.compiled.kernel import inner, kernel, unsigned
from tsne_core.compiled.maths import ZERO, f32
from tsne_core.compiled.threads import CORES, run_together
from tsne_core.compiled.tree import empty_tree, grow

TILE = 256  # points: few enough to stay in the processor's cache
GROUP = 4  # queries compared at once, and axes read at once
LARGEST = 1e14  # coordinates are scaled to this, so that squares use all of float32's range
FAR = f32(1e38)
# A candidate is one integer, its squared distance's bits above its row number. Positive floats
# sort as their bits do, so sorting candidates sorts by distance and breaks ties by row.
NOBODY = int(FAR.view(np.int32)) << 32


class Neighbours(NamedTuple):
    """Each point's nearest other points, nearest first."""

    indices: np.ndarray  # (n, k)
    squared_distances: np.ndarray  # (n, k)

    def first(self, k: int) -> "Neighbours":
        return Neighbours(self.indices[:, :k], self.squared_distances[:, :k])


class Tiles(NamedTuple):
    coordinates: np.ndarray  # (tiles, axes, TILE), padded with zeros
    rows: np.ndarray  # (tiles, TILE): each point's row in the data
    sizes: np.ndarray
    low: np.ndarray  # (tiles, axes): the corners of each tile's box
    high: np.ndarray


def nearest(
    points: np.ndarray, k: int, progress: Callable[[float], None] = lambda done: None
) -> Neighbours:
    """The k nearest neighbours of each row of `points`, itself excluded."""
    if not 0 < k < len(points):
        raise ValueError(f"{len(points)} points cannot have {k} neighbours each.")
    # Centring on a median is not thrown by an outlier, and keeps whole numbers whole.
    centred = points - np.median(points[:: len(points) // 64 + 1], axis=0).astype(np.float64)
    # Scaling by a power of two adds no rounding error.
    doublings = int(np.log2(LARGEST)) - int(np.frexp(max(centred.max(), -centred.min()))[1])
    scaled = np.ldexp(centred, doublings, out=centred)
    narrow = scaled.astype(f32)
    indices, squared = _nearest(narrow, k, progress)
    # float32 is twice as fast, but blurs a cluster that lies millions of its widths from the rest.
    blur = np.finfo(f32).eps * np.abs(narrow).max(axis=1)
    doubtful = 100 * blur > np.sqrt(squared[:, min(k, 10) - 1])
    if np.any(points[doubtful, None] != points[indices[doubtful, :1]]):  # duplicates are no blur
        indices, squared = _nearest(scaled, k, progress)
    return Neighbours(indices, np.ldexp(squared, -2 * doublings))


def _nearest(points: np.ndarray, k: int, progress: Callable[[float], None]) -> Neighbours:
    tiles = _cut_into_tiles(points)
    found = np.empty((len(points), k), np.int64)

    def search(tile: int) -> None:
        size = tiles.sizes[tile]
        gaps = np.maximum(tiles.low - tiles.high[tile], tiles.low[tile] - tiles.high).clip(0)
        offsets = (tiles.low + tiles.high) - (tiles.low[tile] + tiles.high[tile])
        nearest_first = np.lexsort(((offsets**2).sum(axis=1), (gaps**2).sum(axis=1)))
        candidates = _search(
            tiles, tile, nearest_first, k, _aligned_zeros((GROUP * TILE,), FAR.dtype)
        )
        found[tiles.rows[tile, :size]] = np.sort(candidates[:size], axis=1)[:, :k]

    count, batch = len(tiles.sizes), 8 * CORES
    for first in range(0, count, batch):
        progress(first / count)
        run_together([partial(search, tile) for tile in range(first, min(first + batch, count))])
    squared = (found >> 32).astype(np.int32).view(f32).astype(np.float64)
    return Neighbours(found.astype(np.int32), squared)


def _cut_into_tiles(points: np.ndarray) -> Tiles:
    count, axes = points.shape
    tree = empty_tree(points.astype(f32, copy=False), TILE)
    grow(tree, TILE)
    sizes = np.minimum(count - np.arange(0, count, TILE), TILE)
    rows = np.pad(tree.order, (0, -count % TILE), mode="edge").reshape(-1, TILE)
    coordinates = _aligned_zeros((len(rows), axes + -axes % GROUP, TILE), points.dtype)
    for tile, members in zip(coordinates, rows, strict=True):
        tile[:axes] = points[members].T
    return Tiles(coordinates, rows, sizes, coordinates.min(axis=2), coordinates.max(axis=2))


def _aligned_zeros(shape: tuple[int, ...], dtype: np.dtype) -> np.ndarray:
    """Zeros that start on a cache line. A vector that straddles two loads half as fast."""
    size = np.prod(shape) * dtype.itemsize
    spare = np.zeros(size + 64, np.uint8)
    return spare[-spare.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


@inner
def _four_axes(points: np.ndarray, axis: int, i: int) -> tuple:
    return points[axis, i], points[axis + 1, i], points[axis + 2, i], points[axis + 3, i]


@inner
def _apart(p: tuple, q: tuple) -> float:
    a, b, c, d = p[0] - q[0], p[1] - q[1], p[2] - q[2], p[3] - q[3]
    return a * a + b * b + c * c + d * d


@inner
def _compare(queries: np.ndarray, first: int, tile: np.ndarray, out: np.ndarray) -> None:
    """Squared distances from four queries to every point of a tile, four axes at a time.

    Differences are taken directly. The usual |a|² + |b|² − 2ab loses a tight cluster to rounding
    when it lies far from the origin.
    """
    flat = tile.reshape(tile.size)  # fixed offsets show the compiler that nothing overlaps
    for j in range(GROUP * TILE):
        out[j] = ZERO
    for axis in range(0, len(tile), GROUP):
        a, b = _four_axes(queries, axis, first), _four_axes(queries, axis, first + 1)
        c, d = _four_axes(queries, axis, first + 2), _four_axes(queries, axis, first + 3)
        rows = flat[axis * TILE :]
        for j in range(TILE):
            point = rows[j], rows[TILE + j], rows[2 * TILE + j], rows[3 * TILE + j]
            out[j] += _apart(point, a)
            out[TILE + j] += _apart(point, b)
            out[2 * TILE + j] += _apart(point, c)
            out[3 * TILE + j] += _apart(point, d)


@inner
def _thin(candidates: np.ndarray, count: int, k: int) -> tuple[int, int]:
    """Keep the best k candidates and at most a few more. Returns their count and upper limit."""
    low, limit = NOBODY, 0
    for j in range(count):
        low, limit = min(low, candidates[j]), max(limit, candidates[j])
    kept = count
    while kept > k + k // 4:  # bisect: counting is vectorised, where sorting would not be
        middle, below = low + (limit - low) // 2, 0
        for j in range(count):
            below += candidates[j] <= middle
        if below < k:
            low = middle + 1
        else:
            limit, kept = middle, below
    end = unsigned(0)
    for j in range(count):
        candidate = candidates[j]
        candidates[end] = candidate
        end += unsigned(candidate <= limit)
    return kept, limit


@kernel
def _search(
    tiles: Tiles, own: int, nearest_first: np.ndarray, k: int, squared: np.ndarray
) -> np.ndarray:
    """For each point of one tile, a few candidates among which are its k nearest neighbours."""
    coordinates, rows, sizes, low, high = tiles
    queries = coordinates[own]
    candidates = np.empty((TILE, 2 * k + TILE), np.int64)
    counts = np.zeros(TILE, np.int64)
    reach = np.full(TILE, FAR)  # no neighbour is further than this
    to_box = np.empty(TILE, f32)
    bits = squared.view(np.int32)
    for tile in nearest_first:
        for i in range(TILE):
            to_box[i] = ZERO
        for axis in range(len(queries)):
            least, most = low[tile, axis], high[tile, axis]
            for i in range(TILE):
                outside = max(max(least - queries[axis, i], queries[axis, i] - most), ZERO)
                to_box[i] += f32(0.999) * outside * outside  # a margin for rounding
        for first in range(0, sizes[own], GROUP):
            reachable = False
            for i in range(first, first + GROUP):
                reachable |= to_box[i] <= reach[i]
            if not reachable:
                continue
            _compare(queries, first, coordinates[tile], squared)
            for query in range(GROUP):
                i, offset = first + query, query * TILE
                limit, end = reach[i], unsigned(counts[i])
                if tile == own:
                    squared[offset + i] = f32(2) * FAR
                for part in range(0, sizes[tile], 32):
                    any_near = False
                    for j in range(unsigned(32)):
                        any_near |= squared[unsigned(offset + part) + j] <= limit
                    if any_near:
                        for j in range(unsigned(part), unsigned(min(part + 32, sizes[tile]))):
                            at = unsigned(offset) + j
                            candidates[i, end] = np.int64(bits[at]) << 32 | rows[tile, j]
                            end += unsigned(squared[at] <= limit)
                counts[i] = end
                if counts[i] >= 2 * k:
                    counts[i], worst = _thin(candidates[i], counts[i], k)
                    reach[i] = np.int32(worst >> 32).view(np.float32)
    width = k + k // 4
    for i in range(sizes[own]):
        for j in range(_thin(candidates[i], counts[i], k)[0], width):
            candidates[i, j] = NOBODY
    return candidates[:, :width]
