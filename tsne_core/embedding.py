"""From data and settings to a picture, for every method."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from tsne_core import imports, umap_process
from tsne_core.checks import as_points, neighbours_for, unit_rows
from tsne_core.neighbours import Neighbours, nearest
from tsne_core.settings import Settings
from tsne_core.tsne import affinities, schedule, start
from tsne_core.tsne.descent import Descent

# Called now and then with the share of the work that is done. Raising from it cancels the run.
Progress = Callable[[float], None]


@dataclass(frozen=True, eq=False)
class Run:
    """A finished picture. Only our own t-SNE records how it got there."""

    points: np.ndarray  # (n, dimensions), in the order of the data's rows
    settings: Settings
    kl: float | None = None  # the final KL divergence, for t-SNE
    frames: np.ndarray | None = field(default=None, repr=False)  # (frames, n, dimensions)
    frame_steps: np.ndarray | None = field(default=None, repr=False)  # the step of each frame
    kl_curve: np.ndarray | None = field(default=None, repr=False)  # the KL of each frame


class Source:
    """The data, and the slow facts about it that several runs could share."""

    def __init__(self, points: ArrayLike) -> None:
        self.points = as_points(points)

    def neighbours(self, k: int, progress: Progress) -> Neighbours:
        return nearest(_in_everyday_units(self.points), k, progress)

    def components(self, dimensions: int) -> np.ndarray:
        return start.principal_components(self.points, dimensions)

    def resting(self) -> AbstractContextManager:
        """Entered while a run only waits for another process."""
        return nullcontext()


def embed(
    X: ArrayLike,
    method: str = "tsne",
    perplexity: float = 30,
    seed: int = 0,
    init: str = "pca",
    *,
    metric: str = "euclidean",
    progress: Progress | None = None,
    **more: Any,
) -> Run:
    """Draw the rows of `X`. Further keywords are the fields of `Settings`.

    `metric` is "euclidean" or "cosine". Unusable input raises a ValueError that names the cause.
    """
    settings = Settings(method, perplexity, seed, init, **more)
    if metric not in ("euclidean", "cosine"):
        raise ValueError(f"metric must be euclidean or cosine, not {metric!r}.")
    source = Source(unit_rows(as_points(X)) if metric == "cosine" else X)
    return draw(source, settings, progress or (lambda done: None))


def draw(source: Source, settings: Settings, progress: Progress) -> Run:
    progress(0.0)
    run = _METHODS[settings.method](source, settings, progress)
    progress(1.0)
    return run


def begin_descent(source: Source, settings: Settings, progress: Progress) -> Descent:
    """P and the starting picture, ready for the first step."""
    count = len(source.points)
    neighbours = source.neighbours(neighbours_for(settings, count), progress)
    if settings.init == "pca":
        first = start.pca_start(source.components(settings.dimensions))
    else:
        first = start.random_start(count, settings.dimensions, settings.seed)
    joint = affinities.joint(neighbours, settings.perplexities)
    return Descent(joint, first, settings.theta, settings.tail)


def _tsne(source: Source, settings: Settings, progress: Progress) -> Run:
    descent = begin_descent(source, settings, lambda done: progress(0.25 * done))
    history, steps = [], schedule.total_steps(settings, len(source.points))
    for kl in schedule.descend(descent, settings):
        history.append((descent.points.copy(), descent.steps_taken, kl))
        progress(0.25 + 0.75 * descent.steps_taken / steps)
    frames, frame_steps, kl_curve = map(np.array, zip(*history, strict=True))
    points = frames[-1].astype(np.float64)
    return Run(points, settings, float(kl_curve[-1]), frames, frame_steps, kl_curve)


def _sklearn_tsne(source: Source, settings: Settings, progress: Progress) -> Run:
    with imports.ONE_AT_A_TIME:
        from sklearn.manifold import TSNE

    neighbours_for(settings, len(source.points))
    for name in ("tail", "lasting_exaggeration", "second_perplexity"):
        if getattr(settings, name) != getattr(Settings, name):
            raise ValueError(f"scikit-learn's t-SNE has no {name.replace('_', ' ')} setting.")
    if settings.steps is not None and settings.steps <= 250:
        raise ValueError("scikit-learn's t-SNE needs more than 250 steps.")
    init: str | np.ndarray = settings.init
    if init == "pca" and source.points.shape[1] < settings.dimensions:
        init = start.pca_start(source.components(settings.dimensions))  # its own would stay flat
    model = TSNE(
        settings.dimensions,
        perplexity=settings.perplexity,
        early_exaggeration=settings.exaggeration,
        learning_rate=settings.learning_rate or "auto",
        max_iter=settings.steps or 1000,
        init=init,
        random_state=settings.seed,
        method="barnes_hut" if settings.theta else "exact",
        angle=settings.theta,
    )
    picture = model.fit_transform(_for_a_library(source, settings)).astype(np.float64)
    return Run(picture, settings, float(model.kl_divergence_))


def _umap(source: Source, settings: Settings, progress: Progress) -> Run:
    """Of the settings, UMAP takes the perplexity, the start, the seed and the dimensions."""
    neighbours_for(Settings(perplexity=settings.perplexity), len(source.points))
    k = umap_process.neighbours_needed(settings.perplexity)
    neighbours = source.neighbours(k, lambda done: progress(0.05 * done))
    picture = umap_process.picture(
        _for_a_library(source, settings),
        neighbours,
        settings,
        lambda done: progress(0.05 + 0.95 * done),
        source.resting,
    )
    return Run(picture, settings)


def _pca(source: Source, settings: Settings, progress: Progress) -> Run:
    return Run(source.components(settings.dimensions), settings)


def _for_a_library(source: Source, settings: Settings) -> np.ndarray:
    points = _in_everyday_units(source.points)
    if np.abs(points).max() > 1000 * np.ptp(points, axis=0).max():
        points = points - points.mean(axis=0)  # far from the origin, their distances are blurred
    # Its PCA start needs as many columns as the picture has axes; zeros change no distance.
    return np.pad(points, ((0, 0), (0, max(settings.dimensions - points.shape[1], 0))))


def _in_everyday_units(points: np.ndarray) -> np.ndarray:
    """The same shape at a size whose squared distances neither overflow nor vanish."""
    extent = np.ptp(points, axis=0).max()
    return points if 1e-3 < extent < 1e6 else np.ldexp(points, -np.frexp(extent)[1])


_METHODS = {
    "tsne": _tsne,
    "sklearn-tsne": _sklearn_tsne,
    "umap": _umap,
    "densmap": _umap,
    "pca": _pca,
}
