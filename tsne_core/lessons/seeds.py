"""Another random start gives another arrangement, and a PCA start only hides that."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import span
from tsne_core.settings import PCA, Settings
from tsne_core.views import charts, controls, panels
from tsne_core.views.board import Board, Chart, Exhibit, Panel
from tsne_core.views.colours import BLUE
from tsne_core.views.controls import Values, settings_of
from tsne_core.views.labels import group_names

COUNT = 600  # two fits of these cost less than one of all the digits
SEEDS = range(5)
AGREEING = 0.95
START_NAMES = {"random": "Random start", "pca": "PCA start"}


def turned(data: Dataset, picture: Panel, reference: Panel) -> Panel:
    """The panel turned and mirrored to match another, so that only real differences are left."""
    points = metrics.aligned(picture.points, reference.points)
    return replace(picture, points=points, marks=group_names(data, points))


def scene(values: Values) -> Scene:
    data, settings = datasets.first_digits(COUNT), settings_of(values)
    runs = [(data, replace(settings, seed=seed)) for seed in (0, settings.seed)]
    first, second = runner.gather(panels.panel, runs)
    agreement = metrics.class_distance_rank(first.points, second.points, data.labels)
    pictures = []
    for picture, seed in ((first, 0), (turned(data, second, first), settings.seed)):
        rank = metrics.class_distance_rank(data.points, picture.points, data.labels)
        title = f"{picture.title}, seed {seed}"
        pictures.append(replace(picture, title=title, headline=f"agrees with data: {rank:z.2f}"))
    pca_rank = metrics.class_distance_rank(data.points, runner.fit(data, PCA).points, data.labels)
    seen = (
        "This start does not use the seed, so these are one run, shown twice."
        if np.array_equal(first.points, second.points)
        else "The second picture is already turned and mirrored to match the first."
    )
    return Scene(
        puzzle=Board([replace(pictures[0], headline="")], height=440),
        board=Board(pictures, height=380),
        answer="same" if round(agreement, 2) >= AGREEING else "different",
        figures=[("Agreement of the two runs", f"{agreement:z.2f}")],
        caption=f"{seen} Two arrangements agree at 1 if they rank the gaps between the groups "
        f"alike, and at 0 if they are unrelated. PCA agrees with the data at {pca_rank:z.2f}.",
    )


def five_starts(init: str) -> list[Panel]:
    runs = [(datasets.digits(), Settings(seed=seed, init=init)) for seed in SEEDS]
    return runner.gather(panels.panel, runs)


def agreements(pictures: list[np.ndarray], labels: np.ndarray) -> np.ndarray:
    """The agreement of each picture with each other one."""
    matrix = np.eye(len(pictures))
    for i, j in combinations(range(len(pictures)), 2):
        matrix[i, j] = matrix[j, i] = metrics.class_distance_rank(pictures[i], pictures[j], labels)
    return matrix


def pairs_of(matrix: np.ndarray) -> list[float]:
    """Each pair's entry once, without the diagonal."""
    return matrix[np.triu_indices(len(matrix), 1)].tolist()


def ten_runs() -> Exhibit:
    """Five random starts above five PCA starts."""
    data, pictures, spans = datasets.digits(), [], {}
    reference = panels.panel(data, Settings())
    for init, name in START_NAMES.items():
        ranks = []
        for seed, picture in zip(SEEDS, five_starts(init), strict=True):
            ranks.append(metrics.class_distance_rank(data.points, picture.points, data.labels))
            title, headline = f"{name}, seed {seed}", f"{ranks[-1]:.2f}"
            shown = replace(picture, title=title, headline=headline)
            pictures.append(turned(data, shown, reference))
        spans[init] = span(ranks)
    caption = (
        f"All {len(data):,} digits at perplexity {Settings.perplexity:g}, turned to match. Random "
        f"starts agree with the data at **{spans['random']}**, and PCA starts at "
        f"**{spans['pca']}**."
    )
    return Exhibit(Board(pictures, columns=len(SEEDS), height=200), caption)


def agreement_matrices() -> Exhibit:
    labels = datasets.digits().labels
    matrices = {
        init: agreements([each.points for each in five_starts(init)], labels)
        for init in START_NAMES
    }
    random, repeated = (span(pairs_of(matrices[init])) for init in START_NAMES)
    caption = (
        f"Random starts agree with each other at **{random}**, and PCA "
        f"starts at **{repeated}**. But a PCA start does not use the seed: "
        "those five runs are one run repeated, so their agreement is no evidence."
    )
    plots = [_matrix(name, matrices[init]) for init, name in START_NAMES.items()]
    return Exhibit(Board(plots, height=260), caption)


def _matrix(title: str, matrix: np.ndarray) -> Chart:
    cells = {
        "type": "heatmap",
        "z": matrix,
        "zmin": 0.4,
        "zmax": 1,
        "colorscale": [[0, "#ffffff"], [1, BLUE]],
        "showscale": False,
        "texttemplate": "%{z:.2f}",
        "textfont": {"color": "#000000", "size": 14},
        "hoverinfo": "skip",
    }
    x = charts.axis("Seed", ticks=SEEDS, showgrid=False)
    description = "The agreement between each two seeds"
    return charts.chart(title, description, [cells], x, x | {"autorange": "reversed"})


LESSON = Lesson(
    slug="seeds",
    part=COURSE,
    order=4,
    title="Seeds",
    question="Run it again: will the groups lie the same way?",
    setting=f"{COUNT} handwritten digits. We draw them again with the same settings, and change "
    "only the seed of the random numbers.",
    guesses={"same": "Yes, at most turned or mirrored", "different": "No, they get rearranged"},
    controls=(
        replace(controls.SEED, label="Second seed", stops=range(1, 21), default=1),
        replace(controls.INIT, default="random"),
        controls.perplexity(default=10),
        controls.METHOD,
    ),
    scene=scene,
    why="From a random start, each group gathers wherever its points happen to meet. Groups "
    "repel, so they cannot pass through each other to find a better place. Much of who ends up "
    "beside whom is therefore luck.",
    takeaway="Before you read anything into the arrangement, see whether it survives several "
    "random starts.",
    limit="The groups themselves usually come back in every run, and on small data their "
    "arrangement can too, at some perplexities. A PCA start is still the better one for a final "
    "picture, because it passes on PCA's arrangement.",
    playground=lambda values: {"dataset": "first-digits", "count": COUNT, **values},
)
