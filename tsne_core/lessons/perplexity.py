"""How distances become probabilities, and what the perplexity does to them."""

from dataclasses import replace

import numpy as np

from tsne_core import runner
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene
from tsne_core.lessons.perplexity_gaussians import COUNT, data, gaussians, perplexity_at, tries
from tsne_core.names import times
from tsne_core.settings import Settings
from tsne_core.views import charts, colours, controls, panels
from tsne_core.views.board import Board, Circle, Exhibit, Panel
from tsne_core.views.colours import BLUE, GREY, ORANGE, PURPLE
from tsne_core.views.controls import Slider, Values
from tsne_core.views.labels import group_names


def _middle_first(group: int) -> list[int]:
    """The rows of one cluster, from its middle to its rim."""
    dataset = data()
    rows = np.flatnonzero(dataset.labels == group)
    offsets = dataset.points[rows] - dataset.points[rows].mean(axis=0)
    return rows[np.linalg.norm(offsets, axis=1).argsort()].tolist()


def pair(values: Values) -> list[int]:
    """The rows of the dense point and of the sparse one: the chosen point and its partner."""
    other_group = 1 - data().labels[values["point"]]
    return sorted([values["point"], _middle_first(other_group)[values["partner"]]])


def picked(values: Values, row: int) -> Values:
    """A click moves the point of the cluster that was clicked, and leaves the other as it is."""
    other_group = 1 - data().labels[row]
    return {"point": row, "partner": _middle_first(other_group).index(pair(values)[other_group])}


def scene(values: Values) -> Scene:
    dataset, perplexity, rows = data(), values["perplexity"], pair(values)
    found = gaussians(perplexity)
    dense, sparse = found.sigma[rows]
    shares = found.shares_by_row()[rows]
    weight = (shares / shares.max(axis=1, keepdims=True)).max(axis=0)
    weight[rows] = 1

    key = runner.key_of(dataset, values)
    truth = Panel("The data", dataset.points, colours.natural(dataset), "truth", key)
    names = group_names(dataset, dataset.points, above=True)
    rings = [Circle(dataset.points[row], 0.45) for row in rows]
    reaches = [Circle(dataset.points[row], 2 * found.sigma[row]) for row in rows]
    drawn = panels.panel(dataset, Settings(perplexity=perplexity))
    drawn = replace(drawn, marks=group_names(dataset, drawn.points, above=True))
    colouring = colours.by_value(weight, ("no weight", "most weight"), (0, 1))
    revealed = [
        replace(truth, colouring=colouring, marks=[*reaches, *names]),
        replace(drawn, colouring=colouring),
    ]
    ratio = sparse / dense
    return Scene(
        puzzle=Board([replace(truth, marks=[*rings, *names]), drawn], height=440),
        board=Board(revealed, height=390),
        answer="sparse" if ratio > 1.25 else "dense" if ratio < 0.8 else "same",
        figures=[("Dense point’s σ", f"{dense:.2f}"), ("Sparse point’s σ", f"{sparse:.2f}")],
        caption=f"To reach a perplexity of {perplexity:g}, the sparse point’s Gaussian is "
        f"**{times(ratio)}** as wide as the dense point’s. Each circle has a radius of 2σ. "
        "**Click any point** to see its own.",
    )


def _named(rows: list[int]) -> list[tuple[str, int, str]]:
    return list(zip(("dense point", "sparse point"), rows, (BLUE, ORANGE), strict=True))


def probabilities(perplexity: float, rows: list[int]) -> Exhibit:
    found = gaussians(perplexity)
    traces = [
        charts.dots(name, np.sqrt(found.squared_distances[row]), found.shares[row], colour, size=7)
        for name, row, colour in _named(rows)
    ]
    chart = charts.chart(
        "p(j|i), a dot for each neighbour j",
        "Each neighbour's probability against its distance, for both points",
        traces,
        charts.axis("Distance in the data", rangemode="tozero"),
        charts.axis("p(j|i)", tickformat=".0%", rangemode="tozero"),
    )
    dense, sparse = found.shares[rows, : round(perplexity)].sum(axis=1)
    caption = (
        f"The dense point gives {dense:.0%} of its weight to its nearest {round(perplexity)} "
        f"neighbours, and the sparse point {sparse:.0%}."
    )
    return Exhibit(Board([chart], height=280), caption)


