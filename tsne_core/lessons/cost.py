"""Exact forces against Barnes-Hut's: the work saved, and the error paid."""

from dataclasses import replace

import numpy as np

from tsne_core import datasets, runner
from tsne_core.embedding import embed
from tsne_core.lessons.cost_counting import Repulsion
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene, pick_point
from tsne_core.names import times
from tsne_core.settings import Settings
from tsne_core.tsne.repulsion import BUCKET_SIZE
from tsne_core.views import charts, colours, panels
from tsne_core.views.board import Board, Box, Exhibit
from tsne_core.views.colours import BLUE, GREY, ORANGE
from tsne_core.views.controls import Choice, Slider, Values

THETAS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1, 1.25, 1.5)
COUNTS = (500, 1000, 2000, 4000, 8000, 16_000)
MEASURE = Choice("measure", "Measure", {"no": "No", "yes": "Yes"}, default="no")


def scene(values: Values) -> Scene:
    picture = panels.panel(datasets.digits(), Settings())
    row, others = values["point"], len(picture.points) - 1
    rough, exact = (Repulsion(picture.points, theta) for theta in (values["theta"], 0))
    bucket = rough.bucket_of(row)
    (near, far), terms = rough.sources(bucket), rough.terms(bucket)
    is_near = np.zeros(len(picture.points), np.uint8)
    is_near[near] = 1
    low, high = rough.tree.low, rough.tree.high
    boxes = [Box(low[cell], high[cell], BLUE) for cell in far] + [Box(low[bucket], high[bucket])]
    shown = replace(
        picture,
        title=f"The cells that push point {row}, at θ = {values['theta']:g}",
        key=runner.key_of(picture.key, values),
        colouring=colours.Colouring(is_near, (GREY, ORANGE)),
        marks=boxes,
    )
    one_by_one = terms - len(far)
    crowds = "**one blue box**" if len(far) == 1 else f"**{len(far)} blue boxes**"
    boxed = f" The other {others - one_by_one:,} act as {crowds}." if len(far) else ""
    return Scene(
        puzzle=Board([picture], height=440, focus=row),
        board=Board([shown], height=430, focus=row),
        answer="all" if terms > 0.75 * others else "half" if terms > 0.25 * others else "few",
        figures=[
            ("Pushes added", f"{terms:,}"),
            ("Error, all points", f"{rough.error(exact):.2%}"),
        ],
        caption=f"**{one_by_one:,} orange points** push one by one.{boxed} The ringed point shares "
        "this list with its bucket, the plain box. **Click any point.**",
    )


def trade() -> tuple[list[float], list[float]]:
    """At each θ, the share of the exact work that is done, and the error."""
    points = runner.fit(datasets.digits(), Settings()).points
    exact = Repulsion(points, 0)
    rough = [Repulsion(points, theta) for theta in THETAS]
    pairs = len(points) * (len(points) - 1)
    return [each.all_terms() / pairs for each in rough], [each.error(exact) for each in rough]


def every_theta() -> Exhibit:
    work, error = trade()
    chart = charts.chart(
        "Work and error, against exact forces",
        "The work falls and the error rises as θ grows",
        [
            charts.line("work", THETAS, work, BLUE),
            charts.line("error", THETAS[1:], error[1:], ORANGE),
        ],
        charts.axis("θ"),
        charts.axis("", log=True, dtick=1, tickformat="~%"),
    )
    usual = THETAS.index(Settings.theta)
    caption = (
        f"The usual θ = {Settings.theta} does **{work[usual]:.0%}** of the work, with an error of "
        f"**{error[usual]:.2%}** in the push. At θ = {THETAS[-1]}, it is {work[-1]:.0%} and "
        f"{error[-1]:.0%}."
    )
    return Exhibit(Board([chart], height=280), caption)


def one_step(count: int) -> list[tuple[int, float]]:
    """The terms and the seconds of one step on a finished picture: exact, then Barnes-Hut."""
    dataset = datasets.noise(count, dimension=10)
    # Not `runner.fit`: these large runs would push a class's pictures out of the cache.
    points = embed(dataset.points, perplexity=10, progress=runner.checkpoint).points
    both = (Repulsion(points, theta) for theta in (0, Settings.theta))
    return [(each.all_terms(), each.seconds()) for each in both]


def growth() -> Exhibit:
    measured = []
    for count in COUNTS:  # one after another, so that they do not disturb each other's timing
        runner.stage(f"Measuring {count:,} points…", count / 2 / COUNTS[-1], count / COUNTS[-1])
        measured.append(one_step(count))
    terms, seconds = np.transpose(measured)  # each is (exact or rough, count)
    counts = np.array(COUNTS)
    n_log_n = counts * np.log(counts)
    guide = charts.line("n log n", counts, n_log_n * terms[1, 0] / n_log_n[0], GREY, "dot")
    plots = [
        charts.chart(
            title,
            f"{title} against the number of points, exact and with Barnes-Hut",
            [
                charts.line("exact", counts, exact, ORANGE),
                charts.line("Barnes-Hut", counts, rough, BLUE),
                *guides,
            ],
            charts.axis("Points n", log=True, ticks=COUNTS),
            charts.axis("", log=True, dtick=1),
        )
        for title, (exact, rough), guides in (
            ("Pushes added in a step", terms, [guide]),
            ("Milliseconds on this server", 1000 * seconds, []),
        )
    ]
    exact_growth, rough_growth = terms[:, -1] / terms[:, 0]
    caption = (
        f"With {COUNTS[-1] // COUNTS[0]} times the points, exact forces take "
        f"**{times(exact_growth)}** the pushes, and Barnes-Hut **{times(rough_growth)}**; n log n "
        f"would be {times(n_log_n[-1] / n_log_n[0])}. At {COUNTS[-1]:,} points, an exact step "
        f"took {times(seconds[0, -1] / seconds[1, -1])} as long."
    )
    return Exhibit(Board(plots, height=300), caption)


LESSON = Lesson(
    slug="cost",
    part=INSIDE,
    order=4,
    title="Cost",
    question="How many pushes are added up to move one point?",
    setting="At every step, each of these 1,797 handwritten digits is pushed by all the others. "
    "How many separate pushes does the engine work out for the ringed one?",
    guesses={"all": "Most or all", "half": "A quarter to three quarters", "few": "Under a quarter"},
    controls=(
        Slider(
            "theta",
            "Barnes-Hut θ",
            THETAS,
            zero="exact",
            default=Settings.theta,
            help="How wide a box may be, for its distance, and still act as one point.",
        ),
        Slider("point", "Point", range(1797), whole=True, default=3),
    ),
    scene=scene,
    why="From far away, a crowd pushes much like one heavy point at its centre. Barnes-Hut sorts "
    "the picture into boxes within boxes, and opens only those that are near. The pull needs no "
    "such trick, because each point has only a few neighbours.",
    takeaway="Fast t-SNE uses approximate forces: a small error buys a large saving.",
    limit="Textbook Barnes-Hut cuts each square into four, and walks the tree once per point. This "
    f"engine cuts each box into two, and walks once per bucket of up to {BUCKET_SIZE} nearby "
    "points. So its θ is not quite another library’s. In the middle of a run it also uses a larger "
    "θ, and keeps each list for several steps. Finding the neighbours is a separate cost.",
    further=(MEASURE,),
    picks=pick_point,
)
