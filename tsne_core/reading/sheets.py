"""Excel workbooks."""

import io
import re
from zipfile import ZipFile

import numpy as np
import pyarrow as pa
from python_calamine import CalamineWorkbook

from tsne_core.names import find_name
from tsne_core.reading.grid import tabulate
from tsne_core.reading.layout import HEAD, find_layout
from tsne_core.reading.limits import CELLS, UNPACKED_SIZE, check_grid
from tsne_core.reading.table import Format, Table


def read_xlsx(content: bytes, form: Format) -> Table:
    _check_size(ZipFile(io.BytesIO(content)))
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    names = book.sheet_names
    wanted = names if form.part is None else [find_name(form.part, names, "sheet")]
    # The data is on the largest sheet, wherever a cover or a summary stands.
    sheets = (book.get_sheet_by_name(name, load_merged_cells=False) for name in wanted)
    sheet = max(sheets, key=lambda sheet: sheet.height * sheet.width)
    check_grid(sheet.height, sheet.width)
    top = sheet.start[0] if sheet.start else 0
    cells = sheet.to_python()

    head = [[""] * sheet.width] * top + [list(map(_as_text, row)) for row in cells[:HEAD]]
    layout = find_layout(head, form.header)
    grid = [_as_column(column) for column in zip(*cells[layout.start - top :], strict=True)]
    table = tabulate(grid, np.arange(layout.start, top + len(cells)) + 1, layout, form.decimal)
    table.parts, table.part = names, sheet.name
    return table


def _check_size(archive: ZipFile) -> None:
    """A sheet is loaded as a full rectangle, which one stray cell far away makes enormous."""
    UNPACKED_SIZE.check(sum(member.file_size for member in archive.infolist()))
    for member in archive.infolist():
        if "worksheets/" in member.filename:
            xml = archive.read(member)
            rows = max(map(int, re.findall(rb'row [^>]*?r="(\d+)"', xml)), default=0)
            letters = set(re.findall(rb' r="([A-Z]{1,3})\d', xml))
            columns = max(map(_column_number, letters), default=0)
            CELLS.check(rows * columns, "Look for a stray cell far from the table.")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**place for place, letter in enumerate(letters[::-1]))


def _as_text(cell: object) -> str:
    # A sheet keeps every number as a float.
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell).strip()


def _as_column(cells: tuple) -> pa.Array:
    if set(map(type, cells)) == {float}:
        return pa.array(cells).cast(pa.string())
    return pa.array(map(_as_text, cells), pa.string())
