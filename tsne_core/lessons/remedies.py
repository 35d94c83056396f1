"""“Doesn't X fix it?” What each remedy repairs, and what it damages."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tsne_core import metrics, runner
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene
from tsne_core.lessons.remedy_trials import (
    REMEDIES,
    TRIALS,
    Result,
    figure,
    result,
    settings_of,
    true_figure,
)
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
RATIO_OF = {"sizes": "size", "gaps": "gap"}  # the trials whose ratio is drawn on the picture


def picture(remedy: str, trial: str, seed: int) -> Panel:
    test, settings = TRIALS[trial], settings_of(remedy, trial, seed)
    data = test.data(seed)
    if trial in RATIO_OF:
        drawn = panels.measured(data, settings, [RATIO_OF[trial]])
    else:
        drawn = panels.panel(data, settings)
    if trial == "tears":
        drawn = with_tears(drawn)
    truth, value = true_figure(trial, seed), figure(remedy, trial, seed)
    headline = f"true {test.spell(truth)}, drawn {test.spell(value)}"
    return replace(drawn, title=REMEDIES[remedy].label, headline=headline)


def _caption(trial: str, found: Result, points: np.ndarray, seed: int) -> str:
    test = TRIALS[trial]
    value, before = test.spell(found.value), test.spell(found.before)
    caption = (
        f"The figure is {test.measured}. It is **{value}** with this remedy, and {before} without."
    )
    if test.shortfall(found.before, found.truth) <= test.near_enough:
        caption += " There was nothing to repair here."
    elif found.verdict == "same" and value != before:
        caption += " That is too small a step towards the truth, or away from it, to count."
    labels = test.data(seed).labels
    if trial == "sizes" and metrics.radii(points, labels).max() < metrics.radius(points) / 100:
        caption += " Both clusters have shrunk to dots, so that ratio means little."
    return caption


def scene(values: Values) -> Scene:
    remedy, trial, seed = values["remedy"], values["trial"], values["seed"]
    test, found = TRIALS[trial], result(remedy, trial, seed)
    before, after = (picture(each, trial, seed) for each in (REMEDIES[remedy].against, remedy))
    question = f"The figure is {test.measured}. The remedy to try: {REMEDIES[remedy].label}."
    return Scene(
        puzzle=Board([replace(before, title=question)], height=410),
        board=Board([before, after], height=380),
        answer=found.verdict,
        figures=[("Without", test.spell(found.before)), ("With", test.spell(found.value))],
        caption=_caption(trial, found, after.points, seed),
    )


def scorecard(remedies: Sequence[str], seed: int) -> dict[str, dict[str, Result]]:
    """Each of these remedies' result in each trial."""
    results = iter(
        runner.gather(result, [(each, trial, seed) for each in remedies for trial in TRIALS])
    )
    return {remedy: {trial: next(results) for trial in TRIALS} for remedy in remedies}


def cell(remedy: str, trial: str, seed: int) -> Exhibit:
    """The picture behind one cell of the scorecard."""
    found, drawn = result(remedy, trial, seed), picture(remedy, trial, seed)
    return Exhibit(Board([drawn]), _caption(trial, found, drawn.points, seed))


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
