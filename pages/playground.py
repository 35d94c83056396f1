"""PCA and t-SNE side by side, with every setting."""

from functools import partial

import streamlit as st

from tsne_core.ui import link, plots, site, waiting
from tsne_core.views import playground
from tsne_core.views.catalogue import CATALOGUE, DATASET

entry = CATALOGUE[link.peek([DATASET])["dataset"]]
dataset = entry.dataset(link.peek(entry.controls))
values = link.read(playground.controls_for(entry, dataset))

st.title("Playground: true against drawn")
picture, side, words = site.stage()
with side:
    link.widget(DATASET, values, resets=[control.key for control in entry.controls])
    link.widgets(playground.run_controls(dataset), values)
    with st.container(key="slot-idle"):
        if sentence := playground.idle_controls(values):
            st.caption(sentence)
    link.widgets(playground.other_controls(entry), values)

with picture:
    board, scorecard = waiting.wait_for(playground.view, values)
    plots.board(board, "main")
with words:
    plots.table(scorecard)
    label = "Download the coordinates, or the Python that remakes this run"
    # Filled only when open: showing code makes the browser fetch a large highlighter.
    downloads = st.expander(label, key="downloads", on_change="rerun")
    if downloads.open:
        recipe, csv = playground.recipe(values), partial(playground.coordinates_csv, values)
        downloads.code(recipe, wrap_lines=True)
        buttons = downloads.container(horizontal=True)
        buttons.download_button(
            "Coordinates (CSV)", csv, "coordinates.csv", "text/csv", on_click="ignore"
        )
        buttons.download_button("Python", recipe, "remake.py", "text/x-python", on_click="ignore")
    if entry.credit:
        st.caption(f"Data: {entry.credit}.")
