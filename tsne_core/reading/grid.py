"""From a grid of text, as in a CSV file or a sheet, to named columns.

A grid does not say where its table starts. There may be titles above it, a header or none, empty
rows within it, and totals or footnotes below it.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median_high

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tsne_core.reading.limits import check_dense
from tsne_core.reading.numbers import PATTERN, decimal_mark, is_number, to_numbers
from tsne_core.reading.roles import MOST_GROUPS, sounds_like_a_heading
from tsne_core.reading.table import MISSING, Column, Table

HEAD = 120  # rows: enough to get past any titles
SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}


@dataclass(frozen=True)
class Layout:
    names: Sequence[str] | None  # the header's cells, if there is a header
    start: int  # the index of the first row of data
    width: int
    titles: Sequence[int]  # the numbers of the rows above the table


def _filled(row: Sequence[object]) -> int:
    return sum(map(bool, row))


def find_layout(head: Sequence[Sequence[str]], header: bool | None) -> Layout:
    """Where the table starts among the first rows of a grid."""
    rows = {index: row for index, row in enumerate(head) if any(row)}
    if not rows:
        raise ValueError("The file is empty.")
    wide = [row for row in rows.values() if _filled(row) > 1]
    body = wide[len(wide) // 2 :] if len(wide) > len(rows) / 4 else list(rows.values())
    width = Counter(map(len, reversed(body))).most_common(1)[0][0]
    body = [row for row in body if len(row) == width][-20:]
    typical = median_high(map(_filled, body))
    numeric = [c for c in range(width) if 2 * _filled([is_number(r[c]) for r in body]) > len(body)]

    def holds_data(row: Sequence[str]) -> bool:
        if len(row) < width - 1 or 2 * _filled(row) <= typical:
            return False
        cells = [row[c] for c in numeric if c < len(row) and row[c]]
        values = _filled([is_number(cell) or cell.lower() in MISSING for cell in cells])
        return 2 * values >= len(numeric)

    first = next((index for index, row in rows.items() if holds_data(row)), min(rows))
    above = [i for i, row in rows.items() if i < first and 2 * _filled(row) > typical]
    fitting = [i for i in above if abs(len(rows[i]) - width) <= 1]
    above = fitting or [i for i in above if not rows[i][0].startswith("#")]
    # Beside a row of units, or of names that span several columns, the header says the most.
    heading = max(reversed(above), key=lambda index: len(set(rows[index]) - {""}), default=None)
    if heading is None and (header or _names_columns(rows[first], body, numeric)):
        heading = first
    if header is False:
        first, heading = first if heading is None else heading, None

    top = first if heading is None else heading
    titles = [index + 1 for index in rows if index < top]
    if heading is None:
        return Layout(None, first, width, titles)
    names = list(rows[heading])
    names[0] = names[0].removeprefix("# ")  # NumPy writes its header as a comment
    if names[0] == "#" and len(names) > width:
        names.pop(0)
    while len(names) > width and not names[-1]:
        names.pop()
    if len(names) == width - 1:
        # Either each row ends in a separator, or this is R, which gives row names no heading.
        names = ["", *names] if any(row[-1] for row in body) else [*names, ""]
    if len(names) != width:
        raise ValueError(
            f"The header in row {heading + 1} has {len(names)} cells, but the rows below it "
            f"have {width}. A cell that holds the separator needs double quotes."
        )
    return Layout(names, heading + 1, width, titles)


def _counts_columns(row: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    """Whether a row's numbers rise in even steps, like 0, 1, 2 or years, as no other row's do."""

    def even_steps(cells: Sequence[str]) -> bool:
        numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10]
        steps = {b - a for a, b in pairwise(numbers)}
        only_whole = len(numbers) == _filled([is_number(cell) for cell in cells])
        return only_whole and len(steps) == 1 and min(steps) > 0

    if not even_steps(row) or any(even_steps(other) for other in body if other is not row):
        return False
    # A few whole numbers can be in step by chance, but hardly above a table of fractions.
    fractions = any(is_number(cell) and not cell.lstrip("-").isdecimal() for cell in body[-1])
    from_pandas = list(row) == [str(number) for number in range(max(len(row), 3))]
    return fractions or from_pandas or _filled([cell.isdecimal() for cell in row]) >= 5


def _names_columns(row: Sequence[str], body: Sequence[Sequence[str]], numeric: list[int]) -> bool:
    """Whether a row that could pass for data is a header all the same."""
    others = {cell for other in body if other is not row for cell in other}
    heading = any(sounds_like_a_heading(cell) and cell not in others for cell in row)
    return heading or not numeric or _counts_columns(row, body)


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
    footer: list[int] = []
    typical = np.median(filled[keep])
    for index in np.flatnonzero(keep)[:-HEAD:-1]:
        cells = [cell for column in grid if (cell := column[index].as_py())]
        if len(cells) == 1:
            words = [cell for cell in cells if typical > 1 and not is_number(cell)]
        else:
            words = [cell for cell in cells if cell.lower().rstrip(":") in SUMMARIES]
        # A word that also stands in other rows is a label, and this row is data.
        if not words or sum(pc.equal(column, words[0]).true_count for column in grid) > 1:
            break
        keep[index] = False
        footer.insert(0, int(rows[index]))
    check_dense(int(keep.sum()), len(grid))
    dropped = {
        "above the table": list(layout.titles),
        "empty": rows[filled == 0].tolist(),
        "a total or note below the table": footer,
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
    if layout.names and 2 * _filled([is_number(name) for name in names]) > len(names):
        notes.append(f"Row {layout.start} holds numbers, but is taken as the header.")
    return Table(columns, rows, dropped=dropped, notes=notes)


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
