"""From a grid of text, as in a CSV file or a sheet, to named columns of numbers and text."""

from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tsne_core.reading.layout import Layout
from tsne_core.reading.limits import check_dense
from tsne_core.reading.numbers import PATTERN, decimal_mark, is_number, to_numbers
from tsne_core.reading.roles import MOST_GROUPS
from tsne_core.reading.table import Column, Table

TAIL = 120  # rows in which totals and notes are sought
SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}


def tabulate(
    grid: list[pa.Array],
    rows: np.ndarray,
    layout: Layout,
    decimal: str | None,
    usual_decimal: str = ".",
) -> Table:
    """The table in the columns of `grid`, which holds the rows from `layout.start` on.

    The columns of `grid` are replaced one by one, so that the text is never held twice.
    """
    filled = np.zeros(len(rows), dtype=int)
    for position, cells in enumerate(grid):
        grid[position] = pc.utf8_trim_whitespace(pa.chunked_array(cells).combine_chunks())
        filled += pc.binary_length(grid[position]).to_numpy() > 0
    if not filled.any():
        raise ValueError("The file has no rows of data.")

    keep = filled > 0
    footer = _find_footer(grid, filled)
    keep[footer] = False
    check_dense(int(keep.sum()), len(grid))
    dropped = {
        "above the table": list(layout.titles),
        "empty": rows[filled == 0].tolist(),
        "units below the header": list(layout.units),
        "a total or note below the table": rows[footer].tolist(),
    }
    if not keep.all():
        rows, mask = rows[keep], pa.array(keep)
        for position, cells in enumerate(grid):
            grid[position] = cells.filter(mask)

    names = layout.names or [""] * layout.width
    present = [
        (name, cells)
        for name, cells in zip(names, grid, strict=True)
        if name or pc.max(pc.binary_length(cells)).as_py()
    ]
    decimal = decimal or decimal_mark([cells for _, cells in present], usual_decimal)
    columns = []
    for position, (name, cells) in enumerate(present):
        # pandas and R leave the heading of their row names empty.
        is_index = position == 0 and layout.names is not None and not name
        title = " ".join(name.split()) or f"column {position + 1}"
        numbers = to_numbers(cells, decimal or _refuse_if_in_doubt(title, cells, rows))
        column = Column(title, numbers, cells, "index" if is_index else None, bool(name))
        # The text matters only where it may be a label or an ID, or has to be quoted in an error.
        varied = len(np.unique(numbers[:1000])) > MOST_GROUPS
        is_measured = varied and column.finite.all() and not column.whole
        columns.append(replace(column, cells=None) if is_measured else column)
    notes = [] if layout.names else ["The file has no header, so its columns are numbered."]
    if layout.names and 2 * sum(bool(is_number(name)) for name in names) > len(names):
        header = layout.start - len(layout.units)
        notes.append(f"Row {header} holds numbers, but is taken as the header.")
    return Table(columns, rows, dropped=dropped, notes=notes)


def _find_footer(grid: list[pa.Array], filled: np.ndarray) -> list[int]:
    """The indices of the totals and notes that end a table. `filled` counts each row's cells."""
    footer: list[int] = []
    typical = np.median(filled[filled > 0])
    for index in np.flatnonzero(filled)[:-TAIL:-1]:
        cells = [cell for column in grid if (cell := column[index].as_py())]
        if len(cells) == 1:
            words = [cell for cell in cells if typical > 1 and not is_number(cell)]
        else:
            words = [cell for cell in cells if cell.lower().rstrip(":") in SUMMARIES]
        # A word that also stands in other rows is a label, and this row is data.
        if not words or sum(pc.equal(column, words[0]).true_count for column in grid) > 1:
            break
        footer.insert(0, index)
    return footer


def _refuse_if_in_doubt(name: str, cells: pa.Array, rows: np.ndarray) -> str:
    """The decimal mark for a column that reads the same with either."""
    in_doubt = pc.and_(
        pc.match_substring_regex(cells, PATTERN["."]), pc.match_substring_regex(cells, "[.,]")
    )
    if (index := pc.index(in_doubt, True).as_py()) >= 0:
        raise ValueError(
            f"Column {name!r}, row {rows[index]}: {cells[index].as_py()!r} could have a decimal "
            "mark or a mark for thousands. Say which mark is the decimal one (--decimal)."
        )
    return "."
