import streamlit as st

from tsne_core.datasets import DIGITS_CREDIT
from tsne_core.lessons import crowding
from tsne_core.ui.formula import beside
from tsne_core.ui.lesson import lesson_page

with lesson_page(crowding.LESSON) as page:
    with beside(
        "One family of kernels",
        r"w(d) = \left(1 + \frac{d^2}{a}\right)^{-a}",
        "The similarity of two points drawn *d* apart. At *a* = 1 it is Student’s t, the t of "
        "t-SNE. As *a* grows it becomes the Gaussian of the older method, SNE.",
    ):
        page.later(crowding.every_tail)
    st.header("Inside one group")
    page.later(crowding.one_group)
    st.header("Would a third axis help?")
    page.later(crowding.third_axis)
    with beside(
        "More room needs less tail",
        r"w(d) = \left(1 + \frac{d^2}{m}\right)^{-(m + 1)/2}",
        "Student’s t with *m* degrees of freedom is the same family, rescaled. "
        "t-SNE takes *m* = 1, to make room on a flat page. More dimensions have room already.",
    ):
        page.later(crowding.more_dimensions)
    st.caption(f"Data: {DIGITS_CREDIT}.")
