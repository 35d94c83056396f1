"""Which pictures a claim is put to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tsne_core.claims import MARGIN
from tsne_core.datasets import Dataset
from tsne_core.runner import fit, gather
from tsne_core.settings import Settings

PERPLEXITIES = (30.0, 10.0)
MOST_RUNS = 30


@dataclass(frozen=True, eq=False)
class Picture:
    points: np.ndarray
    settings: Settings | None = None  # None if it came with the data

    @property
    def title(self) -> str:
        if self.settings is None:
            return "Your picture"
        return f"Perplexity {self.settings.perplexity:g}, seed {self.settings.seed}"


@dataclass(frozen=True)
class Plan:
    starts: int = 3  # random ones: under a PCA start, every seed gives the same picture
    perplexities: Sequence[float] | None = None  # None is the usual two
    margin: float = MARGIN

    def __post_init__(self) -> None:
        if not 1 < self.margin <= 100:
            raise ValueError(f"The margin must be above 1 and at most 100, not {self.margin:g}.")
        if self.perplexities is not None and not len(self.perplexities):
            raise ValueError("At least one perplexity is needed.")
        if not 0 <= self.starts * len(self.perplexities or PERPLEXITIES) <= MOST_RUNS:
            raise ValueError(f"Starts times perplexities must be from 0 to {MOST_RUNS}.")

    def perplexities_for(self, count: int) -> list[float]:
        """Those asked for; or the usual two, less in proportion where the rows are too few."""
        shrink = min((count - 1) / 3 / max(PERPLEXITIES), 1)
        usual = [max(round(perplexity * shrink), 1) for perplexity in PERPLEXITIES]
        return list(dict.fromkeys(self.perplexities or usual))

    def runs(self, count: int) -> list[Settings]:
        """The settings of each run on `count` rows."""
        return [
            Settings(perplexity=perplexity, seed=seed, init="random")
            for perplexity in self.perplexities_for(count)
            for seed in range(self.starts)
        ]


def pictures_of(
    dataset: Dataset, brought: np.ndarray | None, plan: Plan, most: int | None = None
) -> list[Picture]:
    """The picture that came with the data, if one did, and then the plan's runs."""
    pictures = [] if brought is None else [Picture(brought)]
    runs = plan.runs(len(dataset))[: None if most is None else most - len(pictures)]
    if not pictures and not runs:
        raise ValueError("With no random starts, a picture has to come with the data.")
    finished = gather(fit, [(dataset, settings) for settings in runs])
    return pictures + [Picture(run.points, run.settings) for run in finished]
