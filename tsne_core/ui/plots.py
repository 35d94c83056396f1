"""Boards, tables and exhibits on a Streamlit page."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from tsne_core.lessons import Lesson, Scene
from tsne_core.ui import link, site
from tsne_core.views import wire
from tsne_core.views.board import Board, Exhibit, Table
from tsne_core.views.controls import Values


def preload() -> None:
    """Have the browser load the plot script while the server is still busy."""
    site.component("mount")(key="preload", data={"script_path": site.script_path()})


def board(
    shown: Board, key: str, *, on_pick: Callable[[int], None] | None = None, lasso: bool = False
) -> np.ndarray:
    """Draw a board. It stays mounted for as long as its key and its place on the page do.

    Clicking a point calls `on_pick` with its row. With `lasso`, returns the rows last lassoed.
    """
    key = f"board-{key}"
    data = {"board": wire.to_wire(shown), "picks": on_pick is not None, "lassoes": lasso}
    data["script_path"] = site.script_path()
    if st.session_state.get(key, {}).get("needs_script"):
        data["script"] = wire.script()

    def picked() -> None:
        row = st.session_state[key].get("picked")
        if on_pick and isinstance(row, int):
            on_pick(row)

    state = site.component("mount")(
        key=key,
        data=data,
        on_picked_change=picked,
        on_lassoed_change=lambda: None,
        on_needs_script_change=lambda: None,
    )
    return np.array(state.get("lassoed") or [], dtype=int)


def scene(lesson: Lesson, shown: Scene, values: Values) -> None:
    """A lesson's main board: its puzzle, or after the reveal the one that takes clicks."""
    if values["reveal"] != "yes":
        board(shown.puzzle, "main")
    elif picks := lesson.picks:
        board(shown.board, "main", on_pick=lambda row: link.change(**picks(values, row)))
    else:
        board(shown.board, "main")


def table(shown: Table) -> None:
    st.html(wire.table_html(shown))


def exhibit(shown: Exhibit, key: str) -> None:
    if shown.board:
        board(shown.board, key)
    if shown.table:
        table(shown.table)
    if shown.caption:
        st.markdown(shown.caption)
