"""The five kinds of statement, each as one ratio that data and picture are both asked for."""

import csv
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from tsne_core.claims.evidence import Evidence, Lengths, jackknife, ratio
from tsne_core.claims.valley import FEWEST_ROWS, valley
from tsne_core.metrics import gap, radius
from tsne_core.names import find_name, listed, quoted

# Each group's name, and a mask of its rows.
Groups = Mapping[str, np.ndarray]


def _wider(a: np.ndarray, b: np.ndarray) -> tuple[float, float]:
    return radius(a), radius(b)


def _closer(a: np.ndarray, b: np.ndarray, c: np.ndarray) -> tuple[float, float]:
    return gap(a, c), gap(a, b)


def _outlying(a: np.ndarray, others: np.ndarray) -> tuple[float, float]:
    """The root-mean-square distance of A's rows from the others' centroid, in their radii."""
    return float(np.hypot(gap(a, others), radius(a))), radius(others)


@dataclass(frozen=True)
class Kind:
    statement: str  # with a place for each group
    measure: str  # what the ratio is, in words
    fewest_rows: int = 1

    @property
    def group_count(self) -> int:
        return self.statement.count("{}")


KINDS = {
    "wider": Kind("{} is wider than {}", "the ratio of radii", fewest_rows=3),
    "closer": Kind("{} is closer to {} than to {}", "the ratio of gaps"),
    "larger": Kind("{} is larger than {}", "the ratio of sizes"),
    "separate": Kind("{} and {} are separate", "the depth of the valley", FEWEST_ROWS),
    "outlying": Kind("{} is outlying", "its distance in radii of the rest"),
}


@dataclass(frozen=True)
class Claim:
    """A statement about some groups, such as `Claim("wider", ("A", "B"))`."""

    kind: str
    groups: tuple[str, ...]

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"{self.kind!r} is no kind of claim. Use one of: {', '.join(KINDS)}.")
        count = KINDS[self.kind].group_count
        if len(self.groups) != count:
            example = f"{self.kind}:{','.join('ABC'[:count])}"
            raise ValueError(
                f"A claim of {self.kind!r} is written {example}, but this one names "
                f"{len(self.groups)}. Put a name that holds a comma in double quotes."
            )

    @classmethod
    def parse(cls, text: str) -> "Claim":
        """Read the form `wider:A,B`."""
        kind, _, names = text.partition(":")
        groups = next(csv.reader([" ".join(names.splitlines())], skipinitialspace=True), [])
        return cls(kind.strip().lower(), tuple(name.strip() for name in groups))

    def __str__(self) -> str:
        return KINDS[self.kind].statement.format(*map(quoted, self.groups))

    def with_rests(self, groups: Groups) -> tuple["Claim", Groups]:
        """Put a part against the rest of its whole: the claim that results, and the new groups.

        Where two groups share rows, the larger gives them up.
        """
        names, rests = [], {}
        for name in self.groups:
            rows = groups[name]
            parts = [
                other
                for other in self.groups
                if (groups[other] & rows).any() and groups[other].sum() < rows.sum()
            ]
            if parts:
                name = f"{name} without {' and '.join(parts)}"
                rests[name] = rows & ~np.any([groups[part] for part in parts], axis=0)
            names.append(name)
        return Claim(self.kind, tuple(names)), rests

    def among(self, groups: Groups) -> "Claim":
        """The same claim with each name spelt as its group's, or an error if it cannot be put."""
        if not groups:
            raise ValueError("A claim needs groups, and the data has no label. Name one (--label).")
        names = tuple(find_name(name, list(groups), "group") for name in self.groups)
        if len(set(names)) < len(names):
            raise ValueError(f"The claim that {self} names one group twice.")
        masks = [groups[name] for name in names]
        fewest = KINDS[self.kind].fewest_rows
        for name, mask in zip(names, masks, strict=True):
            if mask.sum() < fewest:
                raise ValueError(
                    f"A claim of {self.kind!r} needs at least {fewest} rows in each group, "
                    f"and {name!r} has {mask.sum()}."
                )
        if shared := int((np.sum(masks, axis=0) > 1).sum()):
            raise ValueError(
                f"Of the groups {listed(names)}, two share {shared:,} of their rows. "
                "A claim needs groups that share none."
            )
        if self.kind == "outlying" and (~masks[0]).sum() < 3:
            raise ValueError(f"{names[0]!r} can only be outlying from at least 3 other rows.")
        return Claim(self.kind, names)


def _measure(kind: str, points: np.ndarray, masks: Sequence[np.ndarray]) -> tuple[Lengths, list]:
    """The lengths behind a claim about radii and gaps, and the sets of points they take."""
    if kind == "outlying":
        return _outlying, [points[masks[0]], points[~masks[0]]]
    return (_closer if kind == "closer" else _wider), [points[mask] for mask in masks]


def in_data(
    kind: str,
    points: np.ndarray,
    masks: Sequence[np.ndarray],
    progress: Callable[[float], None] = lambda done: None,
) -> Evidence:
    """What the data says: the claim's ratio, with its uncertainty."""
    if kind == "separate":
        return valley(points, masks[0], masks[1], progress)
    if kind == "larger":  # rows are counted, not estimated
        return Evidence.exactly(float(masks[0].sum() / masks[1].sum()))
    lengths, sets = _measure(kind, points, masks)
    return jackknife(lengths, *sets)


def in_picture(kind: str, picture: np.ndarray, masks: Sequence[np.ndarray]) -> float:
    """What a picture shows: the same ratio, except that the eye takes area for count."""
    if kind == "separate":
        return valley(picture, masks[0], masks[1], with_doubts=False).value
    lengths, sets = _measure(kind, picture, masks)
    return ratio(*lengths(*sets)) ** (2 if kind == "larger" else 1)
