"""A ratio measured in the data, and how sure we are of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

BLOCKS = 40


@dataclass(frozen=True)
class Evidence:
    """A ratio and its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def exactly(cls, value: float) -> "Evidence":
        return cls(value, value, value)


def jackknife(ratio: Callable[..., float], *groups: np.ndarray) -> Evidence:
    """Measure `ratio(*groups)`, and see how it moves as each block of rows is left out."""
    value = ratio(*groups)
    # A group of one row is taken as it is: leaving that row out would leave nothing.
    sizes = [len(group) for group in groups if len(group) > 1]
    if not sizes or not 0 < value < np.inf:
        return Evidence.exactly(value)

    random = np.random.default_rng(0)
    blocks = [(random.permutation(len(g)) + random.integers(BLOCKS)) % BLOCKS for g in groups]

    def without(block: int) -> float:
        pairs = zip(groups, blocks, strict=True)
        return ratio(*(rows[own != block] if len(rows) > 1 else rows for rows, own in pairs))

    repeats = np.array([without(block) for block in range(BLOCKS)])
    if not np.all((repeats > 0) & (repeats < np.inf)):
        return Evidence(value, 0.0, np.inf)  # the whole ratio rests on a row or two
    shifts = np.log(repeats / value)
    reach = stdtrit(min(BLOCKS, *sizes) - 1, 0.975) * np.sqrt((BLOCKS - 1) * shifts.var())
    # In many dimensions chance alone pushes centroids apart. The interval covers the ratio both
    # with and without that bias.
    correction = -(BLOCKS - 1) * shifts.mean()
    low, high = value * np.exp([min(correction, 0) - reach, max(correction, 0) + reach])
    return Evidence(value, float(low), float(high))
