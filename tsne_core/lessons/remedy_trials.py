"""The remedies, the trials that they face, and how a result is judged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from math import log
from typing import Any

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.names import times
from tsne_core.settings import Settings


@dataclass(frozen=True)
class Remedy:
    label: str
    changes: Mapping[str, Any]  # to the default settings
    against: str = "pca-start"  # the remedy that it is compared with


REMEDIES = {
    "random-start": Remedy("Random start", {"init": "random"}),
    "pca-start": Remedy("PCA start", {}, against="random-start"),
    "large-perplexity": Remedy("Perplexity 200", {"perplexity": 200}),
    "multi-scale": Remedy("Multi-scale (+ 200)", {"second_perplexity": 200}),
    "exaggeration": Remedy("Lasting exaggeration 4", {"lasting_exaggeration": 4}),
    "heavy-tails": Remedy("Heavy tails (a = 0.5)", {"tail": 0.5}),
    "pca": Remedy("PCA alone", {"method": "pca"}),
    "umap": Remedy("UMAP", {"method": "umap"}),
    "densmap": Remedy("densMAP", {"method": "densmap"}),
}


@dataclass(frozen=True)
class Trial:
    label: str
    measured: str  # completes "The figure is …"
    data: Callable[[int], Dataset]  # from a seed
    measure: Callable[[Dataset, np.ndarray], float]
    spell: Callable[[float], str]
    margin: float  # a smaller change is no change
    near_enough: float  # a shortfall that counts as repaired
    is_ratio: bool = False  # margins then apply to its logarithm
    perplexity: float = 30

    def shortfall(self, value: float, truth: float) -> float:
        return abs(log(value / truth) if self.is_ratio else value - truth)

    def verdict(self, value: float, before: float, truth: float) -> str:
        left = self.shortfall(value, truth)
        gain = self.shortfall(before, truth) - left
        if abs(gain) < self.margin:
            return "same"
        return "worse" if gain < 0 else "repairs" if left <= self.near_enough else "helps"


def _some_digits(seed: int) -> Dataset:
    digits = datasets.digits()
    rows = np.random.default_rng(seed).choice(len(digits), 500, replace=False)
    return replace(digits, points=digits.points[rows], labels=digits.labels[rows], images=None)


TRIALS = {
    "sizes": Trial(
        "Sizes",
        "the width of B over that of A",
        lambda seed: datasets.clusters(2, 250, spread=10, seed=seed),
        lambda data, points: metrics.radius_ratio(points, data.labels),
        times,
        margin=log(1.5),
        near_enough=log(1.25),
        is_ratio=True,
    ),
    "gaps": Trial(
        "Gaps",
        "the gap B–C over the gap A–B",
        lambda seed: datasets.clusters(3, 150, gap=10, seed=seed),
        lambda data, points: metrics.gap_ratio(points, data.labels),
        times,
        margin=log(1.5),
        near_enough=log(1.25),
        is_ratio=True,
    ),
    "trajectory": Trial(
        "Path: order",
        "how well the distances along a path keep their order, starting from perplexity 5",
        lambda seed: datasets.trajectory(seed=seed),
        lambda data, points: metrics.distance_rank(data.points[::4], points[::4]),
        "{:.2f}".format,
        margin=0.1,
        near_enough=0.05,
        perplexity=5,  # at 30 this path is drawn well, so there would be nothing to repair
    ),
    "tears": Trial(
        "Path: tears",
        "the number of tears in an unbroken path",
        lambda seed: datasets.trajectory(noise=0.05, seed=seed),
        lambda data, points: len(metrics.tears(points)),
        "{:.0f}".format,
        margin=3,
        near_enough=0,
    ),
    "digits": Trial(
        "Digits: kept",
        "the share of each digit’s nearest 10 neighbours that is kept",
        _some_digits,
        lambda data, points: float(runner.kept_neighbours(data, points).mean()),
        "{:.0%}".format,
        margin=0.03,
        near_enough=0.05,
    ),
    "layout": Trial(
        "Digits: layout",
        "how well the gaps between digits keep their order",
        _some_digits,
        lambda data, points: metrics.class_distance_rank(data.points, points, data.labels),
        "{:.2f}".format,
        margin=0.1,
        near_enough=0.05,
    ),
}


def settings_of(remedy: str, trial: str, seed: int) -> Settings:
    usual = Settings(perplexity=TRIALS[trial].perplexity, seed=seed)
    return replace(usual, **REMEDIES[remedy].changes)


@dataclass(frozen=True)
class Result:
    value: float
    before: float  # under the remedy that this one is compared with
    truth: float
    verdict: str


@runner.cached
def figure(remedy: str, trial: str, seed: int) -> float:
    """The trial's measure on the picture that this remedy gives."""
    data = TRIALS[trial].data(seed)
    return TRIALS[trial].measure(data, runner.fit(data, settings_of(remedy, trial, seed)).points)


@runner.cached
def true_figure(trial: str, seed: int) -> float:
    data = TRIALS[trial].data(seed)
    return TRIALS[trial].measure(data, data.points)


def result(remedy: str, trial: str, seed: int) -> Result:
    both = [(each, trial, seed) for each in (remedy, REMEDIES[remedy].against)]
    value, before = runner.gather(figure, both)
    truth = true_figure(trial, seed)
    return Result(value, before, truth, TRIALS[trial].verdict(value, before, truth))
