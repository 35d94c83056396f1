import streamlit as st

from tsne_core.lessons import ratios, sizes
from tsne_core.ui.lesson import lesson_page

with lesson_page(sizes.LESSON) as page:
    st.header("The rulers")
    page.later(sizes.rulers, page.values["spread"])
    st.header("Does another perplexity help?")
    page.later(sizes.other_perplexities)
    st.header("Does a wider cluster ever look wider?")
    page.later(ratios.response, ratios.SIZE)
    st.header("What drawn size does follow: the number of points")
    page.later(sizes.counts)
