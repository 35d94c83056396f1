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


def _count(default: int, most: int = 1000) -> Slider:
    return Slider("count", "Points", range(50, most + 1, 50), whole=True, default=default)


def _dimension(default: int) -> Slider:
    stops = range(1, 101)
    return Slider("dimension", "Data dimensions", stops, whole=True, default=default, more=True)


DETOUR = Slider(
    "detour",
    "Length of the detour",
    (0, 3, 10, 30, 100, 300, 1000),
    zero="none",
    default=100,
    help="Its square is added to every squared distance. A cluster's radius is about 3.",
)
SEPARATION = Slider(
    "separation",
    "Separation",
    range(9),
    whole=True,
    default=3,
    help="The distance between the two groups' centres, in standard deviations.",
)
_RADII = Slider(
    "radii", "Outlier's distance", (3, 10, 30, 100, 300, 3000), unit=" radii", default=30
)


def _clusters(label: str, clusters: int, count: int, spread: float = 1, gap: float = 1) -> Entry:
    counts = (*range(10, 100, 10), *range(100, 1001, 50))
    ratios = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10)
    sliders = (
        controls.spread(spread),
        controls.gap(gap),
        Slider("count", "Points per cluster", counts, whole=True, default=count),
        Slider("count_ratio", "Points in the last cluster", ratios, unit="×", default=1, more=True),
        Slider("clusters", "Clusters", range(2, 9), whole=True, default=clusters, more=True),
        _dimension(10),
        controls.DATA_SEED,
    )
    return Entry(label, datasets.clusters, sliders)


def _shape(slug: str) -> Entry:
    shape = datasets.SHAPES[slug]
    sliders = [_count(shape.count, most=500)]  # some shapes have as many columns as rows
    sliders += [_dimension(shape.dimension)] if shape.dimension else []
    sliders += [controls.DATA_SEED] if shape.is_random else []
    label = f"Shape: {shape.label}"
    return Entry(label, datasets.shape, sliders, {"name": slug}, datasets.GALLERY_CREDIT)


CATALOGUE = {
    "sizes": _clusters("Two sizes", clusters=2, count=500, spread=10),
    "gaps": _clusters("Two gaps", clusters=3, count=300, gap=10),
    "clusters": _clusters("Gaussian clusters", clusters=4, count=200, spread=3, gap=3),
    "digits": Entry("Handwritten digits", datasets.digits, credit=datasets.DIGITS_CREDIT),
    "first-digits": Entry(
        "Some of the digits", datasets.first_digits, [_count(600)], credit=datasets.DIGITS_CREDIT
    ),
    "noise": Entry("Noise", datasets.noise, [_count(500), _dimension(100), controls.DATA_SEED]),
    "trajectory": Entry("Trajectory", datasets.trajectory, [_count(600), controls.DATA_SEED]),
    "impostor": Entry("Impostor clusters", datasets.impostor, [DETOUR, controls.DATA_SEED]),
    "outlier": Entry("One outlier", datasets.outlier, [_RADII, controls.DATA_SEED]),
    "pancakes": Entry("Stacked pancakes", datasets.pancakes, [controls.DATA_SEED]),
    "overlap": Entry("Overlapping groups", datasets.overlap, [SEPARATION, controls.DATA_SEED]),
    **{slug: _shape(slug) for slug in datasets.SHAPES},
}
DATASET = Choice(
    "dataset", "Dataset", {slug: entry.label for slug, entry in CATALOGUE.items()}, default="sizes"
)
