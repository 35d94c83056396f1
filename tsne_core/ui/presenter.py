"""A lesson on the projector: the picture, large type, and one key to go on."""

import streamlit as st

from tsne_core import classroom
from tsne_core.classroom import Question, Room
from tsne_core.lessons import Lesson, around
from tsne_core.ui import link, plots, share, site, text, voting, waiting
from tsne_core.views.controls import Values


def present(lesson: Lesson, values: Values) -> None:
    with st.container(key="unseen-presenter"):
        st.html(f"<style>{site.asset('presenter.css')}</style>")
        site.component("presenter")(key="presenter")
    token = voting.visitor()
    room = classroom.presented_by(token) if token else None
    is_revealed = values["reveal"] == "yes"
    _remote(lesson, is_revealed, token, room)

    st.title(lesson.question)
    picture, side = st.columns([3, 1], gap="small")
    with picture:
        scene = waiting.wait_for(lesson.scene, lesson.own(values))
        plots.scene(lesson, scene, values)
        with st.container(key="subtitle", gap=None):
            st.markdown(scene.caption if is_revealed else lesson.setting)
            if is_revealed:
                st.markdown(f"**{lesson.takeaway}**")
    if token and room:
        room.present(token, Question(lesson.slug, lesson.own(values), scene.answer, is_revealed))

    with side, st.container(key="side"):
        if is_revealed:
            text.figures(scene.figures)
        elif room:
            url = share.address({"room": room.code})
            share.qr_code(url, 400)
            st.caption(text.plain(url.split("://")[-1]))
        if room:
            voting.live_histogram(lesson, room, scene.answer)
        elif is_revealed:
            st.markdown(lesson.answered(scene.answer))
        else:
            st.markdown("\n".join(f"1. **{guess}**" for guess in lesson.guesses.values()))
        if is_revealed:
            link.widgets([each for each in lesson.controls if not each.more][:2], values)


def _remote(lesson: Lesson, is_revealed: bool, token: str | None, room: Room | None) -> None:
    """The small buttons in the corner. presenter.js presses them by their keys."""
    previous, following = around(lesson)
    with st.container(key="remote", horizontal=True, width="content"):
        if _press("← Back", "back", is_revealed or previous):
            if is_revealed:
                _stay(reveal="no")
            elif previous:
                _go_to(previous, reveal="yes")
        if _press("Next →" if is_revealed else "Reveal →", "next", not is_revealed or following):
            if not is_revealed:
                _stay(reveal="yes")
            elif following:
                _go_to(following, reveal="no")
        if _press("Exit", "exit"):
            _stay(present="no")
        _vote_buttons(token, room)


def _vote_buttons(token: str | None, room: Room | None) -> None:
    if token and room:
        # Behind a second click: a slip must not lose the class's votes.
        with st.popover("Vote", type="tertiary"):
            if _press("Reset votes", "reset"):
                room.reset(token)
                _stay(reveal="no")
            if _press("Close the vote", "close"):
                classroom.close(token)
                st.rerun()
    elif _press("Open a vote", "open", token) and token:
        try:
            classroom.open_room(token, voting.route())
            _stay(reveal="no")
        except ValueError as error:
            st.toast(str(error))


def _press(label: str, key: str, possible: object = True) -> bool:
    return st.button(label, key, type="tertiary", disabled=not possible)


def _stay(**changes: str) -> None:
    """Draw this lesson again, with these values of its link changed."""
    link.change(**changes)
    st.rerun()


def _go_to(lesson: Lesson, reveal: str) -> None:
    st.switch_page(site.script_of(lesson.slug), query_params={"present": "yes", "reveal": reveal})
