"""The remedies' scorecard: a grid of buttons, each of which opens its picture."""

from collections.abc import Mapping

import streamlit as st

from tsne_core.lessons.remedies import VERDICTS
from tsne_core.lessons.remedy_trials import REMEDIES, TRIALS, Result
from tsne_core.ui import link, site
from tsne_core.views.controls import Values

SIGNS = {"repairs": "✓", "helps": "▲", "same": "", "worse": "▼"}


def header() -> None:
    st.html(f"<style>{site.asset('scorecard.css')}</style>")
    with st.container(horizontal=True, key="scores-header", vertical_alignment="bottom"):
        st.markdown("Remedy")
        for trial in TRIALS.values():
            st.markdown(trial.label)


def rows(results: Mapping[str, Mapping[str, Result]], values: Values, with_truth: bool) -> None:
    if with_truth:
        with st.container(horizontal=True, key="scores-truth"):
            st.markdown("**The truth**")
            for trial, found in next(iter(results.values())).items():
                st.markdown(f"**{TRIALS[trial].spell(found.truth)}**")
    for remedy, row in results.items():
        with st.container(horizontal=True, key=f"scores-{remedy}", vertical_alignment="center"):
            st.markdown(REMEDIES[remedy].label)
            for trial, found in row.items():
                is_open = (remedy, trial) == (values["remedy"], values["trial"])
                st.button(
                    _label(trial, found),
                    f"cell-{found.verdict}-{remedy}-{trial}",
                    on_click=link.change,
                    kwargs={"remedy": remedy, "trial": trial},
                    type="primary" if is_open else "secondary",
                    width="stretch",
                )


def _label(trial: str, found: Result) -> str:
    """It names the trial for a screen reader, and for a phone, where the header scrolls away."""
    return f"*{TRIALS[trial].label}* {SIGNS[found.verdict]} {TRIALS[trial].spell(found.value)}"


def legend() -> None:
    signs = " ".join(f"{sign} {VERDICTS[verdict]}." for verdict, sign in SIGNS.items() if sign)
    st.markdown(
        f"{signs} Each row is compared with the PCA start, and that with the random start. "
        "**Press a cell to see its picture.**"
    )
