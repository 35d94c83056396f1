"""Calls to pure functions, remembered by their arguments."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Any, Generic, ParamSpec, Self, TypeVar

import numpy as np

from tsne_core.cache import MEGABYTE, Cache, host_setting
from tsne_core.compiled.threads import CORES
from tsne_core.datasets import Dataset
from tsne_core.runner import jobs
from tsne_core.runner.jobs import Urgency

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SHARED = Cache(host_setting("TSNE_PITFALLS_CACHE_MB", 72) * MEGABYTE)


def _leaves(value: Any) -> Iterator[Any]:
    """Everything that an argument is made of, with markers that keep its structure."""
    if isinstance(value, Dataset):
        yield value
    elif isinstance(value, Mapping):
        yield from _leaves(sorted(value.items()))
    elif isinstance(value, list | tuple | range):
        yield f"{len(value)} items"
        for item in value:
            yield from _leaves(item)
    elif is_dataclass(value):
        yield type(value).__qualname__
        yield from _leaves([getattr(value, field.name) for field in fields(value)])
    else:
        yield value


def _spelling(leaf: Any) -> str:
    if isinstance(leaf, Dataset):
        return leaf.digest
    if isinstance(leaf, np.ndarray) and leaf.dtype != object:
        return f"{leaf.shape}{leaf.dtype}{hashlib.sha256(leaf.tobytes()).hexdigest()}"
    if leaf is None or isinstance(leaf, str | int | float | np.generic):
        return repr(leaf)
    # Two lambdas or closures can share a name and differ in what they do.
    if "<" not in getattr(leaf, "__qualname__", "<") and not hasattr(leaf, "__self__"):
        return f"{leaf.__module__}.{leaf.__qualname__}"
    raise TypeError(f"A {type(leaf).__name__} cannot be part of a cache key.")


def key_of(*values: Any) -> str:
    """A fingerprint of the whole content of datasets, arrays, settings and plain values."""
    return hashlib.sha256("\n".join(map(_spelling, _leaves(values))).encode()).hexdigest()[:32]


def _cache_for(arguments: Any) -> Cache:
    """A visitor's own cache, if their data is in this call or in the one that made it."""
    for leaf in _leaves(arguments):
        if isinstance(leaf, Dataset) and leaf.private_cache is not None:
            return leaf.private_cache
    job = jobs.current()
    return job.cache if job else SHARED


class Request(Generic[Result]):
    """An interest in a result. The work goes on for as long as some request for it is open."""

    def __init__(
        self, function: Callable[..., Result], args: Any, kwargs: Any, urgency: Urgency
    ) -> None:
        function = getattr(function, "__wrapped__", function)
        key, cache = key_of(function, args, kwargs), _cache_for((args, kwargs))
        self._waiter = jobs.current() or jobs.Account(urgency)
        self._job: jobs.Job | None = None

        def work() -> Result:
            try:
                return cache[key]  # an equal job may have finished since the look-up below
            except KeyError:
                pass
            result = cache[key] = function(*args, **kwargs)
            return result

        try:
            self._result = cache[key]
        except KeyError:
            self._job = jobs.join((id(cache), key), work, cache, self._waiter)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._job:
            jobs.leave(self._job, self._waiter)

    @property
    def done(self) -> float:
        """The share of the work that is done."""
        return 1.0 if self._job is None or self.wait(0) else self._job.done

    @property
    def doing(self) -> str:
        return self._job.doing or self._job.waiting_for if self._job else ""

    def wait(self, seconds: float | None) -> bool:
        """Whether the result is ready, after waiting for it at most this long."""
        return self._job is None or self._job.finished.wait(seconds)

    def result(self) -> Result:
        """Wait for the result, or raise what the function raised."""
        if self._job is None:
            return self._result
        self.wait(None)
        if self._job.error:
            raise self._job.error
        return self._job.result


def request(
    function: Callable[..., Result], *args: Any, urgency: Urgency = Urgency.MAIN
) -> Request[Result]:
    """Start `function(*args)` in the background. Use the request in a `with` block."""
    return Request(function, args, {}, urgency)


def _results(calls: list[tuple[Callable[..., Result], Any, Any]]) -> list[Result]:
    """Make the calls, as many at a time as there are cores."""
    parent = jobs.current()
    requests: list[Request[Result]] = []
    with ExitStack() as stack:
        while True:
            unfinished = [each for each in requests if not each.wait(0)]
            if len(requests) < len(calls) and len(unfinished) < CORES:
                requests.append(stack.enter_context(Request(*calls[len(requests)], Urgency.MAIN)))
            elif unfinished:
                if parent and parent.turn.is_set():
                    stack.enter_context(parent.resting())
                # With several open, wake often: it may be another that finishes first.
                unfinished[0].wait(0.1 if len(unfinished) == 1 else 0.01)
                jobs.report(sum(each.done for each in requests) / len(calls))
                if parent:
                    parent.waiting_for = unfinished[0].doing
                    parent.give_up_if_unwanted()
            else:
                if parent:
                    parent.waiting_for = ""
                return [each.result() for each in requests]


def gather(function: Callable[..., Result], argument_lists: Iterable[tuple]) -> list[Result]:
    """`function(*arguments)` for each list of arguments, cached, on every free core."""
    return _results([(function, arguments, {}) for arguments in argument_lists])


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Run a pure, module-level function as a job, and remember its read-only result."""

    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return _results([(function, args, kwargs)])[0]

    return call
