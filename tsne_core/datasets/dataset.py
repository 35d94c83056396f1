"""Points, and what is known about them."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tsne_core.cache import Cache


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows whose Euclidean distances count as the truth."""

    name: str
    points: np.ndarray  # (n, features)
    labels: np.ndarray  # (n,), each an index into group_names
    group_names: tuple[str, ...] = ("all",)
    images: np.ndarray | None = None  # (n, height, width), ink from 0 to 255
    ordered: bool = False  # whether the rows follow a path
    # Set on a visitor's own data. Whatever is computed from such data is kept here, never in
    # the shared cache, and so goes when the data goes.
    private_cache: Cache | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if len(self.labels) != len(self.points):
            raise ValueError(f"There are {len(self.labels)} labels for {len(self.points)} rows.")

    def __len__(self) -> int:
        return len(self.points)

    @cached_property
    def digest(self) -> str:
        """A fingerprint of everything in the dataset."""
        fingerprint = hashlib.sha256(repr((self.name, self.group_names, self.ordered)).encode())
        for array in (self.points, self.labels, self.images):
            if array is not None:
                fingerprint.update(repr((array.shape, array.dtype)).encode())
                fingerprint.update(np.ascontiguousarray(array).data)
        return fingerprint.hexdigest()


def ungrouped(name: str, points: np.ndarray, *, ordered: bool = False) -> Dataset:
    """A dataset whose points all belong to one group."""
    return Dataset(name, points, np.zeros(len(points), dtype=int), ordered=ordered)


def grouped(name: str, groups: dict[str, np.ndarray]) -> Dataset:
    """A dataset stacked from the points of each named group."""
    labels = np.repeat(np.arange(len(groups)), [len(points) for points in groups.values()])
    return Dataset(name, np.vstack(list(groups.values())), labels, tuple(groups))
