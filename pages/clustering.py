import streamlit as st

from tsne_core import datasets
from tsne_core.lessons import clustering
from tsne_core.ui.lesson import lesson_page

with lesson_page(clustering.LESSON) as page:
    st.header("Where it works: handwritten digits")
    page.later(clustering.digits)
    st.caption(f"Digits: {datasets.DIGITS_CREDIT}.")
    st.header("Where it can miss: two groups that overlap")
    page.control("separation")
    page.later(clustering.overlapping, page.values["separation"])
