"""The shape that every lesson's page has: question, guess, reveal, why, and on to the next."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from tsne_core import classroom
from tsne_core.lessons import COURSE, Lesson, Scene, around
from tsne_core.ui import link, plots, presenter, site, text, voting, waiting
from tsne_core.views.board import Exhibit
from tsne_core.views.controls import Values, write_link


class LessonPage:
    """What a page's script uses to lay out the depth below the main picture."""

    def __init__(self, lesson: Lesson, values: Values) -> None:
        self.lesson, self.values = lesson, values
        self.pending: list[waiting.Pending] = []

    def later(self, function: Callable[..., Exhibit], *args: Any, picks: str | None = None) -> None:
        """Show `function(*args)` here once it is ready. A click on it sets the control `picks`."""
        key = f"{self.lesson.slug}-{function.__name__}"
        key += "+" * sum(part.function is function for part in self.pending)

        def draw(shown: Exhibit) -> None:
            plots.exhibit(shown, key, on_pick=link.setter(picks))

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
    picture, side = st.columns([7, 3], gap="medium")
    with side, st.container(key="side"):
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
        if is_revealed:
            plots.board(scene.board, "main", on_pick=link.setter(lesson.picks))
            st.markdown(scene.caption)
        else:
            plots.board(scene.puzzle, "main")
    if not is_revealed:
        _navigation(lesson, values)
        st.stop()

    with verdict:
        _reveal(lesson, scene, values["guess"])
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


def _reveal(lesson: Lesson, scene: Scene, guess: str) -> None:
    text.figures(scene.figures)
    sentence = f"Answer: **{lesson.guesses[scene.answer]}**."
    if guess == scene.answer:
        sentence += " That was your guess."
    elif guess in lesson.guesses:
        sentence += f" You guessed “{lesson.guesses[guess]}”."
    st.markdown(sentence)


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
