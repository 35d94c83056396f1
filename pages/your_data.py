"""Check a claim about a picture of your own data."""

import streamlit as st

from tsne_core.audit import Audit
from tsne_core.ui import plots, site
from tsne_core.ui.your_data import claiming, desk, looking, source


# A function, because a script's own variables outlive its run and would keep an upload alive.
def page(visitor: desk.Desk) -> None:
    st.html(f"<style>{site.asset('your_data/style.css')}</style>")
    values = source.read_link(visitor)
    st.title("Check a claim about your own picture")
    picture, side, words = site.stage()
    summary = picture.container(key="slot-summary")
    details = st.container(key="slot-details")
    with side:
        source.choose(visitor, values)
        reading = source.read(visitor, values, summary, details)
    selections = visitor.selections(reading)
    groups = {**reading.groups, **selections}

    st.header("Check a claim")
    st.markdown(
        "The data and the pictures each give their own answer. A distortion can be "
        "perfectly stable, so agreement among pictures never makes a claim true."
    )
    claiming.state_claim(visitor, reading, groups)
    plan = claiming.choose_plan(visitor, reading)
    with picture:
        looking.pictures(visitor, reading, groups, plan, side, words)
    with st.container(key="slot-verdicts"):
        results = claiming.verdicts(visitor, reading, groups, plan)

    st.header("Take it away")
    claiming.downloads(visitor, Audit(reading, plan, results, selections))
    with st.container(key="slot-groups"):
        if groups:
            st.header("Each group, true against drawn")
            plots.table(results.survey.table())
            st.caption("Each radius is a multiple of the median group's.")
    st.header("Could it be noise?")
    looking.noise_lineup(visitor, reading, plan)


page(desk.current())
