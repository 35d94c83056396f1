"""How deep the valley in density is between two groups, from whichever view is surest of it.

Density comes from all rows, whatever their group. So a cut through one cloud finds no valley,
however cleanly the lasso was drawn, and even if it left out a strip in the middle.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import chain

import numpy as np

from tsne_core.claims.evidence import Evidence
from tsne_core.claims.landscape import LINKS, Landscape
from tsne_core.neighbours import Neighbours, nearest

FEWEST_ROWS = 5
ENOUGH_ROWS = 600  # of the smaller group; beyond that, all rows are thinned alike
AXES = 2
FOLDS = 5
HINT = 1.15  # the depth from which a valley along one axis raises a doubt


def valley(
    points: np.ndarray,
    first: np.ndarray,
    second: np.ndarray,
    progress: Callable[[float], None] = lambda done: None,
    *,
    with_doubts: bool = True,
) -> Evidence:
    """The depth of the valley between two groups, each given as a mask of rows.

    Without doubts, only a valley in the points as they lie counts: that is all a picture shows.
    """
    random = np.random.default_rng(0)
    kept = random.random(len(points)) < ENOUGH_ROWS / min(first.sum(), second.sum())
    # A repeated row is no new evidence, and would be a spike of infinite density.
    points, place = np.unique(points[kept], axis=0, return_inverse=True)
    first, second = (np.isin(np.arange(len(points)), place[g[kept]]) for g in (first, second))
    smaller = min(first.sum(), second.sum())
    if smaller < FEWEST_ROWS:
        raise ValueError(f"To look for a valley, each group needs {FEWEST_ROWS} different rows.")

    # Density is read from the distance to the k-th neighbour. A small k sees narrow valleys,
    # and a large k is sure of shallow ones.
    coarsest = min(smaller // 3, 100)
    scales = sorted({int(max(coarsest // step, FEWEST_ROWS - 1)) for step in (1, 2, 4, 12)})
    count = min(max(scales[-1], LINKS), len(points) - 1)

    def landscape(of: np.ndarray) -> Landscape:
        return Landscape(of, nearest(of, count, progress), first, second, progress)

    views = [landscape(points)]
    if views[0].dimension(first | second, count) > AXES + 1:
        views.append(landscape(_flatten(points, views[0].neighbours, first, second, random)))
    depths = [[view.depth(k) for view in views] for k in scales]
    surest = max(chain(*depths), key=lambda depth: depth.low)
    if surest.low > 1:
        return surest
    if not with_doubts:
        return max(depths[-1], key=lambda depth: depth.value)

    # A shallow valley shows best along one axis. But so does a mere bend, as between the halves
    # of a ring, so this view may raise a doubt and can never prove a valley.
    line = points @ _main_axes(points[first | second], 1).T
    line += random.normal(scale=line.std() / 1000, size=line.shape)  # parts rows that coincide
    hint = landscape(line).depth(scales[-1])
    doubts = [replace(hint, low=min(hint.low, 1))] if hint.value > HINT else []
    return max(depths[-1] + doubts, key=lambda depth: depth.value)


def _main_axes(points: np.ndarray, count: int) -> np.ndarray:
    """The directions in which the points vary most, by a few rounds of power iteration."""
    centred = points - points.mean(axis=0, dtype=np.float64)
    axes = np.random.default_rng(0).standard_normal((points.shape[1], count))
    for _ in range(20):
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    return axes.T


def _flatten(
    points: np.ndarray,
    neighbours: Neighbours,
    first: np.ndarray,
    second: np.ndarray,
    random: np.random.Generator,
) -> np.ndarray:
    """Keep the few directions that matter to the groups: noise in many others hides a valley."""
    members = first | second
    rest = points - points[members].mean(axis=0, dtype=np.float64)
    axes = _main_axes(points[members], AXES)
    main = rest @ axes.T
    rest -= main @ axes

    # The main axes can miss what tells the groups apart, so add the line between their
    # centroids. Any two sets of rows look apart along a line fitted to them, so each row is
    # placed on a line fitted without it.
    folds = np.empty(len(points), dtype=int)
    for rows in (first, second, ~members):
        folds[rows] = random.permutation(rows.sum()) % FOLDS
    along = np.zeros(len(points))
    for fold in range(FOLDS):
        held = folds == fold
        line = rest[first & ~held].mean(axis=0) - rest[second & ~held].mean(axis=0)
        along[held] = rest[held] @ line / (np.linalg.norm(line) or 1)

    # Other clusters would fall into the valley when flattened. Lift each row by however much
    # further its neighbourhood lies from these directions than those of the groups' own rows.
    nearby = neighbours.indices[:, :LINKS].T
    around = sum(rest[rows] for rows in nearby) / len(nearby)
    away = np.einsum("ij,ij->i", around, around) - along[nearby].mean(axis=0) ** 2
    lift = np.sqrt(np.maximum(away - np.quantile(away[members], 0.95), 0))
    return np.column_stack([main, along, lift])
