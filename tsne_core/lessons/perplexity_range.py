"""The same data at every perplexity, and why the lowest KL cannot choose among them."""

from dataclasses import replace

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.embedding import Run
from tsne_core.lessons.perplexity_gaussians import COUNT, data
from tsne_core.settings import Settings
from tsne_core.views import charts, panels
from tsne_core.views.board import Board, Exhibit
from tsne_core.views.colours import BLUE, ORANGE

RANGE = (2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 160, 200, 230)


def _runs(dataset: Dataset) -> list[Run]:
    return runner.gather(runner.fit, [(dataset, Settings(perplexity=each)) for each in RANGE])


def whole_range() -> Exhibit:
    dataset, home = data(), RANGE.index(30)
    frames = np.array([metrics.aligned(run.points, dataset.points) for run in _runs(dataset)])
    picture = panels.panel(dataset, Settings(perplexity=RANGE[home]))
    picture = replace(picture, points=frames[home], frames=frames, marks=())
    labels = [f"perplexity {each}" for each in RANGE]
    caption = (
        "Blue is the dense cluster, orange the sparse one. Each stop is a separate run, turned to "
        "match the data. The motion between stops is only a blend."
    )
    return Exhibit(Board([picture], frame_labels=labels, first_frame=home), caption)


def scores() -> tuple[list[float], list[float]]:
    """The final KL and the share of neighbours kept, at each perplexity of the range."""
    digits = datasets.first_digits(2 * COUNT)  # flat data can be drawn well at any perplexity
    runs = _runs(digits)
    kept = [float(runner.kept_neighbours(digits, run.points).mean()) for run in runs]
    return [run.kl or 0.0 for run in runs], kept


def lowest_kl() -> Exhibit:
    kl, kept = scores()
    lowest, best = int(np.argmin(kl)), int(np.argmax(kept))
    across = charts.axis("Perplexity", log=True, ticks=(2, 5, 10, 30, 100, 230))
    plots = [
        charts.chart(
            title,
            f"{title} against perplexity",
            [charts.line(title, RANGE, heights, colour)],
            across,
            charts.axis("", rangemode="tozero", tickformat=style),
        )
        for title, heights, colour, style in (
            ("Final KL", kl, ORANGE, ".1f"),
            ("Nearest 10 neighbours kept", kept, BLUE, ".0%"),
        )
    ]
    caption = (
        f"On {2 * COUNT} handwritten digits, the KL is lowest at perplexity **{RANGE[lowest]}**, "
        "where the picture keeps "
        f"{kept[lowest]:.0%} of neighbours. The most are kept at **{RANGE[best]}**: "
        f"{kept[best]:.0%}."
    )
    return Exhibit(Board(plots, height=260), caption)
