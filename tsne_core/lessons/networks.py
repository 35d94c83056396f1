"""t-SNE has no function for new points. What networks can add, and at what price."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.embedding import Source
from tsne_core.lessons import network_training
from tsne_core.lessons.lesson import INSIDE, Lesson, Scene
from tsne_core.settings import PCA, Settings
from tsne_core.views import colours, controls, panels
from tsne_core.views.board import Board, Exhibit, Line, Panel, Table
from tsne_core.views.controls import Slider, Values
from tsne_core.views.labels import group_names

OLD = 600  # digits in the first picture
TRAINING = 1400  # digits that the network sees; the rest are held out
ARROWS = 40
CODE = Slider("code", "Numbers in the code", (2, 3, 5, 10, 20, 32), whole=True, default=10)


def superimposed(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """The old points of `after`, moved, turned, mirrored and scaled to best match `before`."""
    turned = metrics.aligned(after[: len(before)], before)
    return turned * (turned * before).sum() / (turned**2).sum() + before.mean(axis=0)


def typical_move(before: np.ndarray, moved: np.ndarray) -> float:
    """The median distance moved, in radii of the picture."""
    return float(np.median(np.linalg.norm(moved - before, axis=1)) / metrics.radius(before))


def scene(values: Values) -> Scene:
    added, settings = values["added"], Settings(init=values["init"])
    old = datasets.first_digits(OLD)
    before = panels.panel(old, settings, f"{OLD} digits")
    refit = panels.panel(datasets.first_digits(OLD + added), settings)
    moved = superimposed(before.points, refit.points)
    move = round(typical_move(before.points, moved), 2)  # the answer has to agree with the figure
    rows = np.random.default_rng(0).choice(OLD, ARROWS, replace=False)
    after = replace(
        before,
        title=f"The same {OLD}, run with {added} more",
        points=moved,
        key=refit.key,
        marks=[Line(before.points[row], moved[row]) for row in rows],
        frames=np.array([before.points, moved]),
    )
    furthest = np.linalg.norm(moved - before.points, axis=1).max() / metrics.radius(before.points)
    amount = f"{move:.0%}" if move else "under 1%"
    return Scene(
        puzzle=Board([before], height=440),
        board=Board([before, after], frame_labels=["first run", "second run"]),
        answer="still" if move == 0 else "little" if move <= 0.1 else "far",
        figures=[("Typical move", f"{move:.0%}"), ("Furthest", f"{furthest:.0%}")],
        caption=f"After the best turn and resizing, the typical old digit has moved **{amount}** "
        f"of the picture’s radius. Lines lead back to where {ARROWS} of them were.",
    )


def shuffled_digits() -> Dataset:
    """The digits in a random order, so that the held-out ones are like the rest."""
    digits = datasets.digits()
    order = np.random.default_rng(0).permutation(len(digits))
    return replace(digits, points=digits.points[order], labels=digits.labels[order], images=None)


def placement(digits: Dataset, picture: np.ndarray) -> tuple[float, float]:
    """How well the held-out digits are placed among the training digits.

    The share of their nearest 10 that is kept, and how often the nearest drawn is the same digit.
    """
    true, drawn = (
        KDTree(points[:TRAINING]).query(points[TRAINING:], metrics.NEIGHBOURS)[1]
        for points in (digits.points, picture)
    )
    kept = (true[:, :, None] == drawn[:, None, :]).any(axis=2).mean()
    return float(kept), float((digits.labels[drawn[:, 0]] == digits.labels[TRAINING:]).mean())


def parametric() -> Exhibit:
    digits = shuffled_digits()
    runner.stage("Training the network…", 0, 0.9)
    training = network_training.parametric_tsne(
        digits.points[:TRAINING], digits.points, runner.checkpoint
    )
    steps, frames = zip(*training, strict=True)
    runner.stage("Scoring it…", 0.9, 1)
    held_out = colours.by_label(np.where(np.arange(len(digits)) < TRAINING, -1, digits.labels))
    network = Panel(
        "Network",
        frames[-1],
        held_out,
        "parametric",
        runner.key_of(digits, "parametric"),
        marks=group_names(digits, frames[-1]),
        frames=np.array(frames),
    )
    refit = replace(panels.panel(digits, Settings(), "t-SNE refit"), colouring=held_out)
    scores = [placement(digits, each.points) for each in (network, refit, runner.fit(digits, PCA))]
    kept, right = ([f"{share:.0%}" for share in shares] for shares in zip(*scores, strict=True))
    table = Table(
        ["Held-out digits", "Network", "t-SNE refit", "PCA"],
        [["Nearest 10 training digits kept", *kept], ["Lands next to the same digit", *right]],
    )
    caption = (
        f"The network learnt from the {TRAINING:,} faint digits, and never saw the "
        f"{len(digits) - TRAINING} coloured ones. It puts **{right[0]}** of those next to the same "
        f"digit, and keeps **{kept[0]}** of their neighbours. A refit, which sees them all and "
        f"moves the faint ones, keeps {kept[1]}."
    )
    labels = [f"training step {step}" for step in steps]
    return Exhibit(Board([network, refit], height=320, frame_labels=labels), caption, table)


def codes(size: int) -> Exhibit:
    digits = datasets.digits()
    runner.stage("Training the autoencoder…", 0, 0.8)
    code, rebuilt = network_training.autoencoder(digits.points, size, runner.checkpoint)
    runner.stage("Running t-SNE on each…", 0.8, 1)
    components = Source(digits.points).components(size)
    inputs = {
        "64 pixels": digits,
        f"PCA: {size} numbers": replace(digits, points=components),
        f"Autoencoder: {size} numbers": replace(digits, points=code),
    }
    pictures = [panels.panel(each, Settings(), title) for title, each in inputs.items()]
    kept = [runner.kept_neighbours(digits, each.points).mean() for each in pictures]
    scored = [
        replace(picture, headline=f"{share:.0%} kept")
        for picture, share in zip(pictures, kept, strict=True)
    ]
    by_pca = components.var(axis=0).sum() / digits.points.var(axis=0).sum()
    caption = (
        f"The autoencoder rebuilds {rebuilt:.0%} of the pixels’ variance, and PCA {by_pca:.0%}. "
        f"Of the nearest 10 neighbours in the pixels, t-SNE keeps **{kept[2]:.0%}** from the "
        f"code, {kept[1]:.0%} from PCA, and **{kept[0]:.0%}** from the pixels themselves."
    )
    return Exhibit(Board(scored, height=280), caption)


LESSON = Lesson(
    slug="networks",
    part=INSIDE,
    order=5,
    title="Networks",
    question="Add points and run it again. How far do the old ones move?",
    setting=f"t-SNE has drawn {OLD} handwritten digits. Now more arrive, and it runs on all of "
    "them with the same settings. How far does a typical old digit move?",
    guesses={
        "still": "Hardly at all",
        "little": "Up to a tenth of the picture’s radius",
        "far": "Further than that",
    },
    controls=(
        Slider("added", "Digits added", (1, 5, 10, 30, 60, 100, 300, 600), whole=True, default=60),
        controls.INIT,
    ),
    scene=scene,
    why="t-SNE learns a position for each point, and no rule that leads from a point to its "
    "position. A new point has nothing to be fed into. Running again changes P, and the descent "
    "finds another balance for everybody.",
    takeaway="To place new points on a fixed map you need a function, and it has to be tested on "
    "points that it never saw.",
    limit="Some libraries can freeze the old points and optimise only the new ones. And these "
    "networks are small, so that they train while you wait: larger ones may do better. On data "
    "where pixel distances mean little, a learnt code can be the better truth.",
    further=(CODE,),
)
