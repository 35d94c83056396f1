"""The built-in datasets that a page can offer, with the controls of each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tsne_core import datasets
from tsne_core.datasets import Dataset
from tsne_core.views import controls
from tsne_core.views.controls import Choice, Control, Slider, Values


@dataclass(frozen=True)
class Entry:
    label: str
    make: Callable[..., Dataset]  # a public function of tsne_core.datasets
    controls: Sequence[Control] = ()  # each key is an argument of `make`; data_seed is its seed
    fixed: Mapping[str, Any] = field(default_factory=dict)  # its other arguments
    credit: str = ""

    def arguments(self, values: Values) -> dict[str, Any]:
        chosen = {
            control.key.removeprefix("data_"): values[control.key] for control in self.controls
        }
        return {**self.fixed, **chosen}

    def dataset(self, values: Values) -> Dataset:
        return self.make(**self.arguments(values))


def _clusters(label: str, clusters: int, count: int, spread: float = 1, gap: float = 1) -> Entry:
    counts = (*range(10, 100, 10), *range(100, 1001, 50))
    ratios = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10)
    sliders = (
        controls.spread(spread),
        controls.gap(gap),
        Slider("count", "Points per cluster", counts, whole=True, default=count),
        Slider("count_ratio", "Points in the last cluster", ratios, unit="×", default=1, more=True),
        Slider("clusters", "Clusters", range(2, 9), whole=True, default=clusters, more=True),
        Slider("dimension", "Data dimensions", range(1, 101), whole=True, default=10, more=True),
        controls.DATA_SEED,
    )
    return Entry(label, datasets.clusters, sliders)


CATALOGUE = {
    "sizes": _clusters("Two sizes", clusters=2, count=500, spread=10),
    "gaps": _clusters("Two gaps", clusters=3, count=300, gap=10),
    "clusters": _clusters("Gaussian clusters", clusters=4, count=200, spread=3, gap=3),
    "digits": Entry("Handwritten digits", datasets.digits, credit=datasets.DIGITS_CREDIT),
}
DATASET = Choice(
    "dataset", "Dataset", {slug: entry.label for slug, entry in CATALOGUE.items()}, default="sizes"
)
