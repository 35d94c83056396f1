"""Parquet, with features in columns of their own or as one list to a row."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow.parquet import ParquetFile

from tsne_core.names import find_name
from tsne_core.reading.limits import CELLS, UNPACKED_SIZE, check_dense
from tsne_core.reading.numbers import to_numbers
from tsne_core.reading.table import Column, Format, Table, matrix_columns, numbered, typed_column


def read_parquet(content: bytes, form: Format) -> Table:
    about = ParquetFile(pa.py_buffer(content)).metadata
    check_dense(about.num_rows, about.num_columns)
    groups = [about.row_group(index) for index in range(about.num_row_groups)]
    UNPACKED_SIZE.check(sum(group.total_byte_size for group in groups))
    CELLS.check(sum(g.column(c).num_values for g in groups for c in range(about.num_columns)))
    # Text is read as the dictionary that it is stored as, to learn its size before unpacking it.
    file = ParquetFile(pa.py_buffer(content), read_dictionary=list(range(about.num_columns)))
    stored = file.read()
    arrays = dict(
        zip(stored.column_names, (c.combine_chunks() for c in stored.columns), strict=True)
    )
    UNPACKED_SIZE.check(sum(map(_unpacked_size, arrays.values())))

    lists = {name: array for name, array in arrays.items() if _holds_vectors(array.type)}
    table = Table([], np.arange(len(stored)) + 1, parts=list(lists))
    if lists:
        longest = max(lists, key=lambda name: len(lists[name].flatten()))
        table.part = find_name(form.part or longest, table.parts, "column of vectors")
        table.columns += _vector_columns(table.part, lists[table.part])
    index = (stored.schema.pandas_metadata or {}).get("index_columns", [])
    for name, array in arrays.items():
        if name == table.part:
            continue
        if pa.types.is_nested(array.type) or _holds_bytes(array.type):
            table.notes.append(f"Column {name!r} holds neither numbers nor text, and is not used.")
            continue
        column = typed_column(name, array, "annotation" if lists else None)
        if column.cells is not None and not column.numeric:  # numbers may be stored as text
            column = replace(column, numbers=to_numbers(column.cells, form.decimal or "."))
        table.columns.append(replace(column, declared="index") if name in index else column)
    return table


def _unpacked_size(array: pa.Array) -> int:
    if not pa.types.is_dictionary(array.type):
        return array.nbytes
    return pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0


def _holds_bytes(kind: pa.DataType) -> bool:
    return pa.types.is_binary(kind.value_type if pa.types.is_dictionary(kind) else kind)


def _holds_vectors(kind: pa.DataType) -> bool:
    is_list = isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType)
    return is_list and pa.types.is_floating(kind.value_type)


def _vector_columns(name: str, vectors: pa.Array) -> list[Column]:
    lengths = pc.list_value_length(vectors).fill_null(0).to_numpy()
    width = int(np.median(lengths))
    if len(odd := np.flatnonzero(lengths != width)):
        raise ValueError(
            f"Column {name!r}, row {odd[0] + 1} holds {lengths[odd[0]]} numbers, where most rows "
            f"hold {width}."
        )
    matrix = vectors.flatten().to_numpy(zero_copy_only=False).reshape(len(vectors), width)
    return matrix_columns(matrix, numbered(name, width), "feature")
