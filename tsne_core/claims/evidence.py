"""A ratio measured in the data, and how sure we are of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

BLOCKS = 40

# Takes some sets of points, and gives the two lengths that are to be compared.
Lengths = Callable[..., tuple[float, float]]


@dataclass(frozen=True)
class Evidence:
    """A ratio and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> "Evidence":
        return cls(value, value, value)


def ratio(top: float, bottom: float) -> float:
    if bottom == 0:
        return np.inf if top else 1.0
    return top / bottom


def jackknife(lengths: Lengths, *groups: np.ndarray) -> Evidence:
    """Compare `lengths(*groups)`, and see how they move as each block of rows is left out."""
    whole = lengths(*groups)
    value = ratio(*whole)
    # A group of one row is taken as it is: leaving that row out would leave nothing.
    sizes = [len(group) for group in groups if len(group) > 1]
    if not sizes or not 0 < value < np.inf:
        return Evidence.exactly(value)

    random = np.random.default_rng(0)
    blocks = [(random.permutation(len(g)) + random.integers(BLOCKS)) % BLOCKS for g in groups]

    def without(block: int) -> tuple[float, float]:
        pairs = zip(groups, blocks, strict=True)
        return lengths(*(rows[own != block] if len(rows) > 1 else rows for rows, own in pairs))

    # How much each squared length changes, as a share of itself: (BLOCKS, 2).
    changes = (np.array([without(block) for block in range(BLOCKS)]) / whole) ** 2 - 1
    errors = stdtrit(min(BLOCKS, *sizes) - 1, 0.975) * np.sqrt(BLOCKS - 1)

    def interval(scales: np.ndarray) -> np.ndarray:
        """The interval of the ratio, if the squared lengths are really `scales` times as large."""
        reach = errors * np.std(changes / scales @ [0.5, -0.5])
        with np.errstate(over="ignore"):
            return value * np.sqrt(scales[0] / scales[1]) * np.exp([-reach, reach])

    # In many dimensions, chance alone pushes centroids apart. The interval reaches far enough to
    # cover the ratio without that bias, which may account for the whole of a gap.
    low, high = interval(np.ones(2))
    top, bottom = unbiased = np.maximum(1 - (BLOCKS - 1) * changes.mean(axis=0), 1e-9)
    if top <= bottom:
        low = min(low, interval(unbiased)[0])
    if top >= bottom:
        high = max(high, interval(unbiased)[1])
    return Evidence(value, float(low), float(high))
