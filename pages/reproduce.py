"""The article's figures, computed afresh."""

import streamlit as st

from tsne_core import datasets
from tsne_core.lessons import article
from tsne_core.ui import link, plots, waiting

link.read([])
st.title("Do the article's numbers hold?")
st.markdown(
    f"This app grew from three experiments in [{article.TITLE}]({article.URL}). "
    "Here they are again, run with our own t-SNE."
)
plots.exhibit(waiting.wait_for(article.pictures), "main")

results = waiting.wait_for(article.reproduce, key="table")
st.header(article.summary(results))
plots.table(article.table(results))
st.markdown(
    "No two implementations of t-SNE draw quite the same picture, so each figure has an accepted "
    "range. A span covers several runs, and all of it must be in range. To check with "
    "scikit-learn's t-SNE instead, run `tsne-pitfalls reproduce --method sklearn-tsne`."
)
st.caption(f"Digits: {datasets.DIGITS_CREDIT}.")
