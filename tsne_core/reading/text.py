"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from charset_normalizer import from_bytes

from tsne_core.reading.grid import tabulate
from tsne_core.reading.layout import HEAD, Layout, find_layout
from tsne_core.reading.limits import CELLS, COLUMNS, check_grid
from tsne_core.reading.numbers import is_number
from tsne_core.reading.table import Format, Table

SEPARATORS = "\t;,| "  # in order of preference
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
HEAD_SIZE = 500_000  # characters, so that a very wide file is judged by fewer rows


def as_utf8(content: bytes) -> bytes:
    """The text of a file, with one kind of line ending."""
    match = from_bytes(content, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            "The file is not text (it holds NUL bytes or an unknown encoding), "
            "and its name does not end in another known format."
        )
    text = str(match).encode()
    del match  # with a large file, every copy counts
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    ends_well = text.endswith(b"\n") and not text.endswith((b"\n\n", b"\x1a\n"))
    return text if ends_well else text.rstrip(b"\n\x1a") + b"\n"


def _head(text: bytes, separator: str) -> list[tuple[list[str], int]]:
    """The cells of the first rows, each with the offset of the byte after it."""
    lines = io.BytesIO(text)
    decoded = (line.decode() for line in lines)
    head = []
    for row in islice(csv.reader(decoded, delimiter=separator, skipinitialspace=True), HEAD):
        head.append(([cell.strip() for cell in row], lines.tell()))
        if lines.tell() > HEAD_SIZE and len(head) >= 10:
            break
    return head


def _merit(text: bytes, separator: str) -> tuple[bool, float]:
    """A separator is right if it cuts the rows evenly, and cuts clean numbers out of them."""
    try:
        rows = [row for row, _ in _head(text, separator) if any(row)][-20:]
    except csv.Error:  # with this separator, one cell is enormous
        return False, 0
    if not rows:
        return False, 0
    width, count = Counter(map(len, reversed(rows))).most_common(1)[0]
    digits = sum(len(cell) for row in rows for cell in row if is_number(cell)) / len(rows)
    if separator == " ":  # spaces also stand inside names and dates, so they need more to win
        return width > 1 and 2 * count > len(rows) and digits > 0, digits / 2
    return width > 1 and 2 * count > len(rows), digits


def read_text(content: bytes, form: Format, separator: str | None = None) -> Table:
    text = as_utf8(content)
    if hint := re.match(rb'"?sep=([\t;,|])"?\n', text):  # Excel's way to name the separator
        separator, text = hint[1].decode(), text[hint.end() - 1 :]
    elif re.match(rb"[^,\n]*\n(-?\d+(,\d+)?\n){5}", text):  # one column, maybe of decimal commas
        separator = separator or ";"
    lines = text.count(b"\n")
    check_grid(lines, max(text.count(s.encode(), 0, text.index(b"\n")) for s in "\t;,|"))
    separator = separator or max(SEPARATORS, key=partial(_merit, text))
    if separator == " ":  # columns may be lined up with any number of spaces
        text = b"\n".join(b" ".join(line.split()) for line in text.split(b"\n"))
    elif b'"' in text and f'{separator} "'.encode() in text:  # one byte is far quicker to seek
        text = re.sub(rf'(?m)(^|[{separator}]) +"'.encode(), rb'\1"', text)

    head = _head(text, separator)
    layout = find_layout([row for row, _ in head], form.header)
    COLUMNS.check(layout.width)
    if lines * layout.width > CELLS.most:  # empty lines hold no cells, so count before refusing
        CELLS.check(text.count(separator.encode()) * 0.9)
    body = memoryview(text)[head[layout.start - 1][1] if layout.start else 0 :]
    if not body:
        raise ValueError("The file has no rows of data.")
    grid, rows, skipped = _read_body(body, separator, layout)
    del text, body
    if layout.start + len(rows) + len(skipped) < lines:
        _refuse_open_quotes(grid, rows, separator)
    table = tabulate(grid, rows, layout, form.decimal, "," if separator == ";" else ".")
    for row, note in skipped.items():
        if note and row < table.rows[-1] and not note.startswith("#"):
            raise ValueError(f"Row {row} has 1 cell, but the table has {layout.width} columns.")
        table.dropped.setdefault("a note" if note else "empty", []).append(row)
    return table


def _read_body(
    body: memoryview, separator: str, layout: Layout
) -> tuple[list[pa.Array], np.ndarray, dict[int, str]]:
    """The rows below the header as columns of text, their numbers, and the notes among them."""
    skipped: dict[int, str] = {}
    uneven = []

    def on_uneven_row(row: pa.csv.InvalidRow) -> str:
        text = row.text.strip(f' \t"{separator}')
        if text and not text.startswith("#") and (separator in text or is_number(text)):
            uneven.append(row)
            return "error"
        skipped[layout.start + row.number] = text
        return "skip"

    names = [str(position) for position in range(layout.width)]
    try:
        cells = pa.csv.read_csv(
            pa.py_buffer(body),
            # Only a single thread knows the number of a row.
            pa.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**24),
            pa.csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_uneven_row,
            ),
            pa.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        if not uneven:
            raise
        raise ValueError(
            f"Row {layout.start + uneven[0].number} has {uneven[0].actual_columns} cells, but "
            f"the table has {layout.width} columns."
        ) from None
    rows = np.setdiff1d(np.arange(len(cells) + len(skipped)) + layout.start + 1, list(skipped))
    return cells.columns, rows, skipped


def _refuse_open_quotes(grid: list[pa.Array], rows: np.ndarray, separator: str) -> None:
    """A quote that is never closed swallows the rows after it into one cell, with no error."""
    for cells in grid:
        for index in pc.indices_nonzero(pc.match_substring(cells, "\n")).to_pylist():
            later_cells = cells[index].as_py().split("\n", 2)[1].split(separator)
            if len(later_cells) == len(grid) and (
                len(grid) == 1 or any(map(is_number, later_cells))
            ):
                raise ValueError(
                    f"Row {rows[index]} opens a quote that swallows the rows after it."
                )
