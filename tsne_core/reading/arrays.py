"""NumPy's npy and npz, and SciPy's sparse npz. Nothing is unpickled."""

import io
from dataclasses import replace
from typing import Any
from zipfile import ZipFile

import numpy as np
import scipy.sparse

from tsne_core.names import find_name
from tsne_core.reading.limits import ROWS, UNPACKED_SIZE, check_dense
from tsne_core.reading.roles import sounds_like_a_heading
from tsne_core.reading.table import Column, Format, Table, matrix_columns, numbered, typed_column


def read_npy(content: bytes, form: Format) -> Table:
    array = np.atleast_1d(_load(io.BytesIO(content), "The array"))
    if array.dtype.names:
        check_dense(len(array), len(array.dtype.names))
        columns = [typed_column(name, array[name]) for name in array.dtype.names]
        return Table(columns, np.arange(len(array)) + 1)
    if array.ndim == 1:
        check_dense(len(array), 1)
        return Table(
            [replace(typed_column("column 1", array), named=False)], np.arange(len(array)) + 1
        )
    return _stacked(array)


def read_npz(content: bytes, form: Format) -> Table:
    archive = ZipFile(io.BytesIO(content))
    UNPACKED_SIZE.check(sum(member.file_size for member in archive.infolist()))
    if {"format.npy", "shape.npy", "data.npy"} <= set(archive.namelist()):
        return matrix_table(scipy.sparse.load_npz(io.BytesIO(content)))
    arrays = {
        (name := member.removesuffix(".npy")): _load(archive.open(member), f"The array {name!r}")
        for member in archive.namelist()
    }
    parts = [name for name, array in arrays.items() if array.ndim > 1]
    if not parts:
        raise ValueError("The archive holds no array with rows and columns.")
    largest = max(parts, key=lambda name: arrays[name].size)
    part = find_name(form.part or largest, parts, "array")
    matrix = arrays.pop(part)
    beside = {n: a for n, a in arrays.items() if a.ndim and len(a) == len(matrix)}
    # With nothing beside it, the array may have had its labels stacked on as a column.
    table = matrix_table(matrix) if beside else _stacked(matrix)
    for name, array in arrays.items():
        if name in beside:
            table.columns += annotations(name, array)
        elif array.ndim == 1 and len(parts) == 1 and sounds_like_a_heading(name):
            raise ValueError(
                f"The array {name!r} has {len(array):,} labels, but {part!r} has "
                f"{len(matrix):,} rows."
            )
        else:
            table.notes.append(f"The array {name!r} does not match the rows, and is not used.")
    table.parts, table.part = parts, part
    return table


def _load(file: Any, what: str) -> np.ndarray:
    try:
        return np.lib.format.read_array(file, allow_pickle=False)
    except ValueError as error:
        if "allow_pickle" not in str(error):
            raise OSError(error) from None
        raise ValueError(
            f"{what} holds pickled Python objects, which could run code when read. "
            "Save it again after .astype(float) or .astype(str)."
        ) from None


def _stacked(matrix: np.ndarray) -> Table:
    """A table from an array of which any column may be a label or a row number."""
    table = matrix_table(matrix)
    if matrix.ndim == 2:
        table.columns = [replace(column, declared=None, named=False) for column in table.columns]
    return table


def matrix_table(matrix: Any, names: list[str] | None = None) -> Table:
    """A table from a dense or sparse matrix, all of whose columns are features."""
    count, *shape = matrix.shape
    width = int(np.prod(shape))
    ROWS.check(count)
    rows = np.arange(count) + 1
    if scipy.sparse.issparse(matrix):
        # Its reduction holds about a hundred numbers for each column.
        UNPACKED_SIZE.check(width * 100 * 8, "Keep only its most variable columns.")
        sparse = scipy.sparse.csr_array(matrix, dtype=np.float64)
        sparse.check_format()
        return Table([], rows, sparse, names or numbered("column", width))
    check_dense(count, width)
    flat = matrix.reshape(count, width)
    notes = [f"Each row's {' × '.join(map(str, shape))} values are read as one list."]
    columns = matrix_columns(flat, names or numbered("column", width), "feature")
    return Table(columns, rows, notes=notes if len(shape) > 1 else [])


def annotations(name: str, array: np.ndarray) -> list[Column]:
    """Columns from an array beside the features: labels, or the coordinates of a picture."""
    if array.shape[1:] in ((), (1,)):
        return [typed_column(name, array.ravel(), "annotation")]
    if array.shape[1:] == (2,) and array.dtype.kind == "f":
        return matrix_columns(array, numbered(name, 2), "annotation")
    return []
