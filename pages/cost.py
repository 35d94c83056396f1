import streamlit as st

from tsne_core.datasets import DIGITS_CREDIT
from tsne_core.lessons import cost
from tsne_core.tsne.repulsion import SOFTENING
from tsne_core.ui import link
from tsne_core.ui.formula import beside
from tsne_core.ui.lesson import lesson_page

with lesson_page(cost.LESSON) as page:
    with beside(
        "When is a box far enough?",
        rf"\text{{width}} < \theta \, \sqrt{{\text{{distance}}^2 + {SOFTENING}}}",
        "A box that passes acts as one point. The distance runs from its centre to the bucket. "
        f"The {SOFTENING} lets a tiny box pass even close by, where the kernel is flat.",
    ):
        page.later(cost.every_theta)
    with beside(
        "As the data grows",
        r"n(n-1) \quad \text{against about} \quad n \log n",
        "Exact forces take every pair. With the tree, doubling the points adds only a few boxes "
        "to each list. This runs t-SNE on an ever larger Gaussian cloud, and measures one step.",
    ):
        if page.values["measure"] == "yes":
            page.later(cost.growth)
        else:
            st.button("Measure it", type="primary", on_click=link.change, kwargs={"measure": "yes"})
    st.caption(f"Data: {DIGITS_CREDIT}.")
