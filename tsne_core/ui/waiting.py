"""Waiting for the runner without freezing the page.

Streamlit stops a script at its next `st` call once the visitor has moved on. Updating the progress
bar is that call, and leaving the `with` block tells the runner that the job is no longer wanted.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from tsne_core import runner
from tsne_core.ui.text import plain

Result = TypeVar("Result")
POLL = 0.25  # seconds; a quicker result shows no progress bar at all
HEAD_START = 0.1  # seconds in which the browser paints the main picture undisturbed


def progress_slot(key: str) -> DeltaGenerator:
    return st.container(key=f"progress-{key}").empty()


def _ask(
    slot: DeltaGenerator, function: Callable[..., Result], args: Any, urgency: runner.Urgency
) -> runner.Request[Result]:
    while True:
        try:
            return runner.request(function, *args, urgency=urgency)
        except runner.Busy:
            slot.progress(0.0, "The server is busy. Trying again…")
            time.sleep(1)


def _show_progress(slot: DeltaGenerator, request: runner.Request) -> None:
    slot.progress(min(request.done, 1.0), plain(request.doing or "Computing…"))


def wait_for(
    function: Callable[..., Result], *args: Any, key: str = "main", cancellable: bool = False
) -> Result:
    """`function(*args)` from the runner. A ValueError is shown, and ends the script."""
    slot = progress_slot(key)
    buttons = st.container(key=f"slot-cancel-{key}")
    if cancellable and st.session_state.get("cancelled") == runner.key_of(function, args):
        buttons.button("Cancelled. Start again", on_click=st.session_state.pop, args=["cancelled"])
        st.stop()
    with _ask(slot, function, args, runner.Urgency.MAIN) as request:
        if not request.wait(POLL):
            cancel = buttons.empty()
            if cancellable:
                mark = {"cancelled": runner.key_of(function, args)}
                cancel.button(
                    "Cancel", f"cancel-{key}", on_click=st.session_state.update, args=[mark]
                )
            _show_progress(slot, request)
            while not request.wait(POLL):
                _show_progress(slot, request)
            cancel.empty()
        slot.empty()
        try:
            return request.result()
        except ValueError as error:
            st.error(plain(str(error)))
            st.stop()


@dataclass(frozen=True)
class Pending:
    """A part of the page that fills in later."""

    function: Callable[..., Any]
    args: Sequence[Any]
    slot: DeltaGenerator  # for its progress bar
    place: DeltaGenerator
    draw: Callable[[Any], object]


def later(
    function: Callable[..., Result], *args: Any, draw: Callable[[Result], object], key: str
) -> Pending:
    """Keep a place here for `draw(function(*args))`. `fill_in` does the waiting."""
    return Pending(function, args, progress_slot(key), st.container(key=f"later-{key}"), draw)


def fill_in(parts: Sequence[Pending]) -> None:
    """Compute all the parts, giving way to main pictures, and draw each as it finishes."""
    time.sleep(HEAD_START)
    with ExitStack() as stack:
        waiting = [
            (
                part,
                stack.enter_context(
                    _ask(part.slot, part.function, part.args, runner.Urgency.EXTRA)
                ),
            )
            for part in parts
        ]
        while waiting:
            waiting[0][1].wait(POLL)
            for part, request in list(waiting):
                if not request.wait(0):
                    _show_progress(part.slot, request)
                    continue
                waiting.remove((part, request))
                part.slot.empty()
                with part.place:
                    try:
                        part.draw(request.result())
                    except ValueError as error:
                        st.error(plain(str(error)))
