"""The playground's controls, and what a visitor can take away from it."""

import numpy as np

from tsne_core import datasets, runner
from tsne_core.datasets import Dataset
from tsne_core.settings import PCA, Settings
from tsne_core.tsne.affinities import neighbours_needed
from tsne_core.views import controls
from tsne_core.views.board import Board, Table
from tsne_core.views.catalogue import CATALOGUE, DATASET, Entry
from tsne_core.views.comparison import COLOUR, comparison
from tsne_core.views.controls import Control, Slider, Values, settings_of

# Anyone can send a link, so what one may ask for is bounded. `embed` goes much further.
MOST_PAIRS = 3_500_000
MOST_POINTS_FOR_OTHER_METHODS = 2_500  # they are slower, and cannot be stopped half-way
MOST_PAIRS_FOR_OTHER_METHODS = 1_000_000

_RATES = (0, 0.1, 1, 10, 50, 100, 200, 500, 1000, 10_000, 100_000)
_STEPS = (0, 10, 30, 50, 100, 200, 300, 500, 750, 1000, 2000)
FINE_CONTROLS = (
    controls.METHOD,
    Slider(
        "exaggeration", "Early exaggeration", (1, 2, 4, 8, 12, 16, 24, 48), default=12, more=True
    ),
    Slider(
        "lasting_exaggeration", "Lasting exaggeration", (1, 1.5, 2, 4, 8, 12), default=1, more=True
    ),
    Slider("learning_rate", "Learning rate", _RATES, zero="auto", default=0, more=True),
    Slider("steps", "Steps", _STEPS, whole=True, zero="auto", default=0, more=True),
    Slider(
        "theta", "Barnes-Hut θ", (0, 0.1, 0.25, 0.5, 0.75, 1), zero="exact", default=0.5, more=True
    ),
    Slider(
        "tail",
        "Tail (1 is t-SNE, less is heavier)",
        (0.3, 0.5, 0.7, 1, 2, 5, 20, 100),
        default=1,
        more=True,
    ),
    Slider(
        "second_perplexity",
        "Second perplexity (multi-scale)",
        (0, 5, 10, 30, 100, 200, 300, 500),
        zero="none",
        default=0,
        more=True,
    ),
    Slider("dimensions", "Picture dimensions", range(2, 4), whole=True, default=2, more=True),
)


def run_controls(dataset: Dataset) -> list[Control]:
    """The settings that are changed most. The data decides how far the perplexity goes."""
    count = len(dataset)
    perplexity = controls.perplexity(min(count - 1, 1000, MOST_PAIRS // count // 3 - 1))
    return [perplexity, controls.INIT, controls.SEED]


def other_controls(entry: Entry) -> list[Control]:
    return [*entry.controls, COLOUR, *FINE_CONTROLS]


def controls_for(entry: Entry, dataset: Dataset) -> list[Control]:
    """Every control, in the order of the page."""
    return [DATASET, *run_controls(dataset), *other_controls(entry)]


def idle_controls(values: Values) -> str:
    """A sentence on the controls that change nothing under these values, if there are any."""
    if values["method"] in ("umap", "densmap"):
        return (
            "UMAP takes the perplexity as its number of neighbours. It ignores both exaggerations, "
            "the learning rate, steps, θ, tail and second perplexity. Its first run is slow."
        )
    if values["init"] == "pca" and values["method"] in ("tsne", "sklearn-tsne"):
        return "The seed has no effect under a PCA start. Choose Random to see it matter."
    return ""


def view(values: Values) -> tuple[Board, Table]:
    """The pictures, and their scorecard."""
    entry, settings = CATALOGUE[values["dataset"]], settings_of(values)
    dataset = entry.dataset(values)
    _check_work(len(dataset), settings)
    ratios = []
    if entry.make is datasets.clusters:
        has_gaps = values["gap"] != 1 and values["clusters"] > 2
        has_sizes = values["spread"] != 1 or values["count_ratio"] != 1 or not has_gaps
        ratios = ["size"] * has_sizes + ["gap"] * has_gaps
    return comparison(dataset, settings, values["colour"], ratios)


def _check_work(count: int, settings: Settings) -> None:
    ours = settings.method == "tsne"
    if settings.method in ("umap", "densmap"):
        settings = Settings(perplexity=settings.perplexity)  # the rest adds nothing to its work
    k = count - 1 if settings.theta == 0 else neighbours_needed(max(settings.perplexities), count)
    most = MOST_PAIRS if ours else MOST_PAIRS_FOR_OTHER_METHODS
    if not ours and count > MOST_POINTS_FOR_OTHER_METHODS:
        limit = MOST_POINTS_FOR_OTHER_METHODS
        raise ValueError(f"This method is limited to {limit:,} points here, not {count:,}.")
    if count * k > most:
        raise ValueError(
            f"These settings tie {count * k:,} pairs of points, and the playground stops at "
            f"{most:,}. Use fewer points, a lower perplexity, or a θ above zero."
        )


def coordinates_csv(values: Values) -> str:
    dataset, settings = CATALOGUE[values["dataset"]].dataset(values), settings_of(values)
    pictures = {each.method: runner.fit(dataset, each).points for each in (PCA, settings)}
    axes = [f"{name}_{axis}" for name, each in pictures.items() for axis in "xyz"[: each.shape[1]]]
    rows = np.hstack(list(pictures.values())).tolist()
    lines: list[list[object]] = [["row", "group", *axes]]
    lines += [[i, dataset.group_names[dataset.labels[i]], *row] for i, row in enumerate(rows)]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def recipe(values: Values) -> str:
    """Python that remakes the run."""
    entry, settings = CATALOGUE[values["dataset"]], settings_of(values)
    always = ("method", "perplexity", "seed", "init")
    chosen = {
        name: value
        for name, value in vars(settings).items()
        if name in always or value != getattr(Settings, name)
    }
    data_arguments, arguments = (
        ", ".join(f"{name}={value!r}" for name, value in each.items())
        for each in (entry.arguments(values), chosen)
    )
    return (
        "from tsne_core import datasets, embed\n\n"
        f"data = datasets.{entry.make.__name__}({data_arguments})\n"
        f"run = embed(data.points, {arguments})\n"
        "print(run.points)\n"
    )
