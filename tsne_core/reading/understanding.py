"""From a Table and the user's choices to a Dataset, with an account of every column and row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from unicodedata import normalize

import numpy as np
from scipy.sparse import issparse

from tsne_core import imports
from tsne_core.cache import MEGABYTE, Cache
from tsne_core.checks import LEAST_ROWS
from tsne_core.datasets import Dataset
from tsne_core.names import find_name, listed
from tsne_core.reading import roles
from tsne_core.reading.limits import check_dense
from tsne_core.reading.space import SPARSE_COMPONENTS, Space
from tsne_core.reading.table import Column, Table, rows_in_words

DOMINANT = 0.9  # the share of all variance from which one column decides the distances
NO_LABEL = "(no label)"
PRIVATE_CACHE = 400 * MEGABYTE


@dataclass(frozen=True)
class Choices:
    """What to make of a table. None leaves a choice to be guessed; "" and () mean "none"."""

    label: str | None = None
    features: Sequence[str] | None = None
    ignore: Sequence[str] = ()
    picture: Sequence[str] | None = None  # the two columns of an existing picture
    drop_incomplete: bool = False
    space: Space = field(default_factory=Space)


@dataclass(frozen=True, eq=False)
class Roles:
    features: list[str]
    label: str | None
    picture: tuple[str, ...]
    ignored: dict[str, str]  # each other column, and why it is no feature


@dataclass(frozen=True, eq=False)
class Reading:
    """A dataset, and how it was understood."""

    dataset: Dataset
    roles: Roles
    space: Space
    rows: np.ndarray  # each row's number in the file
    columns: dict[str, Column] = field(default_factory=dict)
    picture: np.ndarray | None = None  # coordinates that came with the data
    dropped: dict[str, list[int]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    dominant: str | None = None  # a warning, if one column carries nearly all the variance

    @classmethod
    def of(cls, dataset: Dataset) -> "Reading":
        """A built-in dataset, which needs no understanding."""
        features = [f"column {axis + 1}" for axis in range(dataset.points.shape[1])]
        label = "group" if len(dataset.group_names) > 1 else None
        return cls(dataset, Roles(features, label, (), {}), Space(), np.arange(len(dataset)) + 1)

    @property
    def groups(self) -> dict[str, np.ndarray]:
        """A mask of the rows of each labelled group."""
        names = self.dataset.group_names if self.roles.label else ()
        return {name: self.dataset.labels == index for index, name in enumerate(names)}


def assign_roles(table: Table, choices: Choices) -> Roles:
    names = [column.name for column in table.columns]
    known = dict.fromkeys([*table.sparse_names, *names])

    def found(typed: Sequence[str]) -> list[str]:
        return [name if name in known else find_name(name, list(known), "column") for name in typed]

    reasons = roles.set_aside(table.columns)
    ignore = set(found(choices.ignore))
    chosen = None if choices.features is None else set(found(choices.features))
    free = [c for c in table.columns if c.name not in ignore and c.name not in (chosen or ())]
    label = roles.guess_label(free, reasons) if choices.label is None else choices.label
    label = find_name(label, names, "column") if label else None
    axes = roles.find_picture(free) or () if choices.picture is None else choices.picture
    picture = tuple(find_name(name, names, "column") for name in axes)
    if len(set(picture)) not in (0, 2) or len(picture) > 2:
        raise ValueError(f"A picture needs two different columns, not {listed(picture)}.")

    if chosen is not None:
        reasons = {name: reasons.get(name, "not chosen") for name in known if name not in chosen}
    reasons |= dict.fromkeys(ignore, "not chosen")
    taken = {label, *picture}
    features = [name for name in known if name not in reasons and name not in taken]
    ignored = {name: reasons[name] for name in known if name in reasons and name not in taken}
    return Roles(features, label, picture, ignored)


def understand(table: Table, choices: Choices | None = None, name: str = "Your data") -> Reading:
    """The dataset in a table, or a ValueError that names what is wrong with it."""
    choices = choices or Choices()
    assigned = assign_roles(table, choices)
    if not assigned.features:
        why = [f"{name} ({reason})" for name, reason in assigned.ignored.items()]
        raise ValueError(
            f"No column of numbers is left to use as a feature. Set aside: {listed(why)}."
        )
    columns = {column.name: column for column in table.columns}
    matrix = _feature_matrix(table, assigned.features, columns)
    rows, notes, dropped = table.rows, list(table.notes), dict(table.dropped)

    used = [columns[name] for name in (*assigned.features, *assigned.picture) if name in columns]
    complete, faults = _find_faults(used, matrix, assigned.features, rows)
    if faults and not choices.drop_incomplete:
        more = f" In all, {len(faults):,} columns have such cells." if len(faults) > 3 else ""
        raise ValueError(
            f"{' '.join(faults[:3])}{more} Mend the cells, ignore the column, or drop the "
            f"incomplete rows (--drop-incomplete): {(~complete).sum():,} of {len(rows):,}."
        )
    if faults:
        notes += faults[:10]
        dropped["incomplete"] = rows[~complete].tolist()
        kept = np.flatnonzero(complete)
        matrix, rows = matrix[kept], rows[kept]
        columns = {name: column.take(kept) for name, column in columns.items()}
    if len(rows) < LEAST_ROWS:
        raise ValueError(f"At least {LEAST_ROWS} rows are needed, and there are {len(rows)}.")

    labels = np.zeros(len(rows), dtype=int)
    group_names: tuple[str, ...] = ("all",)
    if assigned.label:
        labels, group_names = group_by(columns[assigned.label])
        notes += _label_notes(assigned.label, labels, group_names, rows)

    variances = _variances(matrix)
    if not variances.any():
        raise ValueError("All rows are equal, so there is nothing to draw.")
    if not 1e-100 < (largest := _largest(matrix)) < 1e100:
        matrix = matrix / largest
        notes.append(f"All values are divided by {largest:.3g}, which changes no ratio.")
    space = _possible(choices.space, matrix, notes)
    share, widest = variances.max() / variances.sum(), assigned.features[variances.argmax()]
    dominant = None
    if share >= DOMINANT and len(variances) > 1 and not space.standardise:
        dominant = (
            f"Column {widest!r} carries {share:.1%} of the variance, so it nearly decides the "
            "distances alone. If the columns have different units, standardise them."
        )
        notes.append(dominant)
    if issparse(matrix) and not space.pca:
        matrix = matrix.toarray()  # no larger than its reduction would be
    points = np.ascontiguousarray(space.apply(matrix, rows))
    dataset = Dataset(name, points, labels, group_names, private_cache=Cache(PRIVATE_CACHE))

    picture = None
    if assigned.picture:
        picture = np.column_stack([columns[axis].numbers for axis in assigned.picture]).astype(
            float
        )
        if not np.ptp(picture, axis=0).any():
            raise ValueError(f"The picture in {listed(assigned.picture)} is a single point.")
    dropped = {reason: sorted(numbers) for reason, numbers in dropped.items() if numbers}
    notes = _account(table, assigned, dropped, choices) + notes
    return Reading(dataset, assigned, space, rows, columns, picture, dropped, notes, dominant)


def _feature_matrix(table: Table, features: list[str], columns: dict[str, Column]) -> Any:
    if table.sparse is None:
        return np.array([columns[name].numbers for name in features]).T
    if beside := [name for name in features if name in columns]:
        raise ValueError(f"{listed(beside)} cannot be added to the features of a sparse matrix.")
    position = {name: index for index, name in enumerate(table.sparse_names)}
    wanted = [position[name] for name in features]
    return table.sparse if len(wanted) == table.sparse.shape[1] else table.sparse[:, wanted]


def _find_faults(
    columns: list[Column], matrix: Any, features: list[str], rows: np.ndarray
) -> tuple[np.ndarray, list[str]]:
    """Which rows are complete, and a sentence for each column that has a gap."""
    complete, faults = np.ones(len(rows), dtype=bool), []

    def report(name: str, bad: np.ndarray, cell: str) -> None:
        complete[bad] = False
        what = f"holds {cell[:40]!r}, which is not a finite number" if cell else "is missing"
        also = f"; also {rows_in_words(rows[bad[1:]].tolist())}" if len(bad) > 1 else ""
        faults.append(f"Column {name!r}, row {rows[bad[0]]} {what}{also}.")

    for column in columns:
        if len(bad := np.flatnonzero(~column.finite)):
            report(column.name, bad, column.take(bad[:1]).text[0])
    if issparse(matrix) and not np.isfinite(matrix.data).all():
        by_column = matrix.tocsc()
        for index, name in enumerate(features):
            stored = slice(*by_column.indptr[index : index + 2])
            if (bad := ~np.isfinite(by_column.data[stored])).any():
                report(name, by_column.indices[stored][bad], str(by_column.data[stored][bad][0]))
    return complete, faults


def group_by(column: Column) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's group, and the groups' names in natural order: 2 comes before 10."""

    def natural(name: str) -> list:
        parts = re.split(r"([0-9]{1,20})", name.casefold())
        return [name == "", [int(p) if i % 2 else p for i, p in enumerate(parts)], name]

    # An accented letter can be stored in two ways, which look the same.
    cells = [normalize("NFC", cell) for cell in column.text]
    names = sorted(set(cells), key=natural)
    position = {name: index for index, name in enumerate(names)}
    labels = np.array([position[name] for name in cells])
    return labels, tuple(name or NO_LABEL for name in names)


