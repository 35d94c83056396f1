"""A cluster's drawn size says nothing of its spread."""

from dataclasses import replace

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.lessons import ratios
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import times
from tsne_core.settings import PCA, Settings
from tsne_core.tsne import affinities
from tsne_core.views import controls, panels
from tsne_core.views.board import Board, Circle, Exhibit
from tsne_core.views.controls import Values, settings_of
from tsne_core.views.labels import group_names

PERPLEXITIES = (5, 30, 100)


def scene(values: Values) -> Scene:
    data = datasets.sizes(values["spread"], values["data_seed"])
    shown = ratios.scene(ratios.SIZE, data, settings_of(values))
    return replace(shown, caption=f"{shown.caption} Each circle shows its cluster's radius.")


def rulers(spread: float) -> Exhibit:
    """The bandwidths σ that even out the two clusters, drawn to the data's own scale."""
    data, perplexity = datasets.sizes(spread), Settings.perplexity
    neighbours = runner.true_neighbours(data, affinities.neighbours_needed(perplexity, len(data)))
    bandwidths = affinities.conditional(neighbours.squared_distances, perplexity)[1]
    typical = np.array([np.median(bandwidths[data.labels == group]) for group in (0, 1)])
    base = panels.panel(data, PCA, "PCA, with a circle of one ruler round a few points")
    circles = [Circle(base.points[row], bandwidths[row]) for row in range(0, len(data), 100)]
    picture = replace(base, marks=[*circles, *group_names(data, base.points, above=True)])
    in_a, in_b = metrics.radii(data.points, data.labels) / typical
    caption = (
        f"A typical ruler (the bandwidth σ) is **{times(typical[1] / typical[0])}** as long in B "
        f"as in A. So A's radius is {in_a:.1f} rulers, and B's is {in_b:.1f}."
    )
    return Exhibit(Board([picture], height=300), caption)


def other_perplexities() -> Exhibit:
    data = datasets.sizes()
    pictures = ratios.at_perplexities(ratios.SIZE, data, PERPLEXITIES)
    drawn = [metrics.radius_ratio(each.points, data.labels) for each in pictures]
    caption = f"The widest that B is drawn is {times(max(drawn))} the width of A."
    return Exhibit(Board(pictures, height=240), caption)


def counts() -> Exhibit:
    """Equal spreads, unequal counts."""
    data = datasets.clusters(2, 100, gap=2.5, count_ratio=10)
    pictures = [panels.measured(data, each, ["size"]) for each in (PCA, Settings())]
    few, many = np.bincount(data.labels)
    drawn = metrics.radius_ratio(pictures[1].points, data.labels)
    caption = (
        f"These two clusters have the same spread, but A holds {few:,} points and B {many:,}. "
        f"t-SNE draws B **{times(drawn)}** as wide."
    )
    return Exhibit(Board(pictures, height=280), caption)


LESSON = Lesson(
    slug="sizes",
    part=COURSE,
    order=1,
    title="Sizes",
    question="In the data, how many times as wide is B as A?",
    setting="Two round clusters of 500 points each, in ten dimensions, flattened into a picture.",
    guesses=ratios.GUESSES,
    controls=(controls.spread(10), controls.perplexity(), controls.DATA_SEED, controls.METHOD),
    scene=scene,
    why="t-SNE gives every point its own ruler, stretched until the point has the same number of "
    "neighbours as any other. In a cluster ten times as wide, the rulers are ten times as long. "
    "Measured in those rulers the two clusters are alike, and that is all the picture is told.",
    takeaway="Do not read a cluster's spread from its drawn size. Measure it in the data.",
    limit="Points have to share neighbours for their spreads to be compared. With a perplexity "
    "beyond the size of a cluster, a little of the difference returns.",
    playground=lambda values: {"dataset": "sizes", **values},
)
