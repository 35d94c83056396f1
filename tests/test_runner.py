import gc
import threading
import time
import uuid
import weakref
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import pytest

from tsne_core import Settings, datasets, embed, runner
from tsne_core.cache import MEGABYTE, Cache
from tsne_core.compiled.threads import CORES
from tsne_core.runner import jobs

PATIENCE = 60
LOG = []
RELEASED = set()
CANCELLED = {}


@pytest.fixture
def name():
    name = uuid.uuid4().hex
    CANCELLED[name] = threading.Event()
    yield name
    RELEASED.add(name)


def spin(name, variant=0):
    """Works, with checkpoints, until its name is released."""
    LOG.append(name)
    try:
        while name not in RELEASED:
            time.sleep(0.002)
            runner.checkpoint(0.5)
    except jobs.Cancelled:
        CANCELLED[name].set()
        raise
    return np.arange(3)


def sweep(name):
    return runner.gather(spin, [(name, variant) for variant in range(50)])


def echo(value):
    return value


def fail(name):
    LOG.append(name)
    raise ValueError("no good")


def fit_a_look_alike(dataset):
    """Derives data that is not marked private, as careless code might."""
    return runner.fit(datasets.ungrouped("copy", dataset.points + 1), Settings()).kl


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def test_equal_requests_share_one_job_and_a_read_only_result(name):
    with runner.request(spin, name) as first, runner.request(spin, name) as second:
        until(lambda: second.done == 0.5)
        RELEASED.add(name)
        assert first.result() is second.result() is runner.gather(spin, [(name,)])[0]
    assert LOG.count(name) == 1
    assert not first.result().flags.writeable


def test_a_job_that_nobody_waits_for_is_cancelled_with_its_children(name):
    with runner.request(sweep, name):
        until(lambda: name in LOG)
    assert CANCELLED[name].wait(PATIENCE)
    assert LOG.count(name) <= CORES
    RELEASED.add(name)
    assert len(runner.gather(sweep, [(name,)])[0]) == 50


def test_a_job_outlives_one_of_its_two_waiters(name, monkeypatch):
    monkeypatch.setattr(jobs, "GRACE", 0)
    with runner.request(spin, name) as staying:
        with runner.request(spin, name):
            until(lambda: name in LOG)
        assert not CANCELLED[name].wait(0.6)
        RELEASED.add(name)
        assert staying.result().tolist() == [0, 1, 2]


@pytest.mark.parametrize("urgency", list(runner.Urgency))
def test_endless_work_does_not_starve_a_newcomer(name, urgency):
    with ExitStack() as stack:
        for variant in range(3 * CORES):
            stack.enter_context(runner.request(spin, name, variant, urgency=urgency))
        until(lambda: name in LOG)
        with runner.request(echo, name, urgency=runner.Urgency.EXTRA) as newcomer:
            assert newcomer.wait(PATIENCE)


def test_a_full_queue_says_so(name, monkeypatch):
    with runner.request(spin, name):
        monkeypatch.setattr(jobs, "MOST_JOBS", 1)
        with pytest.raises(runner.Busy):
            runner.request(echo, name)


def test_an_error_reaches_the_caller_and_is_not_remembered(name):
    for _ in range(2):
        with pytest.raises(ValueError, match="no good"):
            runner.gather(fail, [(name,)])
    assert LOG.count(name) == 2


def test_keys_see_every_value():
    points = np.zeros((2000, 100))
    changed = points.copy()
    changed[1234, 56] = 1e-300
    values = [points, changed, points.T, [1, [2]], [[1], 2], "1", 1, None, {"a": 1}, {"b": 1}]
    values += [datasets.ungrouped("a", each) for each in (points, changed)]
    assert len({runner.key_of(each) for each in values}) == len(values)
    assert runner.key_of(Settings(perplexity=30)) == runner.key_of(Settings(perplexity=30.0))
    with pytest.raises(TypeError):
        runner.key_of(lambda: 1)


def test_the_cache_drops_the_least_recently_used():
    cache = Cache(3500)
    for key in "abc":
        cache[key] = np.zeros(1000, np.uint8)
    cache["a"]
    cache["d"] = np.zeros(1000, np.uint8)
    cache["too large"] = np.zeros(4000, np.uint8)
    assert (len(cache), cache.size) == (3, 3000)
    with pytest.raises(KeyError):
        cache["b"]


def test_a_visitors_data_stays_out_of_the_shared_cache_and_goes_with_them():
    own = replace(datasets.noise(60, 5, seed=99), private_cache=Cache(10 * MEGABYTE))
    before = (len(runner.SHARED), runner.SHARED.size)
    run = weakref.ref(runner.fit(own, Settings()))
    runner.gather(fit_a_look_alike, [(own,)])
    assert (len(runner.SHARED), runner.SHARED.size) == before
    assert runner.fit(own, Settings()) is run()
    del own
    until(lambda: gc.collect() >= 0 and run() is None)


@pytest.mark.parametrize("perplexity", [5, 30, 45, 120])
def test_a_cached_fit_is_the_run_that_embed_gives(perplexity):
    data = datasets.gaps()
    run = runner.fit(data, Settings(perplexity=perplexity))
    assert np.array_equal(run.points, embed(data.points, perplexity=perplexity).points)
