"""Pure noise is drawn in clumps."""

from dataclasses import replace

from tsne_core import clustering, datasets, runner
from tsne_core.lessons.lesson import COURSE, Lesson, Scene
from tsne_core.names import counted
from tsne_core.neighbours import nearest
from tsne_core.settings import PCA
from tsne_core.views import colours, controls, lineup, panels
from tsne_core.views.board import Board, Exhibit, Panel
from tsne_core.views.controls import Choice, Values, settings_of

TIES = 5
LINEUP_PERPLEXITY = 10
SUSPECT = Choice(
    "suspect",
    "Data to hide",
    {"digits": "Digits", "faint": "Faint groups", "noise": "Noise"},
    default="faint",
)


def with_islands(picture: Panel) -> tuple[Panel, int]:
    """The picture with its ties drawn and its islands coloured, and their number."""
    ties = nearest(picture.points, TIES).indices
    labels = clustering.islands(ties)
    count = clustering.count(labels)
    colouring, headline = colours.by_label(labels), counted(count, "island")
    return replace(picture, ties=ties, colouring=colouring, headline=headline), count


def scene(values: Values) -> Scene:
    data = datasets.noise(seed=values["data_seed"])
    plain = panels.panel(data, settings_of(values))
    (pca, _), (picture, drawn) = with_islands(panels.panel(data, PCA)), with_islands(plain)
    true = clustering.count(clustering.islands(runner.true_neighbours(data, TIES).indices))
    seen = (
        f"You may see more clumps: one of {TIES} points or fewer is always tied to another."
        if drawn > 1
        else f"Here all of {plain.title}'s picture hangs together."
    )
    return Scene(
        puzzle=Board([plain], height=440),
        board=Board([pca, picture], height=400),
        answer="one",
        figures=[("True islands", str(true)), ("Drawn", str(drawn))],
        caption="The data is pure noise: one round cloud of random numbers. Lines tie each point "
        f"to its {TIES} nearest, and what hangs together counts as one island. {seen}",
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
    takeaway="Small clumps appear in pure noise too. Doubt any that vanish at a higher perplexity.",
    limit="Real groups can be small too, and a perplexity far above their size can blur them. And "
    "a line-up only tells data from one Gaussian cloud: skewed or curved data stands out in it "
    "without having any groups.",
    playground=lambda values: {"dataset": "noise", **values},
)
