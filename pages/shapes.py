import streamlit as st

from tsne_core import datasets
from tsne_core.lessons import shapes
from tsne_core.ui.lesson import lesson_page

with lesson_page(shapes.LESSON) as page:
    st.header(f"A gallery of {len(datasets.SHAPES)} shapes")
    page.control("shape")
    page.later(shapes.strip, page.values["shape"])
    st.caption(f"Data: {datasets.GALLERY_CREDIT}. All of them are in the playground too.")
