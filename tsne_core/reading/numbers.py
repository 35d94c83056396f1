"""Numbers as people write them: 1234.5, 1.234,5, 1 234,5, −3, 12%, $4."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

OTHER_MARK = {".": ",", ",": "."}
_SPACES = " \u00a0\u202f"
_CURRENCY = f"[$€£¥][{_SPACES}]?"


def _pattern(decimal: str) -> str:
    grouping = f"[{OTHER_MARK[decimal]}{_SPACES}'’]"
    whole = rf"(?:[1-9][0-9]{{0,2}}(?:{grouping}[0-9]{{3}})+|[0-9]+)"
    digits = rf"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE][-+]?[0-9]+)?"
    amount = rf"(?:{_CURRENCY})?[-+−]?{digits}(?:[{_SPACES}]?[%$€£¥])?"
    return rf"^(?:{amount}|[-+−]{_CURRENCY}{digits}|\({amount}\))$"


PATTERN = {decimal: _pattern(decimal) for decimal in OTHER_MARK}
is_number = re.compile("|".join(PATTERN.values())).match


def decimal_mark(columns: Sequence[pa.Array], usual: str) -> str | None:
    """Which mark the cells use for decimals, or None if they could be read both ways.

    Only 1.234 and 1,234 are in doubt. Unless another cell settles it, they are decimals if they
    use the `usual` mark for this kind of file.
    """
    step = max(sum(map(len, columns)) // 20_000, 1)
    for stride in (step, 1):  # a sample nearly always settles it
        cells = pa.chunked_array([column[::stride] for column in columns[:500]], pa.string())
        cells = cells.filter(pc.match_substring_regex(cells, "[.,]"))
        point, comma = (pc.match_substring_regex(cells, PATTERN[m]).to_numpy() for m in ".,")
        if point.sum() != comma.sum():
            return "." if point.sum() > comma.sum() else ","
    in_doubt = pc.match_substring(cells.filter(point & comma), OTHER_MARK[usual])
    return None if pc.any(in_doubt).as_py() else usual


def to_numbers(cells: pa.Array, decimal: str) -> np.ndarray:
    """Each cell's value, or NaN if it is no number."""
    plain = cells
    if decimal == ",":  # a point is now for thousands, which the quick way must not accept
        plain = pc.replace_substring(pc.replace_substring(cells, ".", "_"), ",", ".")
    try:
        return plain.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        # One column may have been pasted in from a program that uses the other mark.
        marks = (decimal, OTHER_MARK[decimal])
        readable = {mark: pc.match_substring_regex(cells, PATTERN[mark]) for mark in marks}
        decimal = max(marks, key=lambda mark: readable[mark].true_count)
    cells = pc.if_else(readable[decimal], cells, None)
    signed = pc.replace_substring_regex(cells, r"−|^\(", "-")  # accountants write −3 as (3)
    bare = pc.replace_substring_regex(signed, f"[^-+0-9eE{decimal}]|^--", "")
    values = pc.replace_substring(bare, ",", ".").cast(pa.float64())
    values = pc.if_else(pc.match_substring(cells, "%"), pc.divide(values, 100), values)
    return values.to_numpy(zero_copy_only=False)
