"""A page's state lives in its link. Widgets only display it and change it."""

from collections.abc import Iterable, Sequence
from typing import Any

import streamlit as st

from tsne_core.ui import share
from tsne_core.views.controls import Choice, Control, Slider, Values, read_link, write_link

_MOST_BUTTONS = 3  # a choice with more options is a menu


def _spelled() -> dict[str, str]:
    # Straight after a change, the address that the browser sent can be one change behind.
    return st.session_state["link"] if "changed" in st.session_state else st.query_params.to_dict()


def change(**values: Any) -> None:
    """A callback that sets controls by key. None puts one back to its default."""
    spelled = st.session_state.get("link", {}) | values
    st.session_state["link"] = {key: str(each) for key, each in spelled.items() if each is not None}
    st.session_state["changed"] = True


def peek(controls: Iterable[Control]) -> Values:
    """Some values ahead of `read`, for a page whose other controls depend on them."""
    return read_link(_spelled(), controls)[0]


def read(controls: Sequence[Control], *, share_note: str = "") -> Values:
    """Every control's value. Call it once on each page: it also writes the link and offers it."""
    values, problems = read_link(_spelled(), controls)
    spelled = st.session_state["link"] = write_link(values)
    if st.query_params.to_dict() != spelled:
        st.query_params.from_dict(spelled)
    st.session_state.pop("changed", None)
    with st.container(key="slot-notices"):
        if problems:
            st.warning(" ".join(problems))
    with st.container(key="corner", horizontal=True, width="content"):
        if "present" in values and not values["room"]:
            st.button("Present", on_click=change, kwargs={"present": "yes"})
        share.button(spelled, share_note)
    return values


def widgets(controls: Sequence[Control], values: Values) -> None:
    """A widget for each control, with the minor ones folded under "More"."""
    for control in controls:
        if not control.more:
            widget(control, values)
    if any(control.more for control in controls):
        with st.expander("More"):
            for control in controls:
                if control.more:
                    widget(control, values)


def widget(control: Control, values: Values, *, resets: Iterable[str] = ()) -> None:
    """One control's widget. Changing it puts the controls named in `resets` back to default."""
    value = values[control.key]
    key = f"control-{control.key}-{hash(repr(control)):x}"  # another range is another widget
    if st.session_state.get(key) != value:
        st.session_state[key] = value

    def changed() -> None:
        change(**dict.fromkeys(resets) | {control.key: st.session_state[key]})

    common: dict[str, Any] = {"key": key, "help": control.help, "on_change": changed}
    if isinstance(control, Choice):
        common |= {"options": list(control.options), "format_func": control.options.get}
        if len(control.options) <= _MOST_BUTTONS and len("".join(control.options.values())) < 30:
            st.segmented_control(control.label, required=True, **common)
        else:
            st.selectbox(control.label, **common)
    elif isinstance(control, Slider):
        stops = control.stops
        if isinstance(stops, range) and control.whole and stops.step == 1:
            st.slider(control.label, stops[0], stops[-1], format=f"%d{control.unit}", **common)
        else:
            options = sorted({*stops, value})
            st.select_slider(control.label, options, format_func=control.display, **common)
