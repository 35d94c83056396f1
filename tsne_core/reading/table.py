"""What a file holds, whatever its format, before any column is given a role."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tsne_core.names import listed
from tsne_core.reading.limits import check_dense

# How programs write a value that is missing.
MISSING = ("", "na", "n/a", "nan", "null", "none", "#n/a", "<na>", "?", "-", "--", ".")

# What the format itself says a column is. None leaves it to be guessed.
Declared = Literal["feature", "annotation", "index"] | None


@dataclass(frozen=True)
class Format:
    """How to read a file. Whatever is left as None is worked out from the file."""

    part: str | None = None  # the sheet, array or representation
    header: bool | None = None
    decimal: str | None = None  # "." or ","


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    numbers: np.ndarray  # NaN where a cell is no number
    cells: pa.Array | None = None  # the text, if the file held text
    declared: Declared = None
    named: bool = True  # False if the name is one that we made up

    @cached_property
    def finite(self) -> np.ndarray:
        return np.isfinite(self.numbers)

    @cached_property
    def numeric(self) -> bool:
        """Whether it holds more numbers than words. Missing cells count as neither."""
        numbers = int(self.finite.sum())
        if self.cells is None or 2 * numbers > len(self.numbers):
            return numbers > 0
        missing = pc.sum(pc.is_in(pc.utf8_lower(self.cells), pa.array(MISSING))).as_py()
        return 2 * numbers > len(self.numbers) - missing

    @cached_property
    def whole(self) -> bool:
        return self.numeric and bool(np.all((self.numbers == self.numbers.round()) | ~self.finite))

    @cached_property
    def text(self) -> np.ndarray:
        """Each cell as a string. A whole number is "2", even if it was saved as 2.0."""
        cells = pa.array(self.numbers, from_pandas=True).cast(pa.string()).fill_null("")
        if self.cells is not None:
            respelt = pc.match_substring_regex(self.cells, r"[.,]0{1,2}$|[.,]\d+e\+\d\d$")
            cells = pc.if_else(respelt, cells, self.cells) if self.whole else self.cells
        return cells.to_numpy(zero_copy_only=False)

    def take(self, rows: np.ndarray) -> "Column":
        cells = None if self.cells is None else self.cells.take(rows)
        return replace(self, numbers=self.numbers[rows], cells=cells)


@dataclass(eq=False)
class Table:
    columns: list[Column]
    rows: np.ndarray  # each row's number in the file, counted from 1 as a spreadsheet does
    sparse: Any = None  # a scipy.sparse array of features, which is never made dense
    sparse_names: Sequence[str] = ()
    dropped: dict[str, list[int]] = field(default_factory=dict)  # the reason, and the rows
    notes: list[str] = field(default_factory=list)
    parts: Sequence[str] = ()  # the sheets, arrays or representations on offer
    part: str | None = None

    @property
    def nbytes(self) -> int:
        arrays = [array for column in self.columns for array in (column.numbers, column.cells)]
        if self.sparse is not None:
            arrays += [self.sparse.data, self.sparse.indices]
        return sum(array.nbytes for array in arrays if array is not None)

    def with_unique_names(self) -> "Table":
        """Rename a second column "x" to "x (2)", and so on."""
        seen: Counter[str] = Counter()
        self.sparse_names = [unseen(name, seen) for name in self.sparse_names]
        self.columns = [replace(column, name=unseen(column.name, seen)) for column in self.columns]
        return self


def unseen(wanted: str, seen: Counter[str]) -> str:
    """`wanted`, numbered if it has been seen before. The result then counts as seen."""
    name = wanted
    while seen[name]:
        seen[wanted] += 1
        name = f"{wanted} ({seen[wanted]})"
    seen[name] += 1
    return name


def rows_in_words(rows: Sequence[int]) -> str:
    return f"row{'s' * (len(rows) > 1)} {listed([int(row) for row in rows])}"


def typed_column(name: str, values: Any, declared: Declared = None) -> Column:
    """A column from a format that knows its types. `values` is a NumPy or Arrow array."""
    if isinstance(values, np.ndarray):
        if values.dtype.kind in "iuf":
            return Column(name, values.astype(np.promote_types(values.dtype, "f4")), None, declared)
        values = pa.array(values, from_pandas=True)
    if pa.types.is_floating(values.type):
        return typed_column(name, values.to_numpy(zero_copy_only=False), declared)
    cells = pc.utf8_trim_whitespace(pc.fill_null(values.cast(pa.string()), ""))
    if pa.types.is_integer(values.type) or pa.types.is_decimal(values.type):
        numbers = values.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False)
        return Column(name, numbers, cells, declared)
    return Column(name, np.full(len(cells), np.nan), cells, declared)


def matrix_columns(matrix: np.ndarray, names: Sequence[str], declared: Declared) -> list[Column]:
    """The columns of a matrix of numbers, as views of it."""
    check_dense(*matrix.shape)
    if matrix.dtype.kind not in "biuf":
        raise ValueError(f"The array holds values of type {matrix.dtype}, not real numbers.")
    matrix = np.asfortranarray(matrix, np.promote_types(matrix.dtype, np.float32))
    return [
        Column(name, cells, None, declared) for name, cells in zip(names, matrix.T, strict=True)
    ]


def numbered(stem: str, count: int) -> list[str]:
    return [f"{stem} {number + 1}" for number in range(count)]
