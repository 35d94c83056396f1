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

    def press(label: str, key: str, possible: object = True) -> bool:
        return st.button(label, key, type="tertiary", disabled=not possible)

    def go(to: Lesson | None, reveal: str) -> None:
        if to is lesson:
            link.change(reveal=reveal)
            st.rerun()
        if to:
            st.switch_page(
                site.script_of(to.slug), query_params={"present": "yes", "reveal": reveal}
            )

    with st.container(key="remote", horizontal=True, width="content"):
        if press("← Back", "back", is_revealed or previous):
            go(*((lesson, "no") if is_revealed else (previous, "yes")))
        if press("Next →" if is_revealed else "Reveal →", "next", not is_revealed or following):
            go(*((following, "no") if is_revealed else (lesson, "yes")))
        if press("Exit", "exit"):
            link.change(present="no")
            st.rerun()
        if token and room:
            # Behind a second click: a slip must not lose the class's votes.
            with st.popover("Vote", type="tertiary"):
                if press("Reset votes", "reset"):
                    room.reset(token)
                    go(lesson, "no")
                if press("Close the vote", "close"):
                    classroom.close(token)
                    st.rerun()
        elif press("Open a vote", "open", token) and token:
            try:
                classroom.open_room(token, voting.route())
                go(lesson, "no")
            except ValueError as error:
                st.toast(str(error))
