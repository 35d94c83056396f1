"""PCA and t-SNE side by side, with every setting."""

from functools import partial

import streamlit as st

from tsne_core.ui import link, plots, waiting
from tsne_core.views import playground
from tsne_core.views.catalogue import CATALOGUE, DATASET

entry = CATALOGUE[link.peek([DATASET])["dataset"]]
controls = playground.controls_for(entry, entry.dataset(link.peek(entry.controls)))
values = link.read(controls)

st.title("Playground: true against drawn")
picture, side = st.columns([3, 1], gap="medium")
with side, st.container(key="side"):
    link.widget(DATASET, values, resets=[control.key for control in entry.controls])
    link.widgets(controls[1:4], values)
    with st.container(key="slot-idle"):
        if sentence := playground.idle_controls(values):
            st.caption(sentence)
    link.widgets(controls[4:], values)

with picture:
    plots.exhibit(waiting.wait_for(playground.view, values), "main")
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
