"""Getting ready before the first visitor, and while they read."""

import ctypes
import gc
import platform
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import streamlit as st
from threadpoolctl import threadpool_limits

from tsne_core import datasets, embed, runner
from tsne_core.lessons import all_lessons, overview
from tsne_core.ui import plots, site
from tsne_core.views.controls import defaults

_M_ARENA_MAX = -8  # from malloc.h
_ready = threading.Event()


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    _start()
    yield


@st.cache_resource(show_spinner=False)
def _start() -> None:
    if platform.libc_ver()[0] == "glibc":
        # By default it gives threads their own pools of memory, each as large as its worst job.
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_ARENA_MAX, 2)
        threading.Thread(target=_return_memory, args=[libc], daemon=True, name="memory").start()
    threading.Thread(target=_prepare, daemon=True, name="start-up").start()


def _return_memory(libc: ctypes.CDLL) -> None:
    """Hand back the pages that large fits have freed, which glibc would keep for good."""
    while True:
        time.sleep(2)
        libc.malloc_trim(0)


def _prepare() -> None:
    try:
        embed(datasets.digits().points[:100], steps=1)  # compiles the kernels, or loads them
        # The runner shares out the cores. A BLAS that took them all would only fight it.
        threadpool_limits(1, user_api="blas")
        gc.freeze()  # the libraries' objects live for good, so collections need not visit them
    finally:
        _ready.set()
    site.zipped_script()
    openings: list[tuple[Any, Any]] = [(overview.opening, defaults(overview.CONTROLS))]
    openings += [(lesson.scene, defaults(lesson.controls)) for lesson in all_lessons()]
    for function, values in openings:
        with (
            suppress(runner.Busy),
            runner.request(function, values, urgency=runner.Urgency.BACKGROUND) as request,
        ):
            request.wait(None)


def wait_until_ready() -> None:
    _start()  # a host that runs no lifespan hook gets here first
    slot = st.container(key="slot-start")
    if not _ready.is_set():
        message = "Starting the t-SNE engine. The first start ever compiles it, which is slower."
        with slot.container(key="unseen-preload"):
            plots.preload()
        with slot, st.spinner(message, show_time=True):
            _ready.wait()
        st.rerun()  # draws the page afresh, without these
