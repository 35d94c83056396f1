from functools import partial

import streamlit as st

from tsne_core.datasets import DIGITS_CREDIT
from tsne_core.lessons import remedies
from tsne_core.ui import scorecard
from tsne_core.ui.lesson import lesson_page

with lesson_page(remedies.LESSON) as page:
    seed = page.values["seed"]
    st.header("Every remedy, every trial")
    scorecard.legend()
    grid, picture = st.columns([3, 2], gap="medium")
    with picture, st.container(key="open-cell"):
        page.later(remedies.cell, page.values["remedy"], page.values["trial"], seed)
    with grid, st.container(key="scorecard"):
        scorecard.header()
        for key, rows in (("quick", remedies.QUICK), ("slow", remedies.SLOW)):
            draw = partial(scorecard.rows, values=page.values, with_truth=key == "quick")
            page.draw_later(remedies.scorecard, rows, seed, draw=draw, key=key)
    st.caption(f"Data: {DIGITS_CREDIT}.")