def _label_notes(
    label: str, labels: np.ndarray, names: tuple[str, ...], rows: np.ndarray
) -> list[str]:
    if len(names) > roles.MOST_GROUPS:
        raise ValueError(
            f"Column {label!r} has {len(names):,} different values, and a label can have at most "
            f"{roles.MOST_GROUPS}."
        )
    notes = []
    if NO_LABEL in names:
        blank = rows_in_words(rows[labels == names.index(NO_LABEL)].tolist())
        notes.append(f"Column {label!r} is empty in {blank}, kept as the group {NO_LABEL}.")
    folded = [name.casefold() for name in names]
    if alike := [name for name in names if folded.count(name.casefold()) > 1]:
        notes.append(f"The groups {listed(alike)} differ only in letter case, and are kept apart.")
    return notes


def _largest(matrix: Any) -> float:
    return max(float(matrix.max()), -float(matrix.min()))


def _variances(matrix: Any) -> np.ndarray:
    if issparse(matrix):
        with imports.ONE_AT_A_TIME:
            from sklearn.utils.sparsefuncs import mean_variance_axis

        return mean_variance_axis(matrix, axis=0)[1]
    # Only their shares matter, so scale first: the square of 1e200 would overflow.
    largest = _largest(matrix) or 1.0
    return np.array([((column - column[0]) / largest).var(dtype=float) for column in matrix.T])


