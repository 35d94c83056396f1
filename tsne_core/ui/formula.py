"""A formula beside the live picture of it."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def beside(heading: str, latex: str, words: str) -> DeltaGenerator:
    """Start a section with a formula and its meaning. Returns the place for its picture."""
    st.header(heading)
    formula, picture = st.columns([2, 3], gap="medium")
    formula.latex(latex)
    formula.markdown(words)
    return picture
