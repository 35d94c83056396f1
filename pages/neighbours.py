import streamlit as st

from tsne_core import datasets
from tsne_core.lessons import neighbours
from tsne_core.ui.lesson import lesson_page
from tsne_core.views.controls import settings_of

with lesson_page(neighbours.LESSON) as page:
    st.header("How far out does the advantage reach?")
    page.later(neighbours.by_size, settings_of(page.values))
    st.header("Are distances drawn to scale?")
    page.later(neighbours.shepard, settings_of(page.values))
    st.header("When PCA is the one that misleads")
    page.later(neighbours.pancakes)
    st.caption(f"Digits: {datasets.DIGITS_CREDIT}.")
