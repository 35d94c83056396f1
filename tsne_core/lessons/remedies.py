"""“Doesn't X fix it?” What each remedy repairs, and what it damages."""

from collections.abc import Sequence
from dataclasses import replace

from tsne_core import metrics, runner
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene
from tsne_core.lessons.remedy_trials import REMEDIES, TRIALS, Result, result, settings_of
from tsne_core.lessons.shapes import with_tears
from tsne_core.views import panels
from tsne_core.views.board import Board, Exhibit, Panel
from tsne_core.views.controls import Choice, Slider, Values

VERDICTS = {
    "repairs": "It repairs it",
    "helps": "It helps",
    "same": "No clear change",
    "worse": "It makes it worse",
}
SLOW = ("umap", "densmap")  # the scorecard fills these rows in by themselves
QUICK = tuple(remedy for remedy in REMEDIES if remedy not in SLOW)


def picture(remedy: str, trial: str, seed: int) -> Panel:
    test = TRIALS[trial]
    data, found = test.data(seed), result(remedy, trial, seed)
    drawn = panels.panel(data, settings_of(remedy, trial, seed), REMEDIES[remedy].label)
    if trial == "sizes":
        drawn = replace(
            drawn,
            marks=[
                *panels.radius_circles(data, drawn.points),
                *panels.group_names(data, drawn.points, above=True),
            ],
        )
    elif trial == "gaps":
        drawn = replace(drawn, marks=[*panels.gap_lines(data, drawn.points), *drawn.marks])
    elif trial == "tears":
        drawn = with_tears(drawn)
    return replace(
        drawn, headline=f"true {test.spell(found.truth)}, drawn {test.spell(found.value)}"
    )


def _caption(remedy: str, trial: str, seed: int) -> str:
    test, found = TRIALS[trial], result(remedy, trial, seed)
    caption = (
        f"The figure is {test.measured}. It is **{test.spell(found.value)}** with this remedy, and "
        f"{test.spell(found.before)} without."
    )
    data, points = test.data(seed), picture(remedy, trial, seed).points
    if trial == "sizes" and metrics.radii(points, data.labels).max() < metrics.radius(points) / 100:
        caption += " Both clusters have shrunk to dots, so that ratio means little."
    return caption


def scene(values: Values) -> Scene:
    remedy, trial, seed = values["remedy"], values["trial"], values["seed"]
    test, found = TRIALS[trial], result(remedy, trial, seed)
    before = picture(REMEDIES[remedy].against, trial, seed)
    question = f"The figure is {test.measured}. The remedy to try: {REMEDIES[remedy].label}."
    return Scene(
        puzzle=Board([replace(before, title=question)], height=410),
        board=Board([before, picture(remedy, trial, seed)], height=380),
        answer=found.verdict,
        figures=[("Without", test.spell(found.before)), ("With", test.spell(found.value))],
        caption=_caption(remedy, trial, seed),
    )


def scorecard(remedies: Sequence[str], seed: int) -> dict[str, dict[str, Result]]:
    """Each of these remedies' result in each trial."""
    results = iter(
        runner.gather(result, [(each, trial, seed) for each in remedies for trial in TRIALS])
    )
    return {remedy: {trial: next(results) for trial in TRIALS} for remedy in remedies}


def cell(remedy: str, trial: str, seed: int) -> Exhibit:
    """The picture behind one cell of the scorecard."""
    return Exhibit(Board([picture(remedy, trial, seed)]), _caption(remedy, trial, seed))


LESSON = Lesson(
    slug="remedies",
    part=INSIDE,
    order=6,
    title="Remedies",
    question="Doesn’t this remedy fix it?",
    setting="Every pitfall has a remedy that somebody recommends. Above the picture are one "
    "fault, measured, and one remedy. What will the remedy do to that fault?",
    guesses=VERDICTS,
    controls=(
        Choice(
            "remedy",
            "Remedy",
            {slug: remedy.label for slug, remedy in REMEDIES.items()},
            default="large-perplexity",
        ),
        Choice(
            "trial", "Trial", {slug: each.label for slug, each in TRIALS.items()}, default="gaps"
        ),
        Slider(
            "seed",
            "Sample",
            range(1, 6),
            whole=True,
            default=1,
            help="Fresh data and a fresh random start. A verdict that changes with it was luck.",
        ),
    ),
    scene=scene,
    why="A flat picture cannot keep everything, so a remedy can only change what is kept. Wider "
    "neighbourhoods and stronger pulls favour the large scale, heavy tails the small scale, and "
    "densMAP adds a term for density.",
    takeaway="Choose the remedy for the claim that you want to make, and measure what it costs.",
    limit="Each cell is one run on a few hundred points, at one strength of the remedy, "
    "and where whole clusters land is partly luck: try another sample. A "
    "perplexity of 200 is about a whole cluster here, but not in a large dataset. UMAP has "
    "settings of its own that are not explored.",
)
