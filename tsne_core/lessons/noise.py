"""Pure noise is drawn in clumps."""

from dataclasses import replace

from tsne_core import clustering, datasets, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import counted
from tsne_core.settings import PCA
from tsne_core.views import colours, controls, lineup, panels
from tsne_core.views.board import Board, Exhibit, Panel
from tsne_core.views.controls import Choice, Values
from tsne_core.views.playground import settings_of

SMALLEST_CLUMP = 10
LINEUP_PERPLEXITY = 10
SUSPECT = Choice(
    "suspect",
    "Data to hide",
    {"digits": "Digits", "faint": "Faint groups", "noise": "Noise"},
    default="faint",
)


@runner.cached
def clumps_in(data: Dataset) -> int:
    return clustering.count(clustering.clumps(data.points, SMALLEST_CLUMP))


def with_clumps(picture: Panel) -> tuple[Panel, int]:
    labels = clustering.clumps(picture.points, SMALLEST_CLUMP)
    count = clustering.count(labels)
    headline = counted(count, "clump")
    return replace(picture, colouring=colours.by_label(labels), headline=headline), count


def scene(values: Values) -> Scene:
    data = datasets.noise(seed=values["data_seed"])
    plain = panels.panel(data, settings_of(values))
    (pca, _), (picture, drawn) = with_clumps(panels.panel(data, PCA)), with_clumps(plain)
    return Scene(
        puzzle=Board([plain], height=440),
        board=Board([pca, picture], height=400),
        answer="one",
        figures=[("Clumps in the data", str(clumps_in(data))), ("Drawn", str(drawn))],
        caption="The data is pure noise: one round cloud of random numbers. The same search for "
        f"dense clumps of {SMALLEST_CLUMP} or more points ran on the data and on each picture. "
        "Colours mark what it found.",
    )


def hidden(suspect: str, pick: str) -> Exhibit:
    data = {
        "digits": datasets.first_digits(),
        "faint": datasets.blobs([200] * 3, [1] * 3, [0, 4, 8]),
        "noise": datasets.noise(seed=100),
    }[suspect]
    shown = lineup.lineup(data, LINEUP_PERPLEXITY, pick)
    if suspect == "noise" and pick != "none":
        place = lineup.suspects(data, LINEUP_PERPLEXITY)[1]
        caption = f"The data is **{lineup.LETTERS[place].upper()}**, but it is noise like the rest."
        return replace(shown, caption=f"{caption} Only luck could find it.")
    return shown


LESSON = Lesson(
    slug="noise",
    part=COURSE,
    order=5,
    title="Noise",
    question="How many groups are in this data?",
    setting="500 points in 100 dimensions, flattened into a picture.",
    guesses={"one": "Just one", "few": "A handful", "many": "Ten or more"},
    controls=(
        controls.perplexity(default=2),
        replace(controls.DATA_SEED, more=False),
        controls.METHOD,
    ),
    further=(SUSPECT, lineup.PICK),
    scene=scene,
    why="Even in noise, some points happen to lie a little closer than others. t-SNE pulls each "
    "point towards its few nearest and pushes the rest away, so a tiny accident becomes a clump. "
    "The perplexity sets how many neighbours count: the lower it is, the fewer it takes.",
    takeaway="Small clumps appear in pure noise too. Believe only those that survive a higher "
    "perplexity.",
    limit="Real groups can be small as well, and a perplexity far above their size can blur them. "
    "The clump count is no proof either way: it also finds chance patches in PCA's picture.",
    playground=lambda values: {"dataset": "noise", **values},
)
