"""Everything that the page holds for one visitor, in one place so that it can be let go of."""

import gc
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np
import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from tsne_core.audit import Audit
from tsne_core.claims import Claim, Groups
from tsne_core.reading import File, Reading
from tsne_core.ui.your_data import allowance, uploads

Result = TypeVar("Result")
MOST_LASSOES = 20


@dataclass(eq=False)
class Desk:
    file: File | None = None
    metadata: File | None = None
    # Each lassoed group by its rows' numbers in the file, which outlast a change of choices.
    lassoed: dict[str, np.ndarray] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    audit: Audit | None = None
    subject: object = None  # what the groups and claims are about
    edition: int = 0  # part of each widget's key, so that other data gets fresh widgets
    offers: int = 0  # how many files were offered, taken or not
    refusal: str = ""  # why the last of them was not taken
    is_watched: bool = False
    _latest: dict[str, tuple[object, Any]] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def key(self, name: str) -> str:
        return f"your-{name}-{self.edition}"

    def kept(self, name: str) -> dict[str, Any]:
        """Arguments for a widget whose value should survive a visit to another page."""
        return {"key": self.key(name), "persist_state": "session"}

    def turn_to(self, subject: object) -> None:
        """Start afresh, unless this is what the page is already about."""
        if subject != self.subject:
            self.subject, self.edition, self.refusal = subject, self.edition + 1, ""
            self.lassoed, self.claims, self.audit, self._latest = {}, [], None, {}

    def clear(self) -> None:
        self.file = self.metadata = None
        self.turn_to(None)

    def remembered(self, step: str, inputs: object, work: Callable[[], Result]) -> Result:
        """The result of a step, worked out again only when its inputs change."""
        with self._lock:  # Streamlit starts the next run while this one may still be reading
            latest = self._latest
            if step not in latest or latest[step][0] != inputs:
                latest.pop(step, None)
                latest[step] = (inputs, work())
            return latest[step][1]

    def selections(self, reading: Reading) -> Groups:
        masks = {name: np.isin(reading.rows, rows) for name, rows in self.lassoed.items()}
        return {name: mask for name, mask in masks.items() if mask.any()}

    def forget_lassoed(self) -> None:
        """Their claims go too, or the next group of the same name would inherit them."""
        self.claims = [claim for claim in self.claims if not self.lassoed.keys() & claim.groups]
        self.lassoed = {}

    def take_upload(self, widget_key: str, role: str) -> None:
        """Move a file from Streamlit's store to this desk, as its "file" or its "metadata"."""
        upload, context = st.session_state.get(widget_key), get_script_run_ctx()
        # An interrupted run calls this again, with what is left of a file that was already taken.
        if not isinstance(upload, UploadedFile) or upload.closed or context is None:
            return
        try:
            file = uploads.admit(upload.name, upload.getvalue())
        except allowance.NoRoom as error:
            self.refusal = str(error)
        else:
            self.file, self.metadata = (file, None) if role == "file" else (self.file, file)
            self.turn_to(self.offers)
        self.offers += 1
        upload.close()
        context.uploaded_file_mgr.remove_session_files(context.session_id)
        if runtime.exists() and not self.is_watched:
            self.is_watched = True
            threading.Thread(
                target=self._clear_after, args=[context.session_id], daemon=True
            ).start()

    def _clear_after(self, session: str) -> None:
        """Wait for the visitor to leave. Streamlit frees a session only when others come."""
        patience = st.get_option("server.disconnectedSessionTTL")
        last_seen = time.monotonic()
        while time.monotonic() - last_seen <= max(patience, 2):
            time.sleep(1)
            if runtime.get_instance().is_active_session(session):
                last_seen = time.monotonic()
        self.is_watched = False
        self.clear()
        downloads = runtime.get_instance().media_file_mgr
        downloads.clear_session_refs(session)
        for _ in range(2):  # the first pass only marks a report that was downloaded
            downloads.remove_orphaned_files()
        gc.collect()  # a finished job and its cache can refer to each other


def current() -> Desk:
    return st.session_state.setdefault("your-desk", Desk())
