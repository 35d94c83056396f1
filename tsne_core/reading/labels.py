"""From a column to groups of rows."""

import re
from unicodedata import normalize

import numpy as np

from tsne_core.names import listed
from tsne_core.reading.roles import MOST_GROUPS
from tsne_core.reading.table import Column, rows_in_words

NO_LABEL = "(no label)"


def _natural_order(name: str) -> list:
    """2 comes before 10, and the rows with no label come last."""
    parts = re.split(r"([0-9]{1,20})", name.casefold())
    return [name == NO_LABEL, [int(p) if i % 2 else p for i, p in enumerate(parts)], name]


def group_by(column: Column) -> tuple[np.ndarray, tuple[str, ...]]:
    """Each row's group, and the groups' names."""
    # An accented letter can be stored in two ways, which look the same.
    name_of = {cell: normalize("NFC", cell) or NO_LABEL for cell in set(column.text)}
    names = sorted(set(name_of.values()), key=_natural_order)
    position = {name: index for index, name in enumerate(names)}
    return np.array([position[name_of[cell]] for cell in column.text]), tuple(names)


def read_labels(
    column: Column, rows: np.ndarray, notes: list[str]
) -> tuple[np.ndarray, tuple[str, ...]]:
    """The groups of the label's column. What is odd about them is added to `notes`."""
    labels, names = group_by(column)
    if len(names) > MOST_GROUPS:
        raise ValueError(
            f"Column {column.name!r} has {len(names):,} different values, and a label can have "
            f"at most {MOST_GROUPS}."
        )
    if blank := rows[column.text == ""].tolist():
        where = rows_in_words(blank)
        notes.append(f"Column {column.name!r} is empty in {where}, kept as the group {NO_LABEL}.")
    folded = [name.casefold() for name in names]
    if alike := [name for name in names if folded.count(name.casefold()) > 1]:
        notes.append(f"The groups {listed(alike)} differ only in letter case, and are kept apart.")
    return labels, names
