import streamlit as st

from tsne_core import datasets
from tsne_core.lessons import noise
from tsne_core.ui import link
from tsne_core.ui.lesson import lesson_page

with lesson_page(noise.LESSON) as page:
    st.header("A fair test: can you pick the data out of a line-up?")
    suspect, pick = st.columns(2)
    with suspect:
        link.widget(noise.SUSPECT, page.values, resets=["pick"])
    with pick:
        page.control("pick")
    page.later(noise.hidden, page.values["suspect"], page.values["pick"])
    st.caption(f"Digits: {datasets.DIGITS_CREDIT}.")
