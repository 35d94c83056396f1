"""Everything that decides a picture, apart from the data."""

from dataclasses import dataclass
from math import inf
from numbers import Integral, Real

METHOD_NAMES = {
    "tsne": "t-SNE",
    "sklearn-tsne": "t-SNE (scikit-learn)",
    "umap": "UMAP",
    "densmap": "densMAP",
    "pca": "PCA",
}
INITS = ("pca", "random")

# Each number's type, least value and greatest value.
_NUMBERS = {
    "perplexity": (float, 1, inf),
    "seed": (int, 0, 2**32 - 1),
    "exaggeration": (float, 1, 1000),
    "lasting_exaggeration": (float, 1, 1000),
    "learning_rate": (float, 1e-6, 1e9),
    "steps": (int, 1, 100_000),
    "theta": (float, 0, 2),
    "tail": (float, 0.05, 1000),
    "dimensions": (int, 1, 10),
    "second_perplexity": (float, 1, inf),
}
_OPTIONAL = {"learning_rate", "steps", "second_perplexity"}


@dataclass(frozen=True)
class Settings:
    method: str = "tsne"
    perplexity: float = 30.0
    seed: int = 0
    init: str = "pca"
    exaggeration: float = 12.0  # of attraction, in the first steps
    lasting_exaggeration: float = 1.0  # and in all the others
    learning_rate: float | None = None  # on scikit-learn's scale; None follows the data's size
    steps: int | None = None  # None is as many as the method needs
    theta: float = 0.5  # Barnes-Hut's coarseness; 0 is exact t-SNE, over all pairs
    tail: float = 1.0  # a in the kernel (1 + d²/a)^-a: below 1 is heavier, large is Gaussian
    dimensions: int = 2
    second_perplexity: float | None = None  # multi-scale: P is the average over both

    def __post_init__(self) -> None:
        for name, allowed in (("method", METHOD_NAMES), ("init", INITS)):
            value = getattr(self, name)
            if not isinstance(value, str) or value not in allowed:
                raise ValueError(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")
        for name, (kind, least, most) in _NUMBERS.items():
            value = getattr(self, name)
            if value is None and name in _OPTIONAL:
                continue
            is_number = isinstance(value, Integral if kind is int else Real)
            if not (is_number and least <= value <= most and value < inf):
                what = "a whole number" if kind is int else "a number"
                span = f"of at least {least}" if most == inf else f"from {least:,} to {most:,}"
                raise ValueError(f"{name} must be {what} {span}, not {value!r}.")
            # 30 and 30.0 are the same setting, and so must give the same key.
            object.__setattr__(self, name, kind(value))

    @property
    def perplexities(self) -> tuple[float, ...]:
        second = self.second_perplexity
        return (self.perplexity,) if second is None else (self.perplexity, second)


PCA = Settings(method="pca")
