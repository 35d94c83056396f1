"""The Share button."""

from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

import segno
import streamlit as st

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def address(spelled: Mapping[str, str]) -> str:
    """This page as others can reach it. The browser's own address is right behind any proxy."""
    page = urlsplit(st.context.url or "")
    return page._replace(query=urlencode(spelled), fragment="").geturl()


def qr_code(url: str, width: int) -> None:
    code = segno.make(url, error="l", micro=False)
    st.image(code.png_data_uri(scale=8, border=3), width=width, alt="A QR code of the link")


def button(spelled: Mapping[str, str], note: str = "") -> None:
    # Drawing the QR code takes longer than a slider step, so it waits until someone looks.
    popover = st.popover("Share", key="share", on_change="rerun")
    if not popover.open:
        return
    with popover:
        url = address({key: text for key, text in spelled.items() if key != "present"})
        st.code(url, language=None, wrap_lines=True, width=320)
        qr_code(url, 320)
        if note:
            st.caption(note, width=320)
        if urlsplit(url).hostname in LOOPBACK:
            st.caption(
                "This link opens on this computer only. For a room, start with `--lan`.", width=320
            )
