import streamlit as st

from tsne_core.datasets import DIGITS_CREDIT
from tsne_core.lessons import descent, descent_failures
from tsne_core.ui.formula import beside
from tsne_core.ui.lesson import lesson_page

with lesson_page(descent.LESSON) as page:
    with beside(
        "The goal: make Q look like P",
        r"\begin{gathered} q_{ij} = \frac{w_{ij}}{\sum_{k \ne l} w_{kl}}, \quad "
        r"w_{ij} = \frac{1}{1 + \|y_i - y_j\|^2} \\[1ex] "
        r"\mathrm{KL} = \sum_{i \ne j} p_{ij} \log \frac{p_{ij}}{q_{ij}} \end{gathered}",
        "P says which pairs are neighbours in the data, and Q which are near among the drawn "
        "points *y*. Tearing neighbours apart costs a lot. Misplacing strangers costs little.",
    ):
        page.later(descent.p_and_q, page.values["step"])
    with beside(
        "The two forces",
        r"\begin{aligned} \text{pull} &= 4 \alpha \sum_j p_{ij} w_{ij} (y_j - y_i) \\ "
        r"\text{push} &= 4 \sum_j q_{ij} w_{ij} (y_i - y_j) \end{aligned}",
        "α is the exaggeration. Once it is down to 1, the two add up to the direction in which "
        "the KL falls fastest.",
    ):
        page.later(descent.forces, page.values["step"], page.values["point"])
    st.header("Stopping early")
    page.later(descent_failures.stopping_early)
    st.header("A bad learning rate")
    page.later(descent_failures.learning_rates)
    st.header("Other starts, other minima")
    page.later(descent_failures.minima)
    st.caption(f"Data: {DIGITS_CREDIT}.")