def search(perplexity: float, rows: list[int]) -> Exhibit:
    found = gaussians(perplexity)
    ends = found.sigma[rows]
    sigmas = np.geomspace(ends.min() / 5, ends.max() * 5, 80)
    traces = [charts.line("target", sigmas[[0, -1]], [perplexity] * 2, GREY, "dot")]
    counts = []
    for name, row, colour in _named(rows):
        squared = found.squared_distances[row]
        tried, reached = tries(squared, perplexity)
        counts.append(len(tried))
        traces.append(charts.line(name, sigmas, perplexity_at(squared, sigmas), colour))
        traces.append(charts.dots("try", tried, reached, colour, size=12) | {"showlegend": False})
    chart = charts.chart(
        "The search for σ, a dot for each try",
        "Perplexity rising with the width of the Gaussian, for both points",
        traces,
        charts.axis("σ", log=True, ticks=(0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)),
        charts.axis("Perplexity", rangemode="tozero"),
    )
    caption = (
        f"The search ends at try {counts[0]} for the dense point, and at try {counts[1]} for the "
        f"sparse one. The curves level off at {found.shares.shape[1]}, the number of neighbours "
        "that the engine looks at."
    )
    return Exhibit(Board([chart], height=280), caption)


def symmetry(perplexity: float, point: int) -> Exhibit:
    found = gaussians(perplexity)
    square, others = found.shares_by_row(), found.neighbours[point, :30]
    given, returned = square[point, others], square[others, point]
    ranks = np.arange(1, len(others) + 1)
    traces = [
        charts.bars("p(j|i)", ranks, given, PURPLE),
        charts.bars("p(i|j)", ranks, returned, GREY),
        charts.dots("their mean", ranks, (given + returned) / 2, ORANGE, size=7),
    ]
    chart = charts.chart(
        f"Point {point} and its nearest neighbours",
        "What the point gives each neighbour, what it gets back, and the mean of the two",
        traces,
        charts.axis("Neighbour j, nearest first"),
        charts.axis("Probability", tickformat=".0%"),
    )
    caption = (
        f"Point {point} hands out a weight of 1 in all, and gets back "
        f"**{square[:, point].sum():.2f}**. Try a point on the rim of a cluster."
    )
    return Exhibit(Board([chart], height=280), caption)


LESSON = Lesson(
    slug="perplexity",
    part=INSIDE,
    order=1,
    title="Perplexity",
    question="Which point looks further for its neighbours?",
    setting="t-SNE lays a Gaussian over each point to weigh its neighbours. One ringed point is "
    "in the dense cluster and one in the sparse. Both use the same perplexity.",
    guesses={"dense": "The dense point", "same": "Both about as far", "sparse": "The sparse point"},
    controls=(
        controls.perplexity(),
        Slider("point", "Point", range(2 * COUNT), whole=True, default=0),
        Slider(
            "partner",
            "Point in the other cluster",
            range(COUNT),
            whole=True,
            default=0,
            help="Counted from that cluster’s middle, which is 0, out to its rim.",
            more=True,
        ),
    ),
    scene=scene,
    why="The perplexity sets a number of neighbours, not a distance. Each point widens its "
    "Gaussian until about that many share its weight, so where points are scarce it reaches "
    "further. Only the weights go on to the picture. The widths are thrown away.",
    takeaway="Perplexity is the size of the neighbourhood that you ask about, so look at several.",
    limit="A point with more exact duplicates than the perplexity cannot reach it at any width. "
    "And this data is flat so that it can be drawn: in many dimensions, near and far neighbours "
    "differ much less in distance.",
    picks=picked,
)
