"""Data that is already in Python: an array, a sparse matrix or a pandas DataFrame."""

from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.sparse import issparse

from tsne_core.reading.arrays import matrix_table
from tsne_core.reading.limits import check_dense
from tsne_core.reading.numbers import to_numbers
from tsne_core.reading.table import Column, Declared, Table, matrix_columns, typed_column

LABEL, PICTURE = "label", ("picture x", "picture y")


def series_column(name: str, values: Any, declared: Declared = None) -> Column:
    """A column from a pandas Series, or anything that makes one."""
    import pandas as pd

    series = pd.Series(values)
    if pd.api.types.is_numeric_dtype(series):
        return typed_column(name, pa.chunked_array(pa.array(series)).combine_chunks(), declared)
    cells = pa.chunked_array(pa.array(series.astype("string"))).combine_chunks()
    column = typed_column(name, cells, declared)
    if isinstance(series.dtype, pd.CategoricalDtype):  # names, even if they look like numbers
        return column
    return replace(column, numbers=to_numbers(column.cells, "."))


def table_of(data: Any) -> Table:
    if hasattr(data, "columns"):
        check_dense(*data.shape)
        columns = [series_column(str(name), values) for name, values in data.items()]
        return Table(columns, np.arange(len(data)) + 1).with_unique_names()
    matrix = data if issparse(data) else np.asarray(data)
    if matrix.ndim < 2:
        raise ValueError(f"The data must have rows and columns, but its shape is {matrix.shape}.")
    return matrix_table(matrix)


def attach_labels(table: Table, labels: Any) -> str:
    """Add a column of labels to the table, and return its name."""
    if len(labels) != len(table.rows):
        raise ValueError(f"There are {len(labels):,} labels for {len(table.rows):,} rows.")
    table.columns.append(series_column(LABEL, labels, "annotation"))
    return table.with_unique_names().columns[-1].name


def attach_picture(table: Table, picture: Any) -> list[str]:
    """Add the two coordinates of a picture to the table, and return their names."""
    points = np.asarray(picture, dtype=float)
    if points.shape != (len(table.rows), 2):
        raise ValueError(f"The picture has shape {points.shape}, not {(len(table.rows), 2)}.")
    table.columns += matrix_columns(points, PICTURE, "annotation")
    return [column.name for column in table.with_unique_names().columns[-2:]]
