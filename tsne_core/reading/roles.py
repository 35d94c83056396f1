"""Which columns are measurements, and which only name or classify the rows.

A row number or a class code among the features would draw the very structure that the audit is
meant to question. So a doubtful column is set aside, with the reason, and the user can overrule.
"""

import re
from collections.abc import Sequence

import numpy as np

from tsne_core.reading.table import Column

# In order of preference.
LABEL_WORDS = (
    *("label", "class", "target", "species", "celltype", "cluster", "group", "category", "type"),
    *("leiden", "louvain", "digit", "variety", "cultivar", "diagnosis", "outcome", "condition"),
    *("treatment", "batch", "fold", "split", "y"),
)
ID_WORDS = {"id", "idx", "index", "row", "rownum", "rowid", "key", "uid", "uuid", "nr", "no", "#"}
PICTURE = re.compile(r"(?i)(.*(?:t[-_ .]?sne|umap).*?)[-_ .]?([012xy])")
MOST_CODES = 30
MOST_GROUPS = 200

TEXT = "text"
EMPTY = "empty"
IDS = "row numbers or IDs"
DATES = "dates"
CODES = "class codes"
COORDINATES = "coordinates of a picture"
ANNOTATION = "describes the rows"


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def label_rank(name: str) -> int:
    """How much a name sounds like a label: 0 for the most, len(LABEL_WORDS) for not at all."""
    words = _words(name)
    forms = {
        form for word in words for form in (word, word.removesuffix("s"), word.removesuffix("es"))
    }
    ranks = (rank for rank, word in enumerate(LABEL_WORDS) if word in forms and word != "y")
    return next(ranks, len(LABEL_WORDS) - (words in (["y"], ["y", "true"], ["y", "pred"])))


def _sounds_like_label(name: str) -> bool:
    return label_rank(name) < len(LABEL_WORDS)


def _names_classes(name: str) -> bool:
    """True of "cell type" and "cluster_id", but not of "class size"."""
    words = [word for word in _words(name) if word not in {*ID_WORDS, "code", "true", "pred"}]
    return bool(words) and _sounds_like_label(words[-1])


def _sounds_like_id(name: str) -> bool:
    words = _words(name)
    if " ".join(words) in {*ID_WORDS, "unnamed", "row number", "sample", "subject", "patient"}:
        return True
    return bool({"id", "idx"} & {*words[:1], *words[-1:]})


def sounds_like_a_heading(cell: str) -> bool:
    """Whether a cell is just a usual name for a column of labels or IDs, and so no label itself."""
    word = cell.lower().replace("_", "").replace(" ", "")
    return bool({word, word.removesuffix("s"), word.removesuffix("es")} & {*LABEL_WORDS, "id"})


def _is_serial(column: Column) -> bool:
    """Whole numbers, one to a row: in order, or a shuffled count, or long and all of one length."""
    values = column.numbers[column.finite]
    if len(values) < 5 or len(np.unique(values)) < len(values):
        return False
    steps = np.diff(values)
    digits = np.floor(np.log10(np.abs(values) + 1)) + 1
    in_order = np.all(steps > 0) or np.all(steps < 0)
    return bool(in_order or np.ptp(values) < 1.5 * len(values) or digits.min() == digits.max() > 6)


def _holds_dates(column: Column) -> bool:
    """Dates saved as numbers: as 20240131, or under a telling name as days or seconds."""
    words = _words(column.name)
    if {"date", "datetime", "timestamp"} & {*words[-1:]} or words[:2] == ["date", "of"]:
        return True
    values = column.numbers[column.finite]
    if not (column.whole and values.min() >= 1900_01_01 and values.max() <= 2099_12_31):
        return False
    month, day = values // 100 % 100, values % 100
    return bool(np.all((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)))


def _code_counts(column: Column) -> np.ndarray | None:
    """How often each code is used, if the column could be one of class codes."""
    codes, counts = np.unique(column.numbers[column.finite], return_counts=True)
    counted = abs(codes[0]) <= 1 and np.ptp(codes) <= len(codes) <= MOST_CODES
    return (
        counts if len(codes) > 1 and (counted or len(codes) <= 5) and counts.mean() >= 3 else None
    )


def find_picture(columns: Sequence[Column]) -> tuple[str, str] | None:
    """Two columns named like the axes of a t-SNE or UMAP picture. t-SNE is preferred."""
    pictures: dict[str, list[str]] = {}
    for column in columns:
        if (
            column.declared != "feature"
            and column.numeric
            and (at := PICTURE.fullmatch(column.name))
        ):
            pictures.setdefault(at[1].lower(), []).append(column.name)
    pairs = [sorted(names) for names in pictures.values() if len(names) == 2]
    pairs.sort(key=lambda names: "umap" in names[0].lower())
    return (pairs[0][0], pairs[0][1]) if pairs else None


def set_aside(columns: Sequence[Column]) -> dict[str, str]:
    """The columns that are no features, each with the reason."""
    has_x = any(column.name.lower() == "x" for column in columns)
    reasons, unsure = {}, []
    for column in columns:
        name = column.name
        if column.declared == "feature":
            continue
        if column.declared == "index":
            reasons[name] = IDS
        elif not column.numeric:
            reasons[name] = TEXT if column.cells is not None and any(column.text) else EMPTY
        elif re.search(r"(?i)t[-_ .]?sne|umap", name):
            reasons[name] = COORDINATES
        elif column.declared == "annotation":
            reasons[name] = ANNOTATION
        elif _holds_dates(column):
            reasons[name] = DATES
        elif not column.whole:
            if name.lower() in ("label", "class", "target"):
                reasons[name] = ANNOTATION
        elif _names_classes(name) and not (has_x and name.lower() == "y"):
            reasons[name] = CODES if len(np.unique(column.numbers)) <= MOST_GROUPS else ANNOTATION
        elif _sounds_like_id(name) or _is_serial(column):
            reasons[name] = IDS
        else:
            unsure.append(column)

    left = [column for column in columns if column.name not in reasons]
    coded = {c.name: counts for c in unsure if (counts := _code_counts(c)) is not None}
    if len(coded) > min(5, len(left) / 2):
        # Small whole numbers are the measurements here, as with pixels or a survey. A label
        # still gives itself away: it is first or last, and it alone uses its codes evenly.
        even = [name for name, counts in coded.items() if 3 * counts.min() >= counts.max()]
        at_edge = len(even) == 1 and even[0] in (left[0].name, left[-1].name)
        return reasons | dict.fromkeys(even if at_edge else [], CODES)
    return reasons | dict.fromkeys(coded, CODES)


def guess_label(columns: Sequence[Column], reasons: dict[str, str]) -> str | None:
    """The column most likely to hold the groups: by its name, then text first, then the last."""

    def could_be(column: Column) -> bool:
        if reasons.get(column.name) in (None, EMPTY, COORDINATES):
            return False
        is_code = column.whole and reasons[column.name] not in (IDS, DATES)
        if column.numeric and not (is_code or _names_classes(column.name)):
            return False
        groups = len(set(column.text))
        most = MOST_GROUPS if _sounds_like_label(column.name) else MOST_CODES
        return 1 < groups <= min(most, len(column.text) / 2)

    candidates = filter(could_be, reversed(columns))
    best = min(candidates, key=lambda c: (label_rank(c.name), c.numeric), default=None)
    return best.name if best else None
