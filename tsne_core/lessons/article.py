"""The article's table, computed afresh and set beside what was published."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

import numpy as np

from tsne_core import clustering, datasets, metrics, runner
from tsne_core.lessons import ratios, seeds
from tsne_core.names import span
from tsne_core.settings import PCA, Settings
from tsne_core.views import panels
from tsne_core.views.board import Board, Exhibit, Table

TITLE = "Episode 56 of “Machine Learning, Taught Through What Breaks”"
URL = "https://jongha-jeon-dev.github.io/standarderror/lectures/"
PERPLEXITIES = (5, 30, 100)


@dataclass(frozen=True)
class Figure:
    key: str
    quantity: str
    published: str
    accepted: tuple[float, float] | None  # None for a figure that is only reported
    digits: int = 2


def _near(value: float, margin: float = 0.01) -> tuple[float, float]:
    return round(value - margin, 3), round(value + margin, 3)


# A figure that needs no t-SNE has to match scikit-learn 1.9.1's closely. The other ranges leave
# room for what differs between correct implementations and between starts.
FIGURES = (
    Figure("size-data", "Radius ratio: data", "10.06", _near(10.06)),
    Figure("size-pca", "Radius ratio: PCA", "10.7", _near(10.71)),
    *(
        Figure(f"size-{each}", f"Radius ratio: t-SNE, perplexity {each}", "0.99–1.01", (0.9, 1.1))
        for each in PERPLEXITIES
    ),
    Figure("gap-data", "Gap ratio: data", "9.84", _near(9.84)),
    Figure("gap-pca", "Gap ratio: PCA", "9.8", _near(9.85)),
    Figure("gap-5", "Gap ratio: t-SNE, perplexity 5", "0.98", (0.85, 1.15)),
    Figure("gap-30", "Gap ratio: t-SNE, perplexity 30", "1.06", (0.9, 1.25)),
    Figure("gap-100", "Gap ratio: t-SNE, perplexity 100", "1.45", (1.15, 1.8)),
    Figure("kept-pca", "Neighbours kept: PCA", "0.118", _near(0.118), 3),
    Figure("kept-random-start", "Neighbours kept: random start", "0.583–0.588", (0.575, 0.6), 3),
    Figure("kept-pca-start", "Neighbours kept: PCA start", "0.585", (0.575, 0.6), 3),
    Figure("rank-pca", "Class-distance rank: PCA", "0.815", _near(0.815), 3),
    Figure("rank-random-start", "Class-distance rank: random start", "0.65–0.75", (0.45, 0.82)),
    Figure("rank-median", "Class-distance rank: random start, median", "", (-inf, 0.81)),
    Figure("rank-pca-start", "Class-distance rank: PCA start", "0.817", (0.78, 0.85), 3),
    Figure("agreement-least", "Seed agreement: random start, least", "0.50", (-inf, 0.8)),
    Figure("agreement-most", "Seed agreement: random start, greatest", "0.97", None),
    Figure("agreement-pca-start", "Seed agreement: PCA start", "1.00", (0.99, inf)),
    Figure("hdbscan-picture-ari", "HDBSCAN on the picture: ARI", "0.79–0.84", (0.76, 0.88)),
    Figure("hdbscan-picture-clusters", "HDBSCAN on the picture: clusters", "10–11", None, 0),
    Figure("hdbscan-pixels-ari", "HDBSCAN on the pixels: ARI", "0.17", _near(0.172), 3),
    Figure("hdbscan-pixels-noise", "HDBSCAN on the pixels: noise share", "0.54", _near(0.545), 3),
    Figure("kmeans-pixels-ari", "k-means on the pixels: ARI", "0.67", _near(0.666, 0.02), 3),
)
Computed = dict[str, list[float]]  # by the figure's key: one value for each run, or pair of runs


@dataclass(frozen=True)
class Result:
    figure: Figure
    computed: Sequence[float]

    @property
    def in_range(self) -> bool | None:
        if self.figure.accepted is None:
            return None
        low, high = self.figure.accepted
        return all(low <= value <= high for value in self.computed)


def reproduce(method: str = "tsne") -> list[Result]:
    runner.stage("Sizes and gaps…", 0, 0.2)
    computed = _ratios(method)
    computed |= _digits(method)
    runner.stage("Clustering the pixels…", 0.95, 1)
    computed |= _pixels()
    return [Result(figure, computed[figure.key]) for figure in FIGURES]


def _ratios(method: str) -> Computed:
    computed, runs = {}, {}
    for ratio in (ratios.SIZE, ratios.GAP):
        data = ratio.make(10, 0)
        computed[f"{ratio.name}-data"] = [ratio.measure(data.points, data.labels)]
        runs[f"{ratio.name}-pca"] = (ratio, 10, PCA)
        runs |= {f"{ratio.name}-{p}": (ratio, 10, Settings(method, p)) for p in PERPLEXITIES}
    drawn = runner.gather(ratios.drawn_ratio, runs.values())
    return computed | {key: [value] for key, value in zip(runs, drawn, strict=True)}


def _digits(method: str) -> Computed:
    data = datasets.digits()
    pictures = {"pca": [runner.fit(data, PCA).points]}
    for init, first, last in (("random", 0.2, 0.6), ("pca", 0.6, 0.95)):
        runner.stage(f"{seeds.START_NAMES[init]}s on the digits…", first, last)
        runs = [(data, Settings(method, seed=seed, init=init)) for seed in seeds.SEEDS]
        pictures[f"{init}-start"] = [run.points for run in runner.gather(runner.fit, runs)]

    computed = {}
    for name, layouts in pictures.items():
        computed[f"kept-{name}"] = [float(runner.kept_neighbours(data, x).mean()) for x in layouts]
        computed[f"rank-{name}"] = [
            metrics.class_distance_rank(data.points, x, data.labels) for x in layouts
        ]
    random, repeated = (
        seeds.pairs_of(seeds.agreements(pictures[name], data.labels))
        for name in ("random-start", "pca-start")
    )
    found = [_hdbscan(x) for x in pictures["random-start"] + pictures["pca-start"]]
    return computed | {
        "rank-median": [float(np.median(computed["rank-random-start"]))],
        "agreement-least": [min(random)],
        "agreement-most": [max(random)],
        "agreement-pca-start": repeated,
        "hdbscan-picture-ari": [clustering.ari(data.labels, labels) for labels in found],
        "hdbscan-picture-clusters": [clustering.count(labels) for labels in found],
    }


def _pixels() -> Computed:
    data = datasets.digits()
    found, means = _hdbscan(data.points), clustering.kmeans(data.points, len(data.group_names))
    return {
        "hdbscan-pixels-ari": [clustering.ari(data.labels, found)],
        "hdbscan-pixels-noise": [clustering.noise_share(found)],
        "kmeans-pixels-ari": [clustering.ari(data.labels, means)],
    }


def _hdbscan(points: np.ndarray) -> np.ndarray:
    return clustering.hdbscan(points, clustering.ARTICLE_SMALLEST, allow_one=False)


def _range_text(low: float, high: float) -> str:
    if low == -inf:
        return f"at most {high:g}"
    return f"at least {low:g}" if high == inf else f"{low:g}–{high:g}"


def table(results: Sequence[Result]) -> Table:
    rows = [
        (
            each.figure.quantity,
            each.figure.published,
            span(each.computed, each.figure.digits, "–"),
            {True: "yes", False: "NO", None: "not judged"}[each.in_range],
            _range_text(*each.figure.accepted) if each.figure.accepted else "",
        )
        for each in results
    ]
    return Table(("Quantity", "Published", "Computed", "In range", "Accepted"), rows)


def summary(results: Sequence[Result]) -> str:
    verdicts = [each.in_range for each in results if each.in_range is not None]
    return f"{sum(verdicts)} of {len(verdicts)} figures are in range"


def pictures() -> Exhibit:
    """The article's three experiments."""
    digits = datasets.digits()
    picture = panels.panel(digits, Settings(), "Digits")
    kept = runner.kept_neighbours(digits, picture.points).mean()
    shown = [
        replace(panels.measured(datasets.sizes(), Settings(), ["size"]), title="Sizes"),
        replace(panels.measured(datasets.gaps(), Settings(), ["gap"]), title="Gaps"),
        replace(picture, headline=f"{kept:.0%} of neighbours kept"),
    ]
    return Exhibit(Board(shown, height=260))
