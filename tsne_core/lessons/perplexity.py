"""How distances become probabilities, and what the perplexity does to them."""

from dataclasses import dataclass, replace

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.embedding import Run
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene
from tsne_core.names import times
from tsne_core.settings import Settings
from tsne_core.tsne import affinities
from tsne_core.views import charts, colours, controls, panels
from tsne_core.views.board import Board, Circle, Exhibit, Panel
from tsne_core.views.colours import BLUE, GREY, ORANGE, PURPLE
from tsne_core.views.controls import Slider, Values

COUNT = 120  # points in each cluster
RANGE = (2, 3, 5, 8, 12, 20, 30, 50, 80, 120, 160, 200, 230)


def data() -> Dataset:
    """Flat data, so that a point's Gaussian can be drawn as it is."""
    return replace(
        datasets.blobs([COUNT] * 2, [1, 3], [0, 14], dimension=2, seed=1),
        group_names=("dense", "sparse"),
    )


@dataclass(frozen=True, eq=False)
class Gaussians:
    """Every point's Gaussian. Rows list a point's neighbours, nearest first."""

    neighbours: np.ndarray
    squared_distances: np.ndarray
    shares: np.ndarray  # p(j|i)
    sigma: np.ndarray

    def shares_by_row(self) -> np.ndarray:
        """p(j|i) at [i, j]."""
        square = np.zeros((len(self.shares),) * 2)
        np.put_along_axis(square, self.neighbours, self.shares, axis=1)
        return square


def gaussians(perplexity: float) -> Gaussians:
    dataset = data()
    near = runner.true_neighbours(dataset, affinities.neighbours_needed(perplexity, len(dataset)))
    return Gaussians(*near, *affinities.conditional(near.squared_distances, perplexity))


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
    names = panels.group_names(dataset, dataset.points, above=True)
    rings = [Circle(dataset.points[row], 0.45) for row in rows]
    reaches = [Circle(dataset.points[row], 2 * found.sigma[row]) for row in rows]
    drawn = panels.panel(dataset, Settings(perplexity=perplexity))
    drawn = replace(drawn, marks=panels.group_names(dataset, drawn.points, above=True))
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


def tries(squared_distances: np.ndarray, perplexity: float) -> tuple[np.ndarray, np.ndarray]:
    """Each σ that the engine tries for one point, and the perplexity that it gives."""
    log = np.empty((affinities.MOST_TRIES, 2))
    row = np.empty(len(squared_distances), np.float32)
    count = affinities.search_precision(squared_distances, float(perplexity), row, log)
    return np.sqrt(0.5 / log[:count, 0]), log[:count, 1]


def perplexity_at(squared_distances: np.ndarray, sigmas: np.ndarray) -> np.ndarray:
    """2^H of one point's p(j|i), for each σ."""
    energy = (squared_distances - squared_distances.min()) / (2 * sigmas[:, None] ** 2)
    weights = np.exp(-energy)
    total = weights.sum(axis=1)
    return total * np.exp((weights * energy).sum(axis=1) / total)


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
