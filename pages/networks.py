import streamlit as st

from tsne_core.datasets import DIGITS_CREDIT
from tsne_core.lessons import networks
from tsne_core.ui.formula import beside
from tsne_core.ui.lesson import lesson_page

with lesson_page(networks.LESSON) as page:
    with beside(
        "Parametric t-SNE: learn a function",
        r"\begin{gathered} y_i = f_W(x_i) \\[1ex] \frac{\partial \mathrm{KL}}{\partial W} = "
        r"\sum_i \frac{\partial \mathrm{KL}}{\partial y_i} \, \frac{\partial y_i}{\partial W}"
        r"\end{gathered}",
        "A network *f* turns an image *x* into a position *y*. t-SNE’s own forces are passed back "
        "through it, and move its weights *W*. Afterwards it can place any image, and nothing "
        "else moves.",
    ):
        page.later(networks.parametric)
    with beside(
        "Does an autoencoder help first?",
        r"\min \sum_i \| x_i - \mathrm{decode}(\mathrm{encode}(x_i)) \|^2",
        "An autoencoder squeezes each image into a short code from which it can be rebuilt. "
        "Here t-SNE draws the pixels, their principal components and that code. All three are "
        "scored against the pixels.",
    ):
        page.control("code")
        page.later(networks.codes, page.values["code"])
    st.caption(f"Data: {DIGITS_CREDIT}.")
