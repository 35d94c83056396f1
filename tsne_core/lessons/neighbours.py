"""What t-SNE is good at: keeping each point's nearest neighbours near."""

from dataclasses import replace

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.neighbours import nearest
from tsne_core.settings import METHOD_NAMES, PCA, Settings
from tsne_core.views import charts, comparison, controls, panels
from tsne_core.views.board import Board, Exhibit, Panel
from tsne_core.views.colours import PCA_COLOUR, TSNE_COLOUR
from tsne_core.views.controls import Values, settings_of

SIZES = (1, 2, 5, 10, 20, 50, 100, 200, 300, 500, 900)
EVERY = 4  # the curve follows every fourth image, which is plenty for a mean
PAIRS = 800


@runner.cached
def with_kept(data: Dataset, settings: Settings) -> Panel:
    picture = panels.panel(data, settings)
    kept = runner.kept_neighbours(data, picture.points)
    headline = f"{kept.sum(axis=1).mean():.1f} of {metrics.NEIGHBOURS} kept"
    return replace(picture, kept=kept, headline=headline)


def scene(values: Values) -> Scene:
    data, settings = datasets.digits(), settings_of(values)
    pca, picture = (with_kept(data, each) for each in (PCA, settings))
    assert pca.kept is not None and picture.kept is not None
    share, pca_share = picture.kept.mean(), pca.kept.mean()
    rank, pca_rank = (
        metrics.class_distance_rank(data.points, each.points, data.labels)
        for each in (picture, pca)
    )
    typical = int(np.abs(picture.kept.mean(axis=1) - share).argmin())
    return Scene(
        puzzle=Board([replace(picture, headline="", kept=None)], height=440),
        board=replace(comparison.linked(data, [pca, picture]), height=330, focus=typical),
        answer="few" if share < 0.35 else "half" if share < 0.75 else "most",
        figures=[(f"{picture.title} keeps", f"{share:.0%}"), ("PCA keeps", f"{pca_share:.0%}")],
        caption="Neighbours are one matter, and long distances another. At ranking the gaps "
        "between the ten groups, "
        f"where 1 is perfect, {picture.title} scores **{rank:z.2f}** and PCA **{pca_rank:.2f}**.",
    )


@runner.cached
def kept_curve(settings: Settings) -> np.ndarray:
    data = datasets.digits()
    rows = np.arange(0, len(data), EVERY)
    return metrics.kept_by_size(data.points, runner.fit(data, settings).points, SIZES, rows)


def by_size(settings: Settings) -> Exhibit:
    """Neighbours kept, as the neighbourhood grows from one point to half the data."""
    name, drawn, by_pca = METHOD_NAMES[settings.method], kept_curve(settings), kept_curve(PCA)
    traces = [
        charts.line(name, SIZES, drawn, TSNE_COLOUR),
        charts.line("PCA", SIZES, by_pca, PCA_COLOUR),
    ]
    chart = charts.chart(
        "The share of a point's k nearest neighbours that is kept",
        "Neighbours kept against the size of the neighbourhood",
        traces,
        charts.axis("Neighbourhood size k", log=True, ticks=(1, 10, 100, 900)),
        charts.axis("Kept", tickformat=".0%", range=[0, 1]),
    )
    overtaken = [k for k, lead in zip(SIZES, drawn - by_pca, strict=True) if lead < 0]
    caption = (
        f"PCA first keeps more than {name} at **k = {overtaken[0]}**."
        if overtaken
        else f"Here {name} keeps at least as many as PCA at every size."
    )
    return Exhibit(Board([chart], height=300), caption)


def shepard(settings: Settings) -> Exhibit:
    """Drawn against true distance, for random pairs of images."""
    data = datasets.digits()
    first, second = np.random.default_rng(0).permutation(len(data))[: 2 * PAIRS].reshape(2, -1)
    true = np.linalg.norm(data.points[first] - data.points[second], axis=1)
    plots = []
    for each, colour in ((PCA, PCA_COLOUR), (settings, TSNE_COLOUR)):
        points = runner.fit(data, each).points
        drawn = np.linalg.norm(points[first] - points[second], axis=1)
        chart = charts.chart(
            METHOD_NAMES[each.method],
            "Drawn distance against true distance",
            [charts.dots("a pair", true, drawn, colour, size=4)],
            charts.axis("True distance", rangemode="tozero"),
            charts.axis("Drawn distance", showticklabels=False, rangemode="tozero"),
        )
        rank = metrics.rank_correlation(true, drawn)
        plots.append(replace(chart, headline=f"rank correlation {rank:.2f}"))
    caption = (
        f"A Shepard plot: each dot is one of {PAIRS} random pairs of images. A true map would put "
        "all the dots on one rising line, and score 1."
    )
    return Exhibit(Board(plots, height=280), caption)


def pancakes() -> Exhibit:
    """A case in which PCA is the one that misleads."""
    data = datasets.pancakes()
    pictures = [panels.panel(data, each) for each in (PCA, Settings())]
    true, by_pca, drawn = (
        metrics.own_group_share(nearest(points, metrics.NEIGHBOURS).indices, data.labels)
        for points in (data.points, *(each.points for each in pictures))
    )
    pictures = [
        replace(each, headline=f"{share:.0%} of neighbours in own group")
        for each, share in zip(pictures, (by_pca, drawn), strict=True)
    ]
    caption = (
        "Two wide, flat groups are stacked like pancakes. In the data, "
        f"**{true:.0%}** of a point's neighbours are in its own group. PCA shows only the two "
        "widest directions, so it looks down on the stack from above."
    )
    return Exhibit(Board(pictures, height=280), caption)


LESSON = Lesson(
    slug="neighbours",
    part=COURSE,
    order=3,
    title="Neighbours",
    question="How many of a point's 10 nearest neighbours are kept?",
    setting="Each dot is a handwritten digit of 64 pixels. Take the ten images most like it. How "
    "many of them, on average, are among the ten dots nearest to it?",
    guesses={"few": "3 or fewer", "half": "4 to 7", "most": "8 or more"},
    controls=(
        controls.perplexity(),
        controls.INIT,
        replace(controls.SEED, more=True),
        controls.METHOD,
    ),
    scene=scene,
    why="t-SNE pays dearly for drawing two neighbours apart, and next to nothing for getting a "
    "long distance wrong. PCA does the opposite: it keeps the directions in which the data is "
    "widest, and lets whatever differs in other ways fall on the same spot.",
    takeaway="Trust the small scale most: neighbours in the picture are often neighbours in the "
    "data.",
    limit="A flat page has too little room for every neighbour. The more directions the data "
    "really varies in, the fewer are kept, so measure it for your own data.",
    playground=lambda values: {"dataset": "digits", **values},
)
