"""Lending idle cores to one large computation."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

Task = Callable[[], object]

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_helpers = ThreadPoolExecutor(max(CORES - 1, 1), thread_name_prefix="helper")
_callers: set[int] = set()  # threads now in `run_together`, each on a core that is not idle


def run_together(tasks: Sequence[Task]) -> None:
    """Run independent tasks on this thread and on whichever helper threads are free.

    Each task writes its own part of the result, so the outcome is the same on any number of cores.
    """
    remaining = iter(tasks)  # shared: each thread takes the next task that nobody has taken

    def work() -> None:
        for task in remaining:
            task()

    _callers.add(threading.get_ident())
    try:
        idle_cores = CORES - len(_callers)
        helpers = [_helpers.submit(work) for _ in range(min(idle_cores, len(tasks) - 1))]
        work()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
    finally:
        _callers.discard(threading.get_ident())


def split(count: int, function: Callable[..., object], *arguments: object) -> list[Task]:
    """Tasks that call `function(*arguments, start, stop)` over all of range(count)."""
    size = -(-count // (2 * CORES))
    starts = range(0, count, size)
    return [partial(function, *arguments, start, min(start + size, count)) for start in starts]
