"""What the lessons on sizes and on gaps share: a known ratio, and the ratio that is drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import Scene
from tsne_core.names import times
from tsne_core.settings import PCA, Settings
from tsne_core.views import charts, panels
from tsne_core.views.board import Board, Exhibit, Panel
from tsne_core.views.colours import PCA_COLOUR, TRUTH_COLOUR, TSNE_COLOUR

GUESSES = {"same": "Less than twice", "few": "2 to 5 times", "many": "More than 5 times"}
RATIOS = (1, 2, 3, 5, 10, 20, 30)
RUNS = ((0, "pca"), (1, "random"), (2, "random"))  # a seed for data and start alike, and the start


@dataclass(frozen=True)
class Ratio:
    name: str  # as in `panels.measured`
    make: Callable[[float, int], Dataset]  # from the ratio and the data seed
    measure: metrics.Measure
    subject: str  # these two make a sentence round the ratio
    comparison: str


SIZE = Ratio("size", datasets.sizes, metrics.radius_ratio, "B", "as wide as A")
GAP = Ratio("gap", datasets.gaps, metrics.gap_ratio, "the gap B–C", "as long as A–B")


def scene(ratio: Ratio, data: Dataset, settings: Settings) -> Scene:
    pca, picture = (panels.measured(data, each, [ratio.name]) for each in (PCA, settings))
    true, by_pca, drawn = (
        ratio.measure(points, data.labels) for points in (data.points, pca.points, picture.points)
    )
    shown = round(true, 1)  # the answer has to agree with the number beside it
    return Scene(
        puzzle=Board([panels.panel(data, settings)], height=440),
        board=Board([pca, picture], height=400),
        answer="same" if shown < 2 else "few" if shown <= 5 else "many",
        figures=[("True", times(true)), ("Drawn", times(drawn))],
        caption=f"In the data, {ratio.subject} is {times(true)} {ratio.comparison}. PCA draws "
        f"that as {times(by_pca)}, and {picture.title} as **{times(drawn)}**.",
    )


def at_perplexities(ratio: Ratio, data: Dataset, perplexities: Sequence[float]) -> list[Panel]:
    arguments = [(data, Settings(perplexity=each), [ratio.name]) for each in perplexities]
    pictures = runner.gather(panels.measured, arguments)
    return [
        replace(picture, title=f"t-SNE, perplexity {perplexity}")
        for picture, perplexity in zip(pictures, perplexities, strict=True)
    ]


def drawn_ratio(ratio: Ratio, asked: float, settings: Settings) -> float:
    data = ratio.make(asked, settings.seed)
    return ratio.measure(runner.fit(data, settings).points, data.labels)


def over_runs(ratio: Ratio, cases: Sequence[tuple[float, float]]) -> np.ndarray:
    """The drawn ratio: a row for each (true ratio, perplexity), and a column for each of RUNS."""
    arguments = [
        (ratio, asked, Settings(perplexity=perplexity, seed=seed, init=init))
        for asked, perplexity in cases
        for seed, init in RUNS
    ]
    return np.reshape(runner.gather(drawn_ratio, arguments), (len(cases), len(RUNS)))


def tsne_traces(x: Sequence[float], drawn: np.ndarray) -> list[charts.Trace]:
    """The median of each row of `over_runs`, on a band from its least to its greatest."""
    return [
        charts.band(x, drawn.min(axis=1).tolist(), drawn.max(axis=1).tolist(), TSNE_COLOUR),
        charts.line("t-SNE", x, np.median(drawn, axis=1), TSNE_COLOUR),
    ]


def response(ratio: Ratio) -> Exhibit:
    """The drawn ratio against the true one."""
    perplexity = Settings.perplexity
    drawn = over_runs(ratio, [(asked, perplexity) for asked in RATIOS])
    by_pca = [drawn_ratio(ratio, asked, PCA) for asked in RATIOS]
    traces = [
        charts.line("PCA", RATIOS, by_pca, PCA_COLOUR),
        charts.line("A true picture", RATIOS, RATIOS, TRUTH_COLOUR, "dot"),
        *tsne_traces(RATIOS, drawn),
    ]
    x, y = (
        charts.axis(f"{side} {ratio.name} ratio", log=True, ticks=RATIOS, ticksuffix="×")
        for side in ("True", "Drawn")
    )
    caption = (
        f"While the true ratio grows from {RATIOS[0]}× to {RATIOS[-1]}×, t-SNE's stays between "
        f"**{drawn.min():.2f}×** and **{drawn.max():.2f}×**. PCA's reaches {times(by_pca[-1])}."
    )
    title = f"Perplexity {perplexity:g}; the band spans {len(RUNS)} samples and starts"
    chart = charts.chart(title, "The drawn ratio against the true one", traces, x, y)
    return Exhibit(Board([chart], height=320), caption)
