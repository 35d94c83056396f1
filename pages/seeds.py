import streamlit as st

from tsne_core import datasets
from tsne_core.lessons import seeds
from tsne_core.ui.lesson import lesson_page

with lesson_page(seeds.LESSON) as page:
    st.header("Five random starts, five PCA starts")
    page.later(seeds.ten_runs)
    st.header("Agreeing is not the same as being right")
    page.later(seeds.agreement_matrices)
    st.caption(f"Digits: {datasets.DIGITS_CREDIT}.")
