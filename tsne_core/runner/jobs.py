"""Jobs in flight, and whose turn it is.

Each job has a thread, but only as many run as there are cores. A running job offers its turn at
every checkpoint, and the request that has used the least time goes first. So a slider overtakes a
long sweep, and nobody starves.
"""

import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from math import inf, log2
from typing import Any

from tsne_core.cache import Cache
from tsne_core.compiled.threads import CORES

MOST_JOBS = 256
GRACE = 1.5  # seconds that a job waits, paused, in case the page that left it asks again
SLICE = 0.5  # seconds of work after which a request starts to give way
LULL = 0.03  # seconds without quick work after which slow work goes on
LONGEST_WAIT = 1.0  # seconds after which it takes a free core in any case


class Urgency(IntEnum):
    MAIN = 0  # the picture that a visitor is waiting for
    EXTRA = 1  # what fills in below it
    BACKGROUND = 100  # what nobody has asked for yet


class Busy(RuntimeError):
    """The queue is full. Ask again shortly."""


class Cancelled(BaseException):
    """Nobody waits for this job any more. Not an Exception, so that no handler swallows it."""


@dataclass(eq=False)
class Account:
    """One request from outside, to which the time of all its jobs is charged."""

    urgency: Urgency
    seconds: float = 0.0
    opened: float = field(default_factory=time.monotonic)

    def rank(self) -> tuple[float, float]:
        return max(self.urgency, int(log2(1 + self.seconds / SLICE))), self.opened


class Job:
    def __init__(self, key: Hashable, work: Callable[[], Any], cache: Cache) -> None:
        self.key, self.cache = key, cache
        self.waiters: list[Account | Job] = []
        self.finished = threading.Event()
        self.result: Any = None
        self.error: BaseException | None = None
        self.done, self.doing, self.span = 0.0, "", (0.0, 1.0)
        self.waiting_for = ""  # what the job that this one waits for is doing
        self.turn = threading.Event()
        self.last_seen = self.last_wanted = time.monotonic()
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=True, name="job")

    def accounts(self) -> Iterator[Account]:
        """Everyone outside who waits for this job, directly or through other jobs."""
        for waiter in tuple(self.waiters):
            yield from waiter.accounts() if isinstance(waiter, Job) else (waiter,)

    def rank(self) -> tuple[float, float]:
        return min((account.rank() for account in self.accounts()), default=(inf, 0))

    def give_up_if_unwanted(self) -> None:
        with _lock:
            if not self.waiters and time.monotonic() - self.last_wanted > GRACE:
                del _in_flight[self.key]  # under the lock, so that nobody joins a dying job
                raise Cancelled

    def take_turn(self) -> None:
        """Offer the turn to a more deserving job, if this one has it, and wait for the next."""
        with _lock:
            _step_aside(self)
            _ready.add(self)
            _hand_out_turns()
        while not self.turn.wait(0.25):
            self.give_up_if_unwanted()
            with _lock:
                _hand_out_turns()

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Free this job's core while it only waits for others."""
        with _lock:
            _step_aside(self)
            _hand_out_turns()
        yield
        self.take_turn()

    def _run(self, work: Callable[[], Any]) -> None:
        _local.job = self
        try:
            self.take_turn()
            self.result = work()
        except BaseException as error:
            self.error = error
        with _lock:
            if _in_flight.get(self.key) is self:
                del _in_flight[self.key]
            _step_aside(self)
            _hand_out_turns()
        self.finished.set()


_lock = threading.RLock()
_local = threading.local()
_in_flight: dict[Hashable, Job] = {}
_ready: set[Job] = set()
_running: set[Job] = set()
_last_quick = -inf  # when a job last had a turn in the first slice of a main request


def _step_aside(job: Job) -> None:
    if job in _running:
        for account in job.accounts():
            account.seconds += time.monotonic() - job.last_seen
    _running.discard(job)
    _ready.discard(job)
    job.turn.clear()


def _hand_out_turns() -> None:
    global _last_quick
    now = time.monotonic()
    # Jobs inside a library call cannot give way. After a while others run beside them, up to a cap.
    while _ready and len(_running) <= 2 * CORES:
        job = min(_ready, key=Job.rank)
        level = job.rank()[0]
        responsive = [each for each in _running if now - each.last_seen < SLICE]
        quick = [each for each in responsive if each.rank()[0] == Urgency.MAIN]
        if level == Urgency.MAIN:
            may_run, _last_quick = len(quick) < CORES, now
        else:
            # Slow work stands back from quick work, which needs a core for its page as well.
            is_its_time = (
                not (quick or now - _last_quick < LULL) or now - job.last_seen > LONGEST_WAIT
            )
            has_room = len(responsive) < CORES if level < Urgency.BACKGROUND else not _running
            may_run = is_its_time and has_room and level < inf
        if not may_run:
            return
        _ready.remove(job)
        _running.add(job)
        job.last_seen = now
        job.turn.set()


def join(key: Hashable, work: Callable[[], Any], cache: Cache, waiter: Account | Job) -> Job:
    """Wait for the job with this key, starting it if nobody has."""
    with _lock:
        job = _in_flight.get(key)
        if job is None:
            if isinstance(waiter, Account) and len(_in_flight) >= MOST_JOBS:
                raise Busy("The server is busy.")
            job = _in_flight[key] = Job(key, work, cache)
            job.thread.start()
        job.waiters.append(waiter)
        _hand_out_turns()
    return job


def leave(job: Job, waiter: Account | Job) -> None:
    with _lock:
        job.waiters.remove(waiter)
        job.last_wanted = time.monotonic()


def current() -> Job | None:
    return getattr(_local, "job", None)


def report(done: float) -> None:
    """Say how much of the current stage is done."""
    if job := current():
        first, last = job.span
        job.done = first + done * (last - first)


def checkpoint(done: float | None = None) -> None:
    """Report progress, let a more urgent job go first, and stop here if cancelled."""
    if done is not None:
        report(done)
    if job := current():
        job.take_turn()


def stage(doing: str, first: float = 0.0, last: float = 1.0) -> None:
    """Name what the job does next, and the stretch of its progress bar that this fills."""
    if job := current():
        job.doing, job.span = doing, (first, last)
    checkpoint(0.0)
