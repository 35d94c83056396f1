"""What was understood of a file, and the widgets that overrule it.

Names from the file go only into menus and escaped HTML, neither of which reads Markdown.
"""

import html
from collections.abc import Iterable

import numpy as np
import streamlit as st

from tsne_core.reading import Choices, Format, Reading, Table, assign_roles
from tsne_core.reading.table import Column
from tsne_core.ui import plots
from tsne_core.ui.your_data.desk import Desk
from tsne_core.views import board

HEADERS = {"Work it out": None, "The first row is a header": True, "There is none": False}
DECIMALS = {"Work it out": None, "Point: 1,234.5": ".", "Comma: 1.234,5": ","}
SHOWN_ROWS, SHOWN_COLUMNS = 4, 10


def chosen_format(desk: Desk) -> Format:
    state = st.session_state
    header, decimal = (state.get(desk.key(name), "Work it out") for name in ("header", "decimal"))
    return Format(state.get(desk.key("part")), HEADERS[header], DECIMALS[decimal])


def format_widgets(desk: Desk, table: Table | None) -> None:
    """How the file is read. These are needed most when reading fails, so `table` may be None."""
    with st.container(horizontal=True):
        label = "Sheet, array or representation"
        part = {**desk.kept("part"), "accept_new_options": True}
        if table is None:
            st.selectbox(label, [], None, **part, placeholder="Its name")
        elif len(table.parts) > 1:
            st.selectbox(label, table.parts, None, **part, placeholder=table.part)
        st.selectbox("Header", list(HEADERS), **desk.kept("header"))
        st.selectbox("Decimal mark", list(DECIMALS), **desk.kept("decimal"))


def column_widgets(desk: Desk, table: Table, form: Format) -> Choices:
    guess = desk.remembered("guess", form, lambda: assign_roles(table, Choices()))
    names = [column.name for column in table.columns]
    numeric = [column.name for column in table.columns if column.numeric]

    def kept(name: str) -> dict:
        return desk.kept(f"{name}-{hash(form)}")  # another sheet has other columns

    with st.container(horizontal=True):
        options = [None, *names]
        label = st.selectbox(
            "Label",
            options,
            options.index(guess.label),
            lambda name: name or "No label",
            **kept("label"),
        )
        picture = st.multiselect(
            "Your own picture's x and y",
            numeric,
            guess.picture,
            max_selections=2,
            placeholder="None",
            **kept("picture"),
        )
    features = set(guess.features)
    ignored = st.multiselect(
        "Columns that are not features",
        names,
        [name for name in names if name not in features],
        **kept("ignored"),
    )
    drop = st.checkbox("Drop rows with a missing or unreadable cell", **kept("drop"))
    left_out = set(ignored)
    chosen = [name for name in (*table.sparse_names, *names) if name not in left_out]
    choices = Choices(label or "", chosen, (), picture if len(picture) == 2 else (), drop)
    plots.table(_first_rows(table, choices))
    return choices


def _first_rows(table: Table, choices: Choices) -> board.Table:
    roles = dict.fromkeys(choices.features or (), "feature")
    roles |= dict.fromkeys(choices.picture or (), "picture") | {choices.label or "": "label"}
    # Columns that are no features come first: they are the guesses most worth checking.
    columns = sorted(table.columns, key=lambda column: roles.get(column.name) == "feature")
    columns, hidden = columns[:SHOWN_COLUMNS], len(columns) - SHOWN_COLUMNS
    rows = np.arange(min(SHOWN_ROWS, len(table.rows)))
    cells = [_briefly(column.take(rows)) for column in columns]
    header = ["Row", *(column.name for column in columns)]
    body = [
        ["Used as", *(roles.get(column.name, "ignored") for column in columns)],
        *([str(table.rows[row]), *(text[row] for text in cells)] for row in rows),
    ]
    if hidden > 0:
        header, body = [*header, f"{hidden:,} more"], [[*row, "…"] for row in body]
    return board.Table(header, body)


def _briefly(column: Column) -> list[str]:
    """Numbers as they were understood, and text as it stands."""
    pairs = zip(column.numbers, column.text, strict=True)
    return [f"{x:.6g}" if np.isfinite(x) and x % 1 else text[:20] for x, text in pairs]


def notes(reading: Reading) -> None:
    bullets(note for note in reading.notes if note != reading.dominant)


def bullets(sentences: Iterable[str]) -> None:
    items = "".join(f"<li>{html.escape(sentence)}</li>" for sentence in sentences)
    st.html(f'<ul class="your-list">{items}</ul>')
