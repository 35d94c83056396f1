import streamlit as st

from tsne_core.lessons import gaps, ratios
from tsne_core.ui.lesson import lesson_page

with lesson_page(gaps.LESSON) as page:
    st.header("Does a longer gap ever look longer?")
    page.later(ratios.response, ratios.GAP)
    st.header("Does a huge perplexity repair it?")
    page.later(gaps.repair)
