"""How a descent goes wrong: stopping early, a bad learning rate, another minimum."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from tsne_core import datasets, metrics, runner
from tsne_core.datasets import Dataset
from tsne_core.lessons.descent import SETTINGS, STEPS, data, moment_at, picture_of
from tsne_core.settings import Settings
from tsne_core.views import panels
from tsne_core.views.board import Board, Exhibit, Panel

EARLY_STOPS = (0, 10, 150, STEPS)
RATES = (0.001, None, 1_000_000)


def _scored(dataset: Dataset, picture: Panel, kl: float) -> Panel:
    kept = runner.kept_neighbours(dataset, picture.points).mean()
    return replace(picture, headline=f"KL {kl:.2f}, {kept:.0%} kept")


def _variants(dataset: Dataset, titled: Mapping[str, Settings]) -> tuple[Board, list[float]]:
    """A picture for each of these settings, and each one's KL."""
    runs = runner.gather(runner.fit, [(dataset, settings) for settings in titled.values()])
    kls = [run.kl or 0.0 for run in runs]
    pictures = [
        _scored(dataset, panels.panel(dataset, settings, title), kl)
        for (title, settings), kl in zip(titled.items(), kls, strict=True)
    ]
    return Board(pictures, height=260), kls


def stopping_early() -> Exhibit:
    stops = [moment_at(step) for step in EARLY_STOPS]
    caption = (
        f"Stopped at step {stops[1].step}, the KL is {stops[1].kl:.2f}; at the end, "
        f"{stops[-1].kl:.2f}. “Kept” is the share of each point’s nearest 10 neighbours that stay "
        "near. Each picture is enlarged to fill its frame."
    )
    return Exhibit(
        Board([_scored(data(), picture_of(each), each.kl) for each in stops], height=260), caption
    )


def learning_rates() -> Exhibit:
    board, (low, usual, high) = _variants(
        data(),
        {
            f"Rate {rate:,}" if rate else "Automatic rate": replace(SETTINGS, learning_rate=rate)
            for rate in RATES
        },
    )
    caption = (
        f"After the same {STEPS} steps, the KL is {low:.2f} with tiny steps and {high:.2f} with "
        f"huge ones, which overshoot. The automatic rate reaches **{usual:.2f}**."
    )
    return Exhibit(board, caption)


def minima() -> Exhibit:
    digits = datasets.digits()  # a few hundred points mostly find the same minimum
    starts = {f"Seed {seed}": Settings(init="random", seed=seed) for seed in range(4)}
    board, kls = _variants(digits, starts)
    pictures = [each.points for each in board.panels if isinstance(each, Panel)]
    agreement = min(
        metrics.class_distance_rank(first, second, digits.labels)
        for first, second in combinations(pictures, 2)
    )
    caption = (
        f"On all {len(digits):,} digits, four random starts end with a KL from {min(kls):.3f} to "
        f"{max(kls):.3f}. On the order of "
        f"the gaps between digits, the least alike pair agrees **{agreement:.2f}**, where 1 is "
        "full agreement."
    )
    return Exhibit(board, caption)
