"""Names that users type, and names, lists and numbers as they are written in sentences."""

from collections.abc import Callable, Sequence
from unicodedata import normalize


def quoted(name: str) -> str:
    """A group's name in a sentence, where a bare 0 or "tight" would read as part of the words."""
    return f"“{name}”"


def listed(items: Sequence[object], most: int = 5, spell: Callable[[str], str] = repr) -> str:
    """The first few items, and how many more there are."""
    shown = ", ".join(spell(item) if isinstance(item, str) else str(item) for item in items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def _loosely(name: str) -> str:
    return normalize("NFC", name).strip().casefold()


def find_name(typed: str, names: Sequence[str], what: str) -> str:
    """The name that `typed` stands for. Letter case counts only where it tells two apart."""
    if typed in names:
        return typed
    alike = [name for name in names if _loosely(name) == _loosely(typed)]
    if len(alike) != 1:
        known = f"Choose from {listed(alike or names, 12)}." if names else "There are none."
        raise ValueError(f"There is no {what} {typed!r}. {known}")
    return alike[0]


def counted(count: int, noun: str) -> str:
    """A count with its noun: 1 tear, 3 tears."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def span(values: Sequence[float], digits: int = 2, joint: str = " to ") -> str:
    """The least and the greatest value, or just one if they read the same."""
    low, high = (f"{value:z.{digits}f}" for value in (min(values), max(values)))
    return low if low == high else f"{low}{joint}{high}"


def times(ratio: float, *, precise: bool = False) -> str:
    """A ratio as it is read aloud: 0.25×, 1.0×, 10.1×, 3,148×.

    A precise one is 1.19× rather than 1.2×, to show which side of a margin it is on.
    """
    if ratio == float("inf"):
        return "∞"
    two_decimals_below = 9.995 if precise else 0.95
    return f"{ratio:,.{2 if ratio < two_decimals_below else 1 if ratio < 99.95 else 0}f}×"
