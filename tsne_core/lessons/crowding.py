"""Why the picture's kernel has a heavy tail, and what more dimensions would buy."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.datasets.nested import split_groups
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene
from tsne_core.settings import Settings
from tsne_core.views import charts, colours, panels
from tsne_core.views.board import Board, Chart, Exhibit, Panel
from tsne_core.views.colours import BLUE, GREY, ORANGE, PURPLE, RED
from tsne_core.views.controls import Slider, Values
from tsne_core.views.labels import group_names

TAILS = (0.3, 0.5, 0.7, 1, 2, 5, 20, 100)
PERPLEXITY = 20
NOTICEABLE = 0.05  # a change in silhouette
DIMENSIONS = (2, 3, 5, 10)
FREEDOMS = (1, 3, 9)
DIGIT_COUNT = 400


def kernel(distance: np.ndarray, tail: float) -> np.ndarray:
    return (1 + distance**2 / tail) ** -tail


def separation(dataset: Dataset, points: np.ndarray) -> tuple[float, float]:
    """The silhouette of the groups, and the mean silhouette of the two halves of each."""
    halves = np.arange(len(dataset)) % 2
    members = (dataset.labels == group for group in np.unique(dataset.labels))
    inside = [metrics.silhouette(points[rows], halves[rows]) for rows in members]
    return metrics.silhouette(points, dataset.labels), float(np.mean(inside))


@runner.cached
def _drawn(tail: float) -> tuple[Panel, float, float]:
    dataset = split_groups()
    title = "t-SNE: a = 1" if tail == 1 else f"a = {tail:g}"
    picture = panels.panel(dataset, Settings(perplexity=PERPLEXITY, tail=tail), title)
    names = group_names(dataset, picture.points, above=True)  # they would hide the halves
    return replace(picture, marks=names), *separation(dataset, picture.points)


def _kernels(tails: Mapping[float, str]) -> Chart:
    """The kernels of t-SNE and of these tails, each in its colour."""
    distance = np.linspace(0, 8, 81)
    traces = [
        charts.line("t-SNE", distance, kernel(distance, 1), ORANGE),
        *(charts.line(f"a = {a:g}", distance, kernel(distance, a), tails[a]) for a in tails),
        charts.line("Gaussian", distance, np.exp(-(distance**2)), GREY, "dot"),
    ]
    return charts.chart(
        "The kernels",
        "Similarity falling with distance in the picture, for each kernel",
        traces,
        charts.axis("Drawn distance"),
        charts.axis("Similarity", log=True, range=(-3, 0.05), ticks=(0.001, 0.01, 0.1, 1)),
    )


def scene(values: Values) -> Scene:
    tail = values["tail"]
    (usual, usual_groups, usual_halves), (chosen, groups, halves) = _drawn(1), _drawn(tail)
    change = groups - usual_groups
    against = (
        "with this tail, which is t-SNE’s own"
        if tail == 1
        else f"with this tail and {usual_halves:.2f} with t-SNE’s"
    )
    return Scene(
        puzzle=Board([usual, _kernels({tail: BLUE})], height=440),
        board=Board([chosen, usual, _kernels({tail: BLUE})], height=340),
        answer="apart" if change > NOTICEABLE else "crowd" if change < -NOTICEABLE else "same",
        figures=[(f"Separation, a = {tail:g}", f"{groups:.2f}"), ("t-SNE", f"{usual_groups:.2f}")],
        caption="Separation is the silhouette: 1 is far apart, 0 is mixed. Each group is also made "
        f"of two halves, whose separation is **{halves:.2f}** {against}. A smaller *a* is a "
        "heavier tail.",
    )


def every_tail() -> Exhibit:
    _, groups, halves = zip(*runner.gather(_drawn, [(tail,) for tail in TAILS]), strict=True)
    dataset = split_groups()
    true_groups, true_halves = separation(dataset, dataset.points)
    chart = charts.chart(
        "Separation at every tail",
        "The silhouettes of the groups and of their halves, against the tail",
        [
            charts.line("groups", TAILS, groups, RED),
            charts.line("halves", TAILS, halves, RED, "dash"),
        ],
        charts.axis("Tail a", log=True, ticks=(0.3, 1, 5, 20, 100)),
        charts.axis("Silhouette", range=(0, 1)),
    )
    caption = (
        f"The groups’ separation goes from {groups[0]:.2f} at a = {TAILS[0]} to {groups[-1]:.2f} "
        f"at a = {TAILS[-1]}. In the data it is **{true_groups:.2f}**, and that of the halves "
        f"{true_halves:.2f}."
    )
    return Exhibit(Board([_kernels({0.3: PURPLE, 5: BLUE}), chart], height=300), caption)


def one_group() -> Exhibit:
    rows = np.flatnonzero(split_groups().labels == 0)
    close_ups = []
    for picture, _, _ in runner.gather(_drawn, [(tail,) for tail in (0.3, 0.5, 1, 100)]):
        points = picture.points[rows]
        headline = f"separation {metrics.silhouette(points, rows % 2):.2f}"
        colouring = colours.by_label(rows % 2)
        close_ups.append(
            replace(picture, points=points, colouring=colouring, marks=(), headline=headline)
        )
    caption = "Group A from each picture, enlarged. The colours are its two true halves."
    return Exhibit(Board(close_ups, height=220), caption)


def third_axis() -> Exhibit:
    digits = datasets.first_digits(DIGIT_COUNT)
    pictures = [panels.panel(digits, Settings(dimensions=axes), f"{axes}-D") for axes in (2, 3)]
    flat, solid = (runner.kept_neighbours(digits, each.points).mean() for each in pictures)
    scored = [
        replace(picture, headline=f"{kept:.0%} of neighbours kept")
        for picture, kept in zip(pictures, (flat, solid), strict=True)
    ]
    caption = (
        f"{len(digits)} handwritten digits. **Drag the 3-D picture to turn it.** Its score counts "
        "all three axes, of which a screen shows two at a time."
    )
    return Exhibit(Board(scored, height=400), caption)


def tail_of(freedom: float) -> float:
    """The tail of Student's t with so many degrees of freedom, up to the picture's scale."""
    return (freedom + 1) / 2


def kept_in(dimensions: int, freedom: int) -> float:
    digits = datasets.first_digits(DIGIT_COUNT)
    run = runner.fit(digits, Settings(dimensions=dimensions, tail=tail_of(freedom), theta=0))
    return float(runner.kept_neighbours(digits, run.points).mean())


def more_dimensions() -> Exhibit:
    cases = [(axes, freedom) for freedom in FREEDOMS for axes in DIMENSIONS]
    kept = np.reshape(runner.gather(kept_in, cases), (len(FREEDOMS), len(DIMENSIONS)))
    traces = [
        charts.line(f"m = {freedom}", DIMENSIONS, shares, colour) | {"mode": "lines+markers"}
        for freedom, shares, colour in zip(FREEDOMS, kept, (ORANGE, BLUE, PURPLE), strict=True)
    ]
    chart = charts.chart(
        "Nearest 10 neighbours kept",
        "Neighbours kept against the picture's dimensions, for three degrees of freedom",
        traces,
        charts.axis("Dimensions of the picture", ticks=DIMENSIONS),
        charts.axis("", tickformat=".0%"),
    )
    caption = (
        f"With m = 1, going from {DIMENSIONS[0]} to {DIMENSIONS[-1]} dimensions takes the share "
        f"from {kept[0, 0]:.0%} to {kept[0, -1]:.0%}. The best of these kernels in "
        f"{DIMENSIONS[-1]} dimensions is m = {FREEDOMS[kept[:, -1].argmax()]}, with "
        f"**{kept[:, -1].max():.0%}**."
    )
    return Exhibit(Board([chart], height=280), caption)


LESSON = Lesson(
    slug="crowding",
    part=INSIDE,
    order=3,
    title="Crowding",
    question="With the blue kernel, what happens to the groups?",
    setting="Ten groups in 20 dimensions. A kernel says how similar two drawn points count as, at "
    "each distance. This picture uses t-SNE’s, the orange one.",
    guesses={"crowd": "They crowd together", "same": "Little changes", "apart": "They move apart"},
    controls=(
        Slider(
            "tail",
            "Tail a",
            TAILS,
            default=100,
            help="1 is t-SNE. Less is a heavier tail; 100 is close to the Gaussian of SNE.",
        ),
    ),
    scene=scene,
    why="In 20 dimensions, 21 points can all be equally far apart. On paper only three can. Under "
    "a Gaussian, all those middling pairs pull hard for a place nearby, and the groups are "
    "pressed together. A heavy tail lets them sit far away at little cost, which opens the gaps.",
    takeaway="The white space between clusters comes from the kernel as much as from the data.",
    limit="Heavier is not truer. The tail that parts these real halves will also cut a smooth path "
    "into pieces, as the Remedies page shows.",
)
