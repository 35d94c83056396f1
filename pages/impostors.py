import streamlit as st

from tsne_core.lessons import impostors
from tsne_core.ui.lesson import lesson_page

with lesson_page(impostors.LESSON) as page:
    st.caption("The construction is from the paper “t-SNE Exaggerates Clusters, Provably”.")
    st.header("How far out is the outlier?")
    page.later(impostors.outliers)
