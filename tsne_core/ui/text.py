"""Showing text that must stay text."""

import html
import re
from collections.abc import Sequence

import streamlit as st


def plain(text: str) -> str:
    """`text` for any place that reads Markdown, such as alerts, captions and labels."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def figures(named: Sequence[tuple[str, str]]) -> None:
    """Large numbers, each under its name."""
    cells = (f"<div>{html.escape(name)}<b>{html.escape(value)}</b></div>" for name, value in named)
    st.html(f'<div class="tp-figures">{"".join(cells)}</div>')
