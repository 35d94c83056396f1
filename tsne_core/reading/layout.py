"""Where the table starts in a grid of text: below any titles, and with a header or none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_high

from tsne_core.reading.numbers import is_number
from tsne_core.reading.roles import sounds_like_a_heading
from tsne_core.reading.table import MISSING

HEAD = 120  # rows: enough to get past any titles


@dataclass(frozen=True)
class Layout:
    names: Sequence[str] | None  # the header's cells, if there is a header
    start: int  # the index of the first row of data
    width: int
    titles: Sequence[int]  # the numbers of the rows above the table
    units: Sequence[int] = ()  # the number of the row of units below the header, if there is one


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
    names = _column_names(rows[heading], heading + 1, body)
    if _holds_units(rows.get(heading + 1, ()), numeric, width):
        return Layout(names, heading + 2, width, titles, units=[heading + 2])
    return Layout(names, heading + 1, width, titles)


def _column_names(header: Sequence[str], row: int, body: Sequence[Sequence[str]]) -> list[str]:
    """The header's cells, one for each column of the body."""
    names, width = list(header), len(body[0])
    names[0] = names[0].removeprefix("# ")  # NumPy writes its header as a comment
    if names[0] == "#" and len(names) > width:
        names.pop(0)
    while len(names) > width and not names[-1]:
        names.pop()
    if len(names) == width - 1:
        # Either each row ends in a separator, or this is R, which gives row names no heading.
        names = ["", *names] if any(cells[-1] for cells in body) else [*names, ""]
    if len(names) != width:
        raise ValueError(
            f"The header in row {row} has {len(names)} cells, but the rows below it "
            f"have {width}. A cell that holds the separator needs double quotes."
        )
    return names


def _holds_units(row: Sequence[str], numeric: list[int], width: int) -> bool:
    """Whether a row has words like "mm" above columns of numbers, and nothing else.

    With an ID or a label beside them, the words are a row of data that cannot be read.
    """
    if len(row) != width or any(map(is_number, row)):
        return False
    units = [row[c] for c in numeric if row[c].lower() not in MISSING or row[c] == "-"]
    others = set(range(width)) - set(numeric)
    return len(units) > 1 and all(row[c] in ("", "-") for c in others)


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
