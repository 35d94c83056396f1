"""The point in one live picture, the way into the course, and a checklist."""

import streamlit as st

from tsne_core.lessons import COURSE, all_lessons, overview
from tsne_core.ui import link, plots, site, waiting

course = [lesson for lesson in all_lessons() if lesson.part == COURSE]
values = link.read(overview.CONTROLS)

st.title(overview.TITLE)
picture, side, _ = site.stage()
with side:
    link.widgets(overview.CONTROLS, values)
    st.markdown(overview.LEAD)
    if st.button("Start the course", type="primary", width="stretch"):
        st.switch_page(site.script_of(course[0].slug))
    st.page_link(site.script_of("playground"), label="Explore in the playground →")
with picture:
    plots.exhibit(waiting.wait_for(overview.opening, values), "main")

st.header(overview.CHECKLIST_TITLE)
for lesson in course:
    name, advice = st.columns([1, 6], vertical_alignment="center", gap="xsmall")
    name.page_link(site.script_of(lesson.slug), label=f"**{lesson.order}. {lesson.title}** →")
    advice.markdown(lesson.takeaway)
st.page_link(site.script_of("your-data"), label="**Now check a claim about your own picture** →")
