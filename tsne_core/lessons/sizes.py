"""A cluster's drawn size says nothing of its spread."""

from tsne_core import datasets, metrics
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.settings import PCA, Settings
from tsne_core.views import controls, panels
from tsne_core.views.board import Board
from tsne_core.views.controls import Values
from tsne_core.views.panels import times


def scene(values: Values) -> Scene:
    data = datasets.sizes(values["spread"], values["data_seed"])
    settings = Settings(values["method"], values["perplexity"])
    tsne, pca = (panels.measured(data, each, ["size"]) for each in (settings, PCA))
    true, drawn, by_pca = (
        metrics.radius_ratio(points, data.labels)
        for points in (data.points, tsne.points, pca.points)
    )
    return Scene(
        puzzle=Board([panels.panel(data, settings)], height=440),
        board=Board([pca, tsne], height=400),
        answer="same" if true < 1.7 else "three" if true < 5.5 else "ten",
        figures=[("True", times(true)), ("Drawn", times(drawn))],
        caption=f"In the data, B is {times(true)} as wide as A. PCA draws it {times(by_pca)} as "
        f"wide, and {tsne.title} {times(drawn)}. Each circle shows its cluster's radius.",
    )


LESSON = Lesson(
    slug="sizes",
    part=COURSE,
    order=1,
    title="Sizes",
    question="In the data, how much wider is B than A?",
    setting="Two round clusters of 500 points each, in ten dimensions, as t-SNE draws them.",
    guesses={"same": "About the same", "three": "About 3 times", "ten": "10 times or more"},
    controls=(controls.spread(10), controls.perplexity(), controls.DATA_SEED, controls.METHOD),
    scene=scene,
    why="t-SNE gives every point its own ruler, stretched until the point has the same number of "
    "neighbours as any other. In a cluster ten times as wide, the rulers are ten times as long. "
    "Measured in those rulers the two clusters are alike, and that is all the picture is told.",
    takeaway="Do not read a cluster's spread from its drawn size. Measure it in the data.",
    limit="Points have to share neighbours for their spreads to be compared. With a perplexity "
    "beyond the size of a cluster, some of the difference returns.",
    playground=lambda values: {"dataset": "sizes", **values},
)
