"""Very different data can give the same picture."""

from dataclasses import replace

from scipy.spatial.distance import pdist

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import times
from tsne_core.settings import PCA, Settings
from tsne_core.views import charts, colours, controls, panels
from tsne_core.views.board import Board, Chart, Circle, Exhibit, Label, Mark, Panel
from tsne_core.views.catalogue import DETOUR
from tsne_core.views.controls import Values, settings_of

RADII = (3, 30, 3000)
INIT = "random"  # a PCA start would change with the data, and move the picture for that reason


def distances(data: Dataset) -> tuple[Chart, float]:
    """The true distances within clusters and between them, and the ratio of their means."""
    lengths, is_within = pdist(data.points), pdist(data.labels[:, None]) == 0
    means = [lengths[is_within].mean(), lengths[~is_within].mean()]
    bars = charts.bars("mean", ["Same cluster", "Other clusters"], means, colours.TRUTH_COLOUR)
    font = {"size": 20, "color": "#000000"}
    numbers = {"texttemplate": "%{y:.1f}", "textposition": "inside", "textfont": font}
    chart = charts.chart(
        "The data",
        f"The mean distance is {means[0]:.1f} within a cluster, and {means[1]:.1f} between two",
        [bars | numbers],
        charts.axis(""),
        charts.axis("Mean distance", showticklabels=False),
    )
    return chart, means[1] / means[0]


def scene(values: Values) -> Scene:
    data = datasets.impostor(values["detour"], values["data_seed"])
    pca, picture = (
        panels.panel(data, each) for each in (PCA, settings_of({**values, "init": INIT}))
    )
    true, by_pca, drawn = (
        metrics.silhouette(points, data.labels)
        for points in (data.points, pca.points, picture.points)
    )
    chart, ratio = distances(data)
    if ratio >= 2:
        further = f"**{times(ratio)}** as far away as"
    else:
        further = f"**{ratio - 1:.{0 if ratio >= 1.1 else 2}%}** further away than"
    shown: list[Chart | Panel] = [
        replace(chart, headline=f"silhouette {true:z.2f}"),
        replace(pca, headline=f"silhouette {by_pca:z.2f}"),
        replace(picture, headline=f"silhouette {drawn:z.2f}"),
    ]
    return Scene(
        puzzle=Board([picture], height=440),
        board=Board(shown, height=360),
        answer="far" if ratio >= 2 else "some" if ratio >= 1.1 else "barely",
        figures=[("True silhouette", f"{true:z.2f}"), ("Drawn", f"{drawn:z.2f}")],
        caption="The detour’s square is added to every squared distance. In the data, a point of "
        f"another cluster is on average {further} one of the same "
        "cluster. The silhouette is 1 for tight clusters far apart, and "
        "0 when other clusters are as near as a point's own.",
    )


def outlier_panel(radii: float) -> Panel:
    data = datasets.outlier(radii)
    base = panels.panel(data, Settings(), f"True: {radii:,} radii out")
    cloud, stray = base.points[:-1], base.points[-1]
    marks: list[Mark] = [
        Circle(cloud.mean(axis=0), metrics.radius(cloud)),
        Circle(stray, metrics.radius(cloud) / 12, colours.ORANGE),
        Label(stray, "outlier", colours.ORANGE, above=True),
    ]
    drawn = metrics.radii_out(base.points, data.labels)
    return replace(base, marks=marks, headline=f"drawn {drawn:.1f} radii out")


def outliers() -> Exhibit:
    data = datasets.outlier(RADII[-1])
    by_pca = metrics.radii_out(runner.fit(data, PCA).points, data.labels)
    caption = (
        "However far away it is, an outlier is given neighbours, and they pull it in. The large "
        f"circle is one radius of the cloud. PCA draws the last one {by_pca:,.0f} radii out."
    )
    pictures = runner.gather(outlier_panel, [(radii,) for radii in RADII])
    return Exhibit(Board(pictures, height=280), caption)


LESSON = Lesson(
    slug="impostors",
    part=COURSE,
    order=7,
    title="Impostors",
    question="In the data, how far apart are these clusters?",
    setting="Pick any point. Compared with the points of its own cluster, how far from it are "
    "those of the other two?",
    guesses={
        "far": "At least twice as far",
        "some": "Somewhat further",
        "barely": "Hardly any further",
    },
    controls=(DETOUR, controls.perplexity(), controls.DATA_SEED, controls.METHOD),
    scene=scene,
    why="The detour adds the same amount to every squared distance. A long one leaves all points "
    "almost equally far apart. t-SNE only asks how much nearer one neighbour is than "
    "another, so what is added to all of them cancels out. It is told the same, and draws the "
    "same.",
    takeaway="A crisp picture does not show that clusters are well separated, or that there are "
    "no outliers.",
    limit="The clusters are faint, not invented: each point's nearest neighbours are still those "
    "of its own cluster. And PCA is no guard here, since any flat picture leaves the detour out. "
    "Only the data can tell you how strong clusters are.",
    playground=lambda values: {"dataset": "impostor", "init": INIT, **values},
)
