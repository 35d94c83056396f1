"""The gap between two clusters is not drawn to scale."""

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.lessons import ratios
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import times
from tsne_core.views import charts, controls
from tsne_core.views.board import Board, Exhibit
from tsne_core.views.colours import TRUTH_COLOUR
from tsne_core.views.controls import Values, settings_of

GAP = 10
PERPLEXITIES = (5, 30, 100, 200, 300, 500, 800)


def scene(values: Values) -> Scene:
    data = datasets.gaps(values["gap"], values["data_seed"])
    return ratios.scene(ratios.GAP, data, settings_of(values))


def repair() -> Exhibit:
    """How much of the gap comes back once the perplexity passes the size of a cluster."""
    data = datasets.gaps(GAP)
    true, members = metrics.gap_ratio(data.points, data.labels), np.bincount(data.labels)[0]
    runner.stage("Trying large perplexities…")
    drawn = ratios.over_runs(ratios.GAP, [(GAP, each) for each in PERPLEXITIES])
    traces = [
        charts.line("True", PERPLEXITIES, [true] * len(PERPLEXITIES), TRUTH_COLOUR, "dot"),
        *ratios.tsne_traces(PERPLEXITIES, drawn),
    ]
    chart = charts.chart(
        f"The band spans {len(ratios.RUNS)} samples and starts",
        "The drawn gap ratio against the perplexity",
        traces,
        charts.axis("Perplexity", log=True, ticks=(5, 30, 100, 300, 800)),
        charts.axis("Drawn gap ratio", ticksuffix="×", rangemode="tozero"),
    )
    beyond = drawn[np.array(PERPLEXITIES) >= members]
    caption = (
        f"Each cluster holds {members} points. From a perplexity of {members} up, points have to "
        f"look beyond their own cluster, and the true {times(true)} is drawn as anything from "
        f"**{times(beyond.min())}** to **{times(beyond.max())}**."
    )
    pictures = ratios.at_perplexities(ratios.GAP, data, [int(members)])
    return Exhibit(Board([chart, *pictures], height=300), caption)


LESSON = Lesson(
    slug="gaps",
    part=COURSE,
    order=2,
    title="Gaps",
    question="In the data, how many times as long is B–C as A–B?",
    setting="Three equal clusters in a row, in ten dimensions. Compare the gap from B to C with "
    "the gap from A to B.",
    guesses=ratios.GUESSES,
    controls=(controls.gap(GAP), controls.perplexity(), controls.DATA_SEED, controls.METHOD),
    scene=scene,
    why="t-SNE is told only who each point's neighbours are. Once two clusters share no "
    "neighbours, moving them further apart changes nothing that it is told. They push each other "
    "away until the push fades, so a near cluster and a far one end up about equally far.",
    takeaway="Do not compare the gaps between clusters. Near and far are drawn much alike.",
    limit="Clusters that touch share neighbours, and are drawn side by side for a real reason. "
    "And a PCA start often keeps the clusters in the right order, though not to scale.",
    playground=lambda values: {"dataset": "gaps", **values},
)
