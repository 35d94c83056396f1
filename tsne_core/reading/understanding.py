"""From a Table and the user's choices to a Dataset, with an account of every column and row."""

from dataclasses import dataclass, field

import numpy as np

from tsne_core.cache import MEGABYTE, Cache
from tsne_core.checks import LEAST_ROWS
from tsne_core.datasets import Dataset
from tsne_core.names import listed
from tsne_core.reading import features
from tsne_core.reading.choices import Choices, Roles, assign_roles
from tsne_core.reading.labels import read_labels
from tsne_core.reading.space import Space
from tsne_core.reading.table import Column, Table, numbered, rows_in_words

PRIVATE_CACHE = 400 * MEGABYTE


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
    dominant: str | None = None  # a warning, if a few columns carry nearly all the variance

    @classmethod
    def of(cls, dataset: Dataset) -> "Reading":
        """A built-in dataset, which needs no understanding."""
        names = numbered("column", dataset.points.shape[1])
        label = "group" if len(dataset.group_names) > 1 else None
        return cls(dataset, Roles(names, label, (), {}), Space(), np.arange(len(dataset)) + 1)

    @property
    def groups(self) -> dict[str, np.ndarray]:
        """A mask of the rows of each labelled group."""
        names = self.dataset.group_names if self.roles.label else ()
        return {name: self.dataset.labels == index for index, name in enumerate(names)}


def understand(table: Table, choices: Choices | None = None, name: str = "Your data") -> Reading:
    """The dataset in a table, or a ValueError that names what is wrong with it."""
    choices = choices or Choices()
    roles = assign_roles(table, choices)
    if not roles.features:
        why = [f"{column} ({reason})" for column, reason in roles.ignored.items()]
        raise ValueError(
            f"No column of numbers is left to use as a feature. Set aside: {listed(why)}."
        )
    columns = {column.name: column for column in table.columns}
    matrix = features.feature_matrix(table, roles.features, columns)
    rows, notes, dropped = table.rows, list(table.notes), dict(table.dropped)

    used = [columns[each] for each in (*roles.features, *roles.picture) if each in columns]
    complete, faults = features.find_faults(used, matrix, roles.features, rows)
    if faults:
        if not choices.drop_incomplete:
            raise ValueError(_refusal(faults, complete))
        notes += faults[:10]
        dropped["incomplete"] = rows[~complete].tolist()
        kept = np.flatnonzero(complete)
        matrix, rows = matrix[kept], rows[kept]
        columns = {each: column.take(kept) for each, column in columns.items()}
    if len(rows) < LEAST_ROWS:
        raise ValueError(f"At least {LEAST_ROWS} rows are needed, and there are {len(rows)}.")

    labels, group_names = (
        read_labels(columns[roles.label], rows, notes)
        if roles.label
        else (np.zeros(len(rows), dtype=int), ("all",))
    )
    matrix = features.in_safe_units(matrix, notes)
    shares = features.variance_shares(matrix)
    space = features.possible_space(choices.space, matrix, notes)
    dominant = None if space.standardise else features.dominance_warning(shares, roles.features)
    if dominant:
        notes.append(dominant)
    points = np.ascontiguousarray(space.apply(matrix, rows))
    dataset = Dataset(name, points, labels, group_names, private_cache=Cache(PRIVATE_CACHE))

    picture = _picture([columns[axis] for axis in roles.picture]) if roles.picture else None
    dropped = {reason: sorted(numbers) for reason, numbers in dropped.items() if numbers}
    notes = _account(table, roles, dropped, choices) + notes
    return Reading(dataset, roles, space, rows, columns, picture, dropped, notes, dominant)


def _refusal(faults: list[str], complete: np.ndarray) -> str:
    more = f" In all, {len(faults):,} columns have such cells." if len(faults) > 3 else ""
    return (
        f"{' '.join(faults[:3])}{more} Mend the cells, ignore the column, or drop the "
        f"incomplete rows (--drop-incomplete): {(~complete).sum():,} of {len(complete):,}."
    )


def _picture(axes: list[Column]) -> np.ndarray:
    picture = np.column_stack([axis.numbers for axis in axes]).astype(float)
    if not np.ptp(picture, axis=0).any():
        names = listed([axis.name for axis in axes])
        raise ValueError(f"The picture in {names} is a single point.")
    return picture


def _account(
    table: Table, roles: Roles, dropped: dict[str, list[int]], choices: Choices
) -> list[str]:
    """A note for everything that was guessed or left out."""
    notes = []
    if len(table.parts) > 1:
        notes.append(f"Of {listed(table.parts)}, the features come from {table.part!r}.")
    if roles.label and choices.label is None:
        notes.append(f"Column {roles.label!r} is taken as the label.")
    if roles.picture:
        notes.append(f"Columns {listed(roles.picture)} are audited as your picture.")
    for reason in dict.fromkeys(roles.ignored.values()):
        names = [name for name, why in roles.ignored.items() if why == reason]
        notes.append(f"Not used as features ({reason}): {listed(names, 10)}.")
    return notes + [f"Dropped {rows_in_words(rows)}: {why}." for why, rows in dropped.items()]
