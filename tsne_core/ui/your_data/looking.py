"""The linked plots with their lasso, and the noise line-up."""

from dataclasses import replace
from itertools import count

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tsne_core.audit import Plan, boards, examine
from tsne_core.claims import Groups
from tsne_core.reading import Reading
from tsne_core.ui import plots, waiting
from tsne_core.ui.your_data import preview
from tsne_core.ui.your_data.desk import MOST_LASSOES, Desk
from tsne_core.views import comparison, lineup
from tsne_core.views.board import Panel


def pictures(
    desk: Desk,
    reading: Reading,
    groups: Groups,
    plan: Plan,
    side: DeltaGenerator,
    words: DeltaGenerator,
) -> None:
    """PCA beside the picture under audit, and its worst distortions."""
    dataset = reading.dataset
    options = [("measure", name) for name in comparison.COLOUR.options]
    options += [("column", name) for name in reading.columns]

    def title(option: tuple[str, str]) -> str:
        kind, name = option
        return comparison.COLOUR.options[name] if kind == "measure" else f"Column: {name}"

    kind, name = side.selectbox("Colour by", options, format_func=title, key=desk.key("colour"))
    arguments = (dataset, reading.picture, groups, (), plan)
    results = waiting.wait_for(examine, *arguments, cancellable=True)
    board = waiting.wait_for(boards.linked_view, dataset, results.pictures[0], key="linked")

    def coloured(panel: Panel) -> Panel:
        if kind == "column":
            return boards.by_column(dataset, panel, reading.columns[name])
        marked = boards.with_selections(panel, groups, desk.selections(reading))
        return comparison.coloured(dataset, marked, name)

    shown = [coloured(panel) for panel in board.panels if isinstance(panel, Panel)]
    # A new key forgets the lasso: once its rows are a group, or when they are other rows.
    key = desk.key(f"main-{len(desk.lassoed)}-{len(dataset)}")
    rows = plots.board(replace(board, panels=shown), key, lasso=True)
    with words:
        preview.bullets(results.survey.distortions)

    group = next(name for n in count(1) if (name := f"Lasso {n}") not in {*groups, *desk.lassoed})
    side.button(
        f"Keep {len(rows):,} points as “{group}”" if len(rows) else "Lasso points to make a group",
        disabled=not len(rows) or len(desk.lassoed) >= MOST_LASSOES,
        type="primary",
        width="stretch",
        on_click=desk.lassoed.update,
        args=[{group: reading.rows[rows]}],
    )
    if desk.lassoed:
        side.button("Forget the lassoed groups", on_click=desk.forget_lassoed, width="stretch")


def noise_lineup(desk: Desk, reading: Reading, plan: Plan) -> None:
    if not st.toggle("Hide this data among pictures of noise", key=desk.key("lineup")):
        return
    options = lineup.PICK.options
    pick = st.selectbox(
        lineup.PICK.label, options, format_func=options.__getitem__, key=desk.key("pick"), width=260
    )
    perplexity = plan.perplexities_for(len(reading.dataset))[0]
    arguments = (reading.dataset, perplexity, pick)
    plots.exhibit(
        waiting.wait_for(lineup.lineup, *arguments, key="lineup", cancellable=True), "lineup"
    )
