"""The class vote, from both sides of the room."""

import html
import re
from typing import Any

import streamlit as st

from tsne_core import classroom
from tsne_core.classroom import Room
from tsne_core.lessons import Lesson
from tsne_core.ui import link, site
from tsne_core.views.controls import Values, write_link


def visitor() -> str | None:
    """This browser's token, or None until the browser has sent it."""
    token = st.session_state.get("visitor", {}).get("token")
    is_known = isinstance(token, str) and re.fullmatch(r"[0-9a-f]{32}", token)
    with st.container(key="unseen-visitor"):
        mount = site.component("visitor")
        mount(key="visitor", data={"known": bool(is_known)}, on_token_change=lambda: None)
    return token if is_known else None


def route() -> str:
    """The key by which a proxy sent this browser here, if one did. See deploy/nginx.conf."""
    key = st.context.cookies.get("tsne_route", "")
    return key if re.fullmatch(r"[0-9a-f]{4}", key) else ""


def histogram(lesson: Lesson, room: Room, answer: str) -> None:
    """The votes so far, the true one marked after the reveal. `answer` is what is true now."""
    tally, question = room.tally(lesson.slug), room.question
    truth = question.answer if question and question.is_revealed else None
    mark = " ✓&nbsp;true" if truth == answer else " ✓&nbsp;true as first asked"
    rows = []
    for slug, guess in lesson.guesses.items():
        share, is_true = tally[slug] / max(tally.total(), 1), slug == truth
        rows.append(
            f'<li class="{"tp-true" * is_true}" style="--share: {share:.0%}">'
            f"<span>{html.escape(guess)}{mark * is_true}</span><b>{tally[slug]}</b></li>"
        )
    st.html(f'<ul class="tp-votes" aria-label="Votes">{"".join(rows)}</ul>')


live_histogram = st.fragment(histogram, run_every=1)


def follow(room: Room, lesson: Lesson, values: Values, token: str | None) -> Values:
    """A student's values: the presenter's question, and no reveal before the presenter's."""
    question = room.question
    with st.container(key="unseen-watch"):
        _watch(room.code, _state(room))
    if question is None:
        return {**values, "reveal": "no"}
    is_other_picture = not question.is_revealed and lesson.own(values) != question.values
    if question.lesson != lesson.slug or is_other_picture:
        spelled = write_link({**question.values, "room": room.code})
        st.switch_page(site.script_of(question.lesson), query_params=spelled)
    guess = room.guess_of(token or "", lesson.slug) or "none"
    return {**values, "guess": guess, "reveal": "yes" if question.is_revealed else "no"}


def _state(room: Room | None) -> Any:
    return room and (room.question, room.resets)


@st.fragment(run_every=2)
def _watch(code: str, seen: Any) -> None:
    if _state(classroom.find(code)) != seen:
        st.rerun()


def ballot(room: Room, lesson: Lesson, guess: str, token: str | None) -> None:
    def vote(slug: str) -> None:
        if not room.vote(token or "", lesson.slug, slug):
            st.toast("That vote did not count: the question is closed or the room is full.")

    for slug, text in lesson.guesses.items():
        st.button(
            text,
            f"vote-{slug}",
            on_click=vote,
            args=[slug],
            type="primary" if slug == guess else "secondary",
            disabled=token is None,
            width="stretch",
        )
    if guess in lesson.guesses:
        st.caption("Your vote is in. You can change it until the reveal.")
    else:
        st.caption("Your vote is anonymous.")


def leave_button() -> None:
    st.button("Leave the room", on_click=link.change, kwargs={"room": None}, type="tertiary")
