"""The shape that every lesson's page has: question, guess, reveal, why, and on to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import streamlit as st

from tsne_core import classroom
from tsne_core.lessons import COURSE, Lesson, around
from tsne_core.ui import link, plots, presenter, site, text, voting, waiting
from tsne_core.views.board import Exhibit
from tsne_core.views.controls import Values, write_link


class LessonPage:
    """What a page's script uses to lay out the depth below the main picture."""

    def __init__(self, lesson: Lesson, values: Values) -> None:
        self.lesson, self.values = lesson, values
        self.pending: list[waiting.Pending] = []

    def later(self, function: Callable[..., Exhibit], *args: Any) -> None:
        """Show `function(*args)` here once it is ready."""
        key = f"{self.lesson.slug}-{function.__name__}"
        self.draw_later(function, *args, draw=partial(plots.exhibit, key=key), key=key)

    def draw_later(
        self, function: Callable[..., Any], *args: Any, draw: Callable[[Any], None], key: str
    ) -> None:
        """The same for a result that is no exhibit, or a function that the page uses twice."""
        self.pending.append(waiting.later(function, *args, draw=draw, key=key))

    def control(self, key: str) -> None:
        """Put one of the lesson's further controls here."""
        link.widget(next(each for each in self.lesson.further if each.key == key), self.values)


@contextmanager
def lesson_page(lesson: Lesson) -> Iterator[LessonPage]:
    """Draw a lesson around the body of the `with` block, which runs only after the reveal."""
    values = link.read(lesson.link_controls)
    room, token = classroom.find(values["room"]), None
    if values["present"] == "yes" and not room:
        presenter.present(lesson, values)
        st.stop()
    with st.container(key="slot-room" if not room else "unseen-room"):
        if room:
            token = voting.visitor()
            values = voting.follow(room, lesson, values, token)
        elif values["room"]:
            st.info("That vote has closed, so the lesson is all yours.")

    is_revealed = values["reveal"] == "yes"
    st.title(lesson.question)
    picture, side, words = site.stage()
    with side:
        verdict = st.container(key="slot-verdict")
        if is_revealed:
            link.widgets(lesson.controls, values)
        else:
            st.markdown(lesson.setting)
            if room:
                voting.ballot(room, lesson, values["guess"], token)
            else:
                _ask(lesson)
    with picture:
        scene = waiting.wait_for(lesson.scene, lesson.own(values))
        plots.scene(lesson, scene, values)
    if not is_revealed:
        _navigation(lesson, values)
        st.stop()

    words.markdown(scene.caption)
    with verdict:
        text.figures(scene.figures)
        st.markdown(lesson.answered(scene.answer, values["guess"]))
        if room:
            voting.histogram(lesson, room, scene.answer)
    st.header("Why it happens")
    st.markdown(lesson.why)
    st.info(f"**Take away.** {lesson.takeaway}")
    page = LessonPage(lesson, values)
    yield page
    st.header("Where this stops being true")
    st.markdown(lesson.limit)
    _navigation(lesson, values)
    waiting.fill_in(page.pending)


def _ask(lesson: Lesson) -> None:
    st.markdown("**Your guess**")
    for slug, guess in lesson.guesses.items():
        change = {"guess": slug, "reveal": "yes"}
        st.button(guess, f"guess-{slug}", on_click=link.change, kwargs=change, width="stretch")
    st.button("Skip and reveal", on_click=link.change, kwargs={"reveal": "yes"}, type="tertiary")


def _navigation(lesson: Lesson, values: Values) -> None:
    if classroom.find(values["room"]):  # there, the presenter decides what comes next
        voting.leave_button()
        return
    previous, following = around(lesson)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        if previous:
            st.page_link(site.script_of(previous.slug), label=f"← Previous: {previous.title}")
        if lesson.playground:
            carried = write_link(lesson.playground(lesson.own(values)))
            st.page_link(
                site.script_of("playground"), label="Open in playground", query_params=carried
            )
        if lesson.part == COURSE and not (following and following.part == COURSE):
            st.page_link(site.script_of("your-data"), label="Exercise: check a claim")
        if following:
            st.page_link(site.script_of(following.slug), label=f"Next: {following.title} →")
