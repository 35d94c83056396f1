"""A line-up: the data's picture hidden among pictures of noise with the same covariance."""

from dataclasses import replace

import numpy as np

from tsne_core import datasets, runner
from tsne_core.datasets import Dataset
from tsne_core.settings import Settings
from tsne_core.views import colours, panels
from tsne_core.views.board import Board, Exhibit, Panel
from tsne_core.views.controls import Choice

LETTERS = "abcdefgh"
PICK = Choice(
    "pick",
    "Which picture shows the data?",
    {"none": "Choose…", **{letter: letter.upper() for letter in LETTERS}, "skip": "I cannot tell"},
    default="none",
)
# Every picture is a fit, so each has to stay small.
MOST_ROWS = 1000
MOST_PERPLEXITY = 100


def lineup(dataset: Dataset, perplexity: float = 30, pick: str = "none") -> Exhibit:
    """The pictures, all alike until `pick` is one of the other options of PICK."""
    pictures, place = suspects(dataset, perplexity)
    others = f"{len(LETTERS) - 1} show Gaussian noise with the same covariance"
    rows = len(pictures[0].points)
    what = "the data" if rows == len(dataset) else f"{rows:,} random rows of the data"
    caption = f"One picture shows {what}. The other {others}: the same outline, but no groups."
    if pick != "none":
        pictures = [
            replace(each, title=f"{each.title}: the data", colouring=colours.plain(rows))
            if index == place
            else replace(each, title=f"{each.title}: noise")
            for index, each in enumerate(pictures)
        ]
        caption = f"The data is **{LETTERS[place].upper()}**. {_verdict(pick, LETTERS[place])}"
    return Exhibit(Board(pictures, columns=4, height=210), caption)


def _verdict(pick: str, answer: str) -> str:
    if pick == answer:
        return (
            f"You found it. Luck alone does that one time in {len(LETTERS)}, so this is some "
            "evidence that the data is more than one Gaussian cloud."
        )
    start = "" if pick == "skip" else f"You picked {pick.upper()}, which is noise. "
    return f"{start}What you cannot tell from noise is no evidence of groups."


@runner.cached
def suspects(dataset: Dataset, perplexity: float) -> tuple[list[Panel], int]:
    """The unmarked pictures, and the place of the data's among them."""
    runner.stage("Drawing the line-up…")
    sample = _small_sample(dataset)
    settings = Settings(perplexity=min(perplexity, MOST_PERPLEXITY, len(sample) - 1))
    # The place follows from the content, so it is the same on every visit but cannot be learnt.
    place = int(runner.key_of(sample, settings), 16) % len(LETTERS)
    arguments = [(sample, settings, index, index == place) for index in range(len(LETTERS))]
    return runner.gather(_suspect, arguments), place


def _suspect(sample: Dataset, settings: Settings, index: int, is_real: bool) -> Panel:
    data = sample if is_real else datasets.noise_like(sample, seed=index)
    picture = panels.panel(data, settings, LETTERS[index].upper())
    return replace(picture, colouring=colours.plain(len(data), colours.GREY))


def _small_sample(dataset: Dataset) -> Dataset:
    """At most MOST_ROWS rows, without their labels, in no more columns than there are rows."""
    # Shuffled even if all are kept: the order in which dots are painted must give nothing away.
    rows = np.random.default_rng(0).permutation(len(dataset))[:MOST_ROWS]
    points = dataset.points[rows].astype(np.float64)
    if points.shape[1] > len(points):
        # n points span at most n axes, so turning them onto those axes changes no distance.
        points -= points.mean(axis=0)
        squared_lengths, axes = np.linalg.eigh(points @ points.T)
        points = axes * np.sqrt(np.maximum(squared_lengths, 0))
    return replace(datasets.ungrouped(dataset.name, points), private_cache=dataset.private_cache)
