"""Stating a claim, its verdict, and the downloads."""

import html

import streamlit as st

from tsne_core.audit import Audit, Plan, Results, boards, examine
from tsne_core.claims import KINDS, MARGIN, Claim, Finding, Groups
from tsne_core.reading import Reading
from tsne_core.ui import plots, waiting
from tsne_core.ui.your_data.desk import MOST_LASSOES, Desk
from tsne_core.ui.your_data.source import without_options

MOST_CLAIMS = 8
PERPLEXITIES = (2, 5, 10, 15, 20, 30, 50, 100)


def choose_plan(desk: Desk, reading: Reading) -> Plan:
    count = len(reading.dataset)
    usual = Plan().perplexities_for(count)
    options = sorted({*usual, *(each for each in PERPLEXITIES if each < count)})
    with st.expander("Starts, perplexities and margin"), st.container(horizontal=True):
        least = 1 if reading.picture is None else 0
        starts = st.number_input("Random starts", least, 5, Plan.starts, **desk.kept("starts"))
        perplexities = st.multiselect(
            "Perplexities", options, usual, max_selections=4, **desk.kept("perplexities")
        )
        margin = st.number_input(
            "True from a ratio of", 1.01, 100.0, MARGIN, 0.1, **desk.kept("margin")
        )
    return Plan(starts, tuple(perplexities) or None, margin)


def state_claim(desk: Desk, reading: Reading, groups: Groups) -> None:
    if not groups:
        st.info("A claim is about groups. Lasso some points above, or choose a label.")
        return
    with st.container(horizontal=True, vertical_alignment="bottom", key="your-claim"):
        kind = st.selectbox(
            "Statement",
            list(KINDS),
            format_func=lambda kind: KINDS[kind].statement.format(*"ABC"),
            key=desk.key("kind"),
        )
        # A group that was just lassoed is most likely the one that the visitor wants to ask about.
        names = sorted(groups, key=lambda name: name not in desk.lassoed)
        chosen = tuple(
            st.selectbox(
                f"Group {letter}",
                names,
                min(place, len(names) - 1),
                key=desk.key(f"{letter}-{len(desk.lassoed)}"),
            )
            for place, letter in enumerate("ABC"[: KINDS[kind].group_count])
        )
        pressed = st.button("Check", type="primary")
        if desk.claims or pressed:
            st.button("Clear", on_click=desk.claims.clear)
    with st.container(key="slot-claim"):
        try:
            if pressed:
                _add(desk, reading, Claim(kind, chosen), groups)
        except ValueError as error:
            st.error(without_options(error))


def _add(desk: Desk, reading: Reading, stated: Claim, groups: Groups) -> None:
    claim, rests = stated.with_rests(groups)
    if claim.among({**groups, **rests}) in desk.claims:
        return
    if len(desk.claims) >= MOST_CLAIMS:
        raise ValueError(f"The page holds {MOST_CLAIMS} claims. Clear them for more.")
    if len({*desk.lassoed, *rests}) > MOST_LASSOES:
        raise ValueError(f"The page holds {MOST_LASSOES} lassoed groups. Forget them for more.")
    desk.claims.insert(0, claim)
    if rests:
        desk.lassoed |= {name: reading.rows[mask] for name, mask in rests.items()}
        st.rerun()  # the pictures above have to learn of the new groups


def verdicts(desk: Desk, reading: Reading, groups: Groups, plan: Plan) -> Results:
    # A claim about the groups of another label rests until that label is chosen again.
    claims = [claim for claim in desk.claims if set(claim.groups) <= set(groups)]
    arguments = (reading.dataset, reading.picture, groups, claims, plan)
    results = waiting.wait_for(examine, *arguments, key="claims", cancellable=True)
    for place, finding in enumerate(results.findings):
        words, pictures = st.columns([2, 3], gap="medium")
        words.html(_card(finding))
        with pictures:
            board = boards.thumbnails(reading.dataset, results.pictures, groups, finding)
            plots.board(board, f"claim-{place}")
    return results


def _card(finding: Finding) -> str:
    verdict = f'<b class="your-verdict your-{finding.verdict}">{finding.verdict}</b>'
    return (
        f'<div class="your-card">{verdict}'
        f'<p class="your-sentence">{html.escape(finding.sentence)}</p><p>{finding.data_says}</p>'
        f"<p>{html.escape(finding.pictures_say)}</p>"
        f"<p>A ratio of {finding.margin:g}× or more counts as a yes.</p></div>"
    )


def downloads(desk: Desk, audit: Audit) -> None:
    # Streamlit keeps these functions, so they reach the data only through the desk.
    desk.audit = audit
    with st.container(horizontal=True):
        st.download_button(
            "Report (HTML)",
            lambda: desk.audit.to_html() if desk.audit else "",
            "tsne-audit.html",
            "text/html",
            on_click="ignore",
        )
        st.download_button(
            "Coordinates and scores (CSV)",
            lambda: desk.audit.to_csv() if desk.audit else "",
            "tsne-points.csv",
            "text/csv",
            on_click="ignore",
        )
