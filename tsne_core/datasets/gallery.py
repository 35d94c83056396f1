"""The 18 shapes of "How to Use t-SNE Effectively", made anew from their descriptions."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

from tsne_core.datasets.dataset import Dataset, grouped, ungrouped

GALLERY_CREDIT = (
    "shapes after “How to Use t-SNE Effectively” by Wattenberg, Viégas and Johnson (Distill, 2016)"
)
Groups = list[np.ndarray]


@dataclass(frozen=True)
class Shape:
    label: str
    description: str
    draw: Callable[[int, int, Generator], Groups]  # from the count, the dimension and a generator
    count: int = 300
    dimension: int | None = None  # None if the shape leaves no choice
    ordered: bool = False
    is_random: bool = True


def _angles(count: int) -> np.ndarray:
    return np.linspace(0, 2 * np.pi, count, endpoint=False)


def _circle(angles: np.ndarray) -> np.ndarray:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _clouds(*spreads_and_positions: tuple[float, float]) -> Callable[[int, int, Generator], Groups]:
    def draw(count: int, dimension: int, random: Generator) -> Groups:
        size = (count // len(spreads_and_positions), dimension)
        first_axis = np.eye(1, dimension)
        return [
            spread * random.standard_normal(size) + position * first_axis
            for spread, position in spreads_and_positions
        ]

    return draw


def _rings(offset: float) -> Callable[[int, int, Generator], Groups]:
    def draw(count: int, dimension: int, random: Generator) -> Groups:
        x, y = _circle(_angles(count // 2)).T
        flat = np.zeros_like(x)
        return [np.column_stack([x, y, flat]), np.column_stack([offset + x, flat, y])]

    return draw


def _grid(count: int, dimension: int, random: Generator) -> Groups:
    side = isqrt(count)
    return [np.indices((side, side), dtype=float).reshape(2, -1).T]


def _long_lines(count: int, dimension: int, random: Generator) -> Groups:
    length = count // 2
    diagonal = np.arange(length)[:, None] * np.ones(2)
    shifts = (np.zeros(2), np.array([length, -length]) / 5)
    return [
        diagonal + shift + 0.03 * length * random.standard_normal((length, 2)) for shift in shifts
    ]


def _even_circle(count: int, dimension: int, random: Generator) -> Groups:
    return [_circle(_angles(count))]


def _random_circle(count: int, dimension: int, random: Generator) -> Groups:
    return [_circle(np.sort(random.uniform(0, 2 * np.pi, count)))]


def _ellipsoid(count: int, dimension: int, random: Generator) -> Groups:
    return [random.standard_normal((count, dimension)) / np.arange(1, dimension + 1)]


def _cube(count: int, dimension: int, random: Generator) -> Groups:
    return [random.random((count, dimension))]


def _trefoil(count: int, dimension: int, random: Generator) -> Groups:
    t = _angles(count)
    x, y = np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t)
    return [np.column_stack([x, y, -np.sin(3 * t)])]


def _orthogonal_steps(count: int, dimension: int, random: Generator) -> Groups:
    return [np.tri(count, k=-1)]


def _random_walk(count: int, dimension: int, random: Generator) -> Groups:
    return [random.standard_normal((count, dimension)).cumsum(axis=0)]


def _random_jump(count: int, dimension: int, random: Generator) -> Groups:
    (walk,) = _random_walk(count, dimension, random)
    return [walk + np.sqrt(dimension) * random.standard_normal(walk.shape)]


def _equally_spaced(count: int, dimension: int, random: Generator) -> Groups:
    return [np.diag(1 + 0.5 * random.standard_normal(count))]


SHAPES = {
    "grid": Shape(
        "Grid", "A square lattice, equally dense everywhere.", _grid, 400, is_random=False
    ),
    "two-clusters": Shape(
        "Two clusters", "Two equal clusters.", _clouds((1, 0), (1, 10)), dimension=2
    ),
    "three-clusters": Shape(
        "Three clusters",
        "Three equal clusters, with one gap four times as long as the other.",
        _clouds((1, 0), (1, 10), (1, 50)),
        dimension=2,
    ),
    "different-sizes": Shape(
        "Different sizes",
        "Two clusters, one of them five times as wide as the other.",
        _clouds((1, 0), (1 / 5, 20)),
        dimension=2,
    ),
    "long-lines": Shape("Long lines", "Two long, straight, parallel bands.", _long_lines),
    "nested": Shape(
        "Cluster in a cluster",
        "A tight cluster in the middle of one that is 50 times as wide.",
        _clouds((1, 0), (50, 0)),
        dimension=50,
    ),
    "even-circle": Shape(
        "Even circle",
        "Evenly spaced points on a circle.",
        _even_circle,
        ordered=True,
        is_random=False,
    ),
    "random-circle": Shape(
        "Random circle", "Points at random places on a circle.", _random_circle, ordered=True
    ),
    "cloud": Shape("Gaussian cloud", "One round cloud.", _clouds((1, 0)), dimension=100),
    "ellipsoid": Shape(
        "Ellipsoid", "One cloud, each axis shorter than the one before.", _ellipsoid, dimension=50
    ),
    "cube": Shape("Uniform cube", "Points spread evenly through a cube.", _cube, dimension=3),
    "trefoil": Shape(
        "Trefoil knot", "One closed, knotted loop.", _trefoil, ordered=True, is_random=False
    ),
    "linked-rings": Shape(
        "Linked rings", "Two rings that pass through each other.", _rings(1), is_random=False
    ),
    "unlinked-rings": Shape(
        "Unlinked rings", "Two rings, side by side.", _rings(3), is_random=False
    ),
    "steps": Shape(
        "Orthogonal steps",
        "A path whose every step is at right angles to all the others.",
        _orthogonal_steps,
        ordered=True,
        is_random=False,
    ),
    "walk": Shape(
        "Random walk", "A path of random steps.", _random_walk, dimension=100, ordered=True
    ),
    "jump": Shape(
        "Random jump",
        "A random walk, with each point thrown far off the path.",
        _random_jump,
        dimension=100,
        ordered=True,
    ),
    "equally-spaced": Shape(
        "Nearly equally spaced",
        "Each point on an axis of its own, so that all distances are similar.",
        _equally_spaced,
    ),
}


def shape(
    name: str, count: int | None = None, dimension: int | None = None, seed: int = 0
) -> Dataset:
    """The shape with this key of SHAPES: `count` points, or the most below it that fit evenly."""
    if name not in SHAPES:
        raise ValueError(f"There is no shape {name!r}. Choose from {', '.join(SHAPES)}.")
    chosen = SHAPES[name]
    random = np.random.default_rng(seed)
    groups = chosen.draw(count or chosen.count, dimension or chosen.dimension or 0, random)
    if len(groups) == 1:
        return ungrouped(chosen.label, groups[0], ordered=chosen.ordered)
    return grouped(chosen.label, dict(zip(ascii_uppercase, groups, strict=False)))
