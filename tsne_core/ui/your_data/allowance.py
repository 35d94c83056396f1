"""One limit on the memory that all visitors' uploads hold together.

Memory is booked for an object, and is free again when that object is gone. Whoever comes too late
is refused: nothing is ever taken from a visitor who has it.
"""

import gc
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from tsne_core.cache import MEGABYTE, host_setting

VARIABLE, DEFAULT = "TSNE_PITFALLS_UPLOADS_MB", 4000  # any one file within the limits fits

_lock = threading.Lock()
_booked: dict[object, int] = {}  # bytes, under a ticket for each booking


class NoRoom(ValueError):
    """The uploads hold all the memory that they may."""


def _take(size: int) -> object:
    most = host_setting(VARIABLE, DEFAULT)

    def fits() -> bool:
        return sum(_booked.copy().values()) + size <= most * MEGABYTE

    if size > most * MEGABYTE:
        raise NoRoom(
            f"This file needs {ceil(size / MEGABYTE):,} MB of memory, and this server gives all "
            f"uploads together {most:,} MB. Try a sample of its rows."
        )
    with _lock:
        if not fits():
            gc.collect()  # a finished job and its data can refer to each other
        if not fits():
            raise NoRoom(
                f"The server has no room for this file now: it gives all uploads together "
                f"{most:,} MB of memory. Try again in a few minutes, or with a smaller file."
            )
        ticket = object()
        _booked[ticket] = size
    return ticket


def book(holder: object, size: int) -> None:
    """Count `size` bytes as taken for as long as `holder` lives, or raise NoRoom."""
    weakref.finalize(holder, _booked.pop, _take(size))


@contextmanager
def borrowing(size: int) -> Iterator[None]:
    """Count `size` bytes as taken until the block ends, or raise NoRoom."""
    ticket = _take(size)
    try:
        yield
    finally:
        del _booked[ticket]