def _possible(space: Space, matrix: Any, notes: list[str]) -> Space:
    """The space asked for, with PCA added where sparse data needs it and left out where idle."""
    pca = space.pca
    if issparse(matrix) and not pca and matrix.shape[1] > SPARSE_COMPONENTS:
        pca = SPARSE_COMPONENTS
        notes.append("The matrix is sparse, so it is reduced with PCA and never made dense.")
    if pca and pca >= matrix.shape[1]:
        notes.append(f"PCA to {pca} would keep all {matrix.shape[1]} features, and is skipped.")
        pca = None
    pca = pca and min(pca, matrix.shape[0] - 1)  # n rows span no more than n − 1 directions
    check_dense(matrix.shape[0], pca or matrix.shape[1])
    return replace(space, pca=pca)


def _account(
    table: Table, assigned: Roles, dropped: dict[str, list[int]], choices: Choices
) -> list[str]:
    """A note for everything that was guessed or left out."""
    notes = []
    if len(table.parts) > 1:
        notes.append(f"Of {listed(table.parts)}, the features come from {table.part!r}.")
    if assigned.label and choices.label is None:
        notes.append(f"Column {assigned.label!r} is taken as the label.")
    if assigned.picture:
        notes.append(f"Columns {listed(assigned.picture)} are audited as your picture.")
    for reason in dict.fromkeys(assigned.ignored.values()):
        names = [name for name, why in assigned.ignored.items() if why == reason]
        notes.append(f"Not used as features ({reason}): {listed(names, 10)}.")
    return notes + [f"Dropped {rows_in_words(rows)}: {why}." for why, rows in dropped.items()]
