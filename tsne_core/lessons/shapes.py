"""A continuous shape is bent, and can be torn into pieces."""

from dataclasses import replace

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import counted
from tsne_core.settings import PCA, Settings
from tsne_core.views import colours, controls, panels
from tsne_core.views.board import Board, Exhibit, Line, Panel
from tsne_core.views.controls import Choice, Values, settings_of
from tsne_core.views.labels import group_names

INIT = "random"
PERPLEXITIES = (2, 5, 30, 100)
SHAPE = Choice(
    "shape",
    "Shape",
    {slug: shape.label for slug, shape in datasets.SHAPES.items()},
    default="linked-rings",
)


def with_tears(picture: Panel) -> Panel:
    rows = metrics.tears(picture.points)
    lines = [Line(picture.points[row], picture.points[row + 1], style="dash") for row in rows]
    return replace(picture, marks=lines, headline=counted(len(rows), "tear"))


def scene(values: Values) -> Scene:
    data = datasets.trajectory(seed=values["data_seed"])
    settings = settings_of({**values, "init": INIT})
    pca, picture = (with_tears(panels.panel(data, each)) for each in (PCA, settings))
    true, drawn = len(metrics.tears(data.points)), len(picture.marks)
    seen = (
        f"{'Each' if drawn > 1 else 'The'} dashed line joins two points that follow each other "
        f"on the path, but are drawn over {metrics.TEAR} usual steps apart."
        if drawn
        else f"Here {picture.title} draws no step over {metrics.TEAR} times the usual length."
    )
    unmarked = replace(picture, marks=(), headline="", colouring=colours.plain(len(data)))
    return Scene(
        puzzle=Board([unmarked], height=440),
        board=Board([pca, picture], height=370),
        answer="one",
        # Short breaks are no tears, but at a low perplexity the eye counts them too.
        figures=[("True pieces", str(true + 1)), ("Drawn, at least", str(drawn + 1))],
        caption=f"The data is one straight, unbroken path. {seen}",
    )


def true_shape(data: Dataset) -> Panel:
    """The data itself if it has few enough axes to be seen, and otherwise its PCA picture."""
    dimension = data.points.shape[1]
    if dimension > 3:
        return replace(panels.panel(data, PCA), headline=f"of {dimension} dimensions")
    marks = group_names(data, data.points) if dimension == 2 else ()
    headline = "drag to turn" if dimension == 3 else ""
    colouring, key = colours.natural(data), runner.key_of(data)
    return Panel("True shape", data.points, colouring, "truth", key, headline, marks)


def strip(slug: str) -> Exhibit:
    """One of the gallery's shapes, beside its pictures at several perplexities."""
    data = datasets.shape(slug)
    runs = [(data, Settings(perplexity=each), f"Perplexity {each}") for each in PERPLEXITIES]
    pictures = [
        replace(each, headline=f"{runner.kept_neighbours(data, each.points).mean():.0%} kept")
        for each in runner.gather(panels.panel, runs)
    ]
    caption = (
        f"{datasets.SHAPES[slug].description} Above each t-SNE picture is the share of each "
        f"point's {metrics.NEIGHBOURS} nearest neighbours that it keeps."
    )
    return Exhibit(Board([true_shape(data), *pictures], height=220), caption)


LESSON = Lesson(
    slug="shapes",
    part=COURSE,
    order=6,
    title="Shapes",
    question="How many separate pieces does this data have?",
    setting="600 points in ten dimensions, flattened into a picture.",
    guesses={"one": "Just one", "few": "Two to five", "many": "More than five"},
    controls=(
        controls.perplexity(default=5),
        controls.SEED,
        controls.DATA_SEED,
        controls.METHOD,
    ),
    further=(SHAPE,),
    scene=scene,
    why="Only near neighbours hold a path together, while every point pushes every other away. "
    "Stretches of the path form in different places, and where one gets in another's way, the few "
    "links between them are too weak to close the gap.",
    takeaway="Do not read a break or a bend as real. One straight path can be drawn in pieces.",
    limit="A higher perplexity ties each point to more of the path, and the tears close. A break "
    "that stays in the same place at every perplexity and seed is worth checking in the data.",
    playground=lambda values: {"dataset": "trajectory", "init": INIT, **values},
)
