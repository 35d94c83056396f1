"""How often the claim checker is wrong, on simulated data whose truth is known.

Run with `python -m benchmarks.verdicts`. It exits non-zero if a bound is missed.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from tsne_core import embed
from tsne_core.audit import audit
from tsne_core.claims import MARGIN

CASES_PER_KIND = 60
HALVES = 60
MOST_WRONG, MOST_UNCLEAR, MOST_FOOLED = 0.05, 0.10, 0.05
RATIOS = (0.5, 1, 1, 1.1, 1.3, 1.5, 2, 4, 10)
SAYS_TRUE = {"holds": True, "data-only": True, "picture-only": False, "false": False}


@dataclass(frozen=True)
class Case:
    groups: list[np.ndarray]  # named A, B, C
    claim: str
    true: bool  # in the population that the rows are drawn from
    clear_cut: bool

    @classmethod
    def with_ratio(cls, groups: list[np.ndarray], claim: str, ratio: float) -> "Case":
        return cls(groups, claim, bool(ratio >= MARGIN), not 1 < ratio < 1.5)


class Draw:
    """The random choices of one case."""

    def __init__(self, seed: list[int]) -> None:
        self.random = np.random.default_rng(seed)
        self.dimension = self.random.choice([2, 5, 10, 50, 100])
        self.ratio = self.random.choice(RATIOS)
        self.heavy_tails = self.random.random() < 0.25

    def cloud(self, at: float = 0, spread: float = 1, count: int | None = None) -> np.ndarray:
        """Rows with variance spread² on each axis, centred `at` along the first."""
        shape = (count or self.random.choice([60, 120, 250]), self.dimension)
        if self.heavy_tails:
            points = self.random.laplace(scale=spread / np.sqrt(2), size=shape)
        else:
            points = self.random.normal(scale=spread, size=shape)
        points[:, 0] += at
        return points


def wider(draw: Draw) -> Case:
    groups = [draw.cloud(0, draw.ratio), draw.cloud(draw.random.choice([0, 10, 100]))]
    return Case.with_ratio(groups, "wider:A,B", draw.ratio)


def closer(draw: Draw) -> Case:
    gap = draw.random.choice([6, 12, 30])
    groups = [draw.cloud(), draw.cloud(gap), draw.cloud(-gap * draw.ratio)]
    return Case.with_ratio(groups, "closer:A,B,C", draw.ratio)


def larger(draw: Draw) -> Case:
    spread = draw.random.choice([0.2, 1, 5])
    groups = [draw.cloud(0, spread, round(50 * draw.ratio)), draw.cloud(40, 1, 50)]
    return Case.with_ratio(groups, "larger:A,B", draw.ratio)


def outlying(draw: Draw) -> Case:
    # A's mean squared distance from the centre of B is its offset² plus its own radius².
    radius, spread = np.sqrt(draw.dimension), min(draw.ratio, draw.random.choice([0.3, 1]))
    offset = radius * np.sqrt(draw.ratio**2 - spread**2)
    groups = [draw.cloud(offset, spread, draw.random.choice([30, 60])), draw.cloud(count=250)]
    return Case.with_ratio(groups, "outlying:A", draw.ratio)


def separate(draw: Draw) -> Case:
    draw.heavy_tails = False
    shape = draw.random.choice(["clouds", "rings", "line"], p=[0.8, 0.1, 0.1])
    if shape == "clouds":
        # Two equal Gaussians have no valley up to 2 deviations apart, and one of 1.5 at 3.
        gap, count = draw.random.choice([0, 1, 2, 3, 4, 6, 8, 12]), draw.random.choice([60, 200])
        groups = [draw.cloud(0, 1, count), draw.cloud(gap, 1, count)]
        return Case(groups, "separate:A,B", bool(gap > 2), not 2 < gap < 6)
    groups = [draw.cloud(0, 0.03, 200), draw.cloud(0, 0.03, 200)]
    for index, points in enumerate(groups):
        along = draw.random.random(len(points))
        if shape == "rings":  # one inside the other
            angle = 2 * np.pi * along
            points[:, :2] += (1 + index) * np.column_stack([np.cos(angle), np.sin(angle)])
        else:  # the two halves of one line
            points[:, 0] += 5 * (index + along)
    return Case(groups, "separate:A,B", bool(shape == "rings"), True)


KINDS: list[Callable[[Draw], Case]] = [wider, closer, larger, separate, outlying]


def verdict(case: Case) -> str:
    labels = np.repeat(list("ABC")[: len(case.groups)], [len(group) for group in case.groups])
    return audit(np.vstack(case.groups), case.claim, label=labels).findings[0].verdict


def tally(kind: Callable[[Draw], Case], seeds: Iterable[int]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for seed in seeds:
        case = kind(Draw([KINDS.index(kind), seed]))
        says = SAYS_TRUE.get(verdict(case))
        counts["cases"] += 1
        counts["wrong"] += says is not None and says != case.true
        counts["clear-cut"] += case.clear_cut
        counts["clear-cut but unclear"] += case.clear_cut and says is None
    return counts


def cut_along_the_picture(points: np.ndarray, seed: int) -> str:
    """The verdict on `separate` for the two halves that k-means finds in a picture."""
    from sklearn.cluster import KMeans

    picture = embed(points, seed=seed, init="random").points
    halves = KMeans(2, n_init=1, random_state=seed).fit_predict(picture)
    return audit(points, "separate:0,1", label=halves, picture=picture).findings[0].verdict


def halves(dimension: int, gap: float, seeds: Iterable[int]) -> Counter[str]:
    """Verdicts on one Gaussian (a gap of 0), or on two, cut along the picture."""
    verdicts: Counter[str] = Counter()
    for seed in seeds:
        points = np.random.default_rng([dimension, seed]).standard_normal((400, dimension))
        points[:200, 0] += gap
        verdicts[cut_along_the_picture(points, seed)] += 1
    return verdicts


def main() -> int:
    total: Counter[str] = Counter()
    for kind in KINDS:
        counts = tally(kind, range(CASES_PER_KIND))
        total.update(counts)
        print(f"{kind.__name__:10}{dict(counts)}", flush=True)
    wrong = total["wrong"] / total["cases"]
    unclear = total["clear-cut but unclear"] / total["clear-cut"]
    print(f"{'all':10}{dict(total)}: {wrong:.1%} wrong, {unclear:.1%} unclear")
    passed = wrong <= MOST_WRONG and unclear <= MOST_UNCLEAR
    for dimension in (2, 100):
        one, two = halves(dimension, 0, range(HALVES)), halves(dimension, 10, range(HALVES // 3))
        print(f"{dimension}-D: halves of one Gaussian {dict(one)}; two, 10 apart {dict(two)}")
        passed &= one["holds"] <= MOST_FOOLED * one.total()
        passed &= two["holds"] >= (1 - MOST_WRONG) * two.total()
    return int(not passed)


if __name__ == "__main__":
    sys.exit(main())
