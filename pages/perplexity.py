import streamlit as st

from tsne_core.datasets import DIGITS_CREDIT
from tsne_core.lessons import perplexity, perplexity_range
from tsne_core.ui.formula import beside
from tsne_core.ui.lesson import lesson_page

with lesson_page(perplexity.LESSON) as page:
    target, pair = page.values["perplexity"], perplexity.pair(page.values)
    with beside(
        "From distances to probabilities",
        r"p_{j|i} = \frac{\exp(-d_{ij}^2 / 2\sigma_i^2)}"
        r"{\sum_{k \ne i} \exp(-d_{ik}^2 / 2\sigma_i^2)}",
        "The chance that point *i* picks *j* as its neighbour. It falls with their distance *d*, "
        "at a pace set by the point’s own width σ.",
    ):
        page.later(perplexity.probabilities, target, pair)
    with beside(
        "Finding the width",
        r"\begin{gathered} \text{perplexity} = 2^{H} \\ "
        r"H = -\sum_j p_{j|i} \log_2 p_{j|i} \end{gathered}",
        "Weight shared equally among 30 neighbours has a perplexity of 30. A wider Gaussian "
        "shares it among more, so a short search finds the σ that fits.",
    ):
        page.later(perplexity.search, target, pair)
    with beside(
        "Making it mutual",
        r"p_{ij} = \frac{p_{j|i} + p_{i|j}}{2n}",
        "Your nearest neighbour may have nearer ones than you. P takes the mean of the two views, "
        "divided by the number of points *n*. So even a point that nobody picks is tied to others.",
    ):
        page.later(perplexity.symmetry, target, page.values["point"])
    st.header("The same data at every perplexity")
    page.later(perplexity_range.whole_range)
    with beside(
        "Why the lowest KL cannot choose",
        r"\mathrm{KL}(P \,\|\, Q) = \sum_{i \ne j} p_{ij} \log \frac{p_{ij}}{q_{ij}}",
        "KL scores the picture’s Q against P, and each perplexity has its own P. Near the number "
        "of points, P is almost flat: easy to match, and with little left to say.",
    ):
        page.later(perplexity_range.lowest_kl)
    st.caption(f"Data: {DIGITS_CREDIT}.")
