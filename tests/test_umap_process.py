import subprocess
import sys
import time

import numpy as np
import psutil
import pytest

from tests.driving import ROOT
from tsne_core import Settings, datasets, embed, metrics, runner
from tsne_core.compiled.threads import CORES
from tsne_core.umap_process import client
from tsne_core.umap_process.client import WORKER

SMALL = datasets.clusters(2, 40)


class GaveUp(Exception):
    pass


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_umap_equalises_sizes_and_densmap_less_so():
    data = datasets.sizes()
    umap, densmap = (
        metrics.radius_ratio(embed(data.points, method).points, data.labels)
        for method in ("umap", "densmap")
    )
    assert 0.85 < umap < 1.2 and 2 < densmap < 3.5
    assert "umap" not in sys.modules


def test_the_seed_decides_the_picture():
    first, again, other = (embed(SMALL.points, "umap", seed=seed).points for seed in (0, 0, 1))
    assert np.array_equal(first, again) and not np.allclose(first, other)


@pytest.mark.parametrize("scale", [1e-200, 1e-2, 1e200])
@pytest.mark.parametrize("dimensions", [2, 3])
def test_groups_stay_apart_in_any_units(scale, dimensions):
    points = embed(SMALL.points * scale, "umap", 15, dimensions=dimensions).points
    assert points.shape == (80, dimensions)
    assert metrics.silhouette(points, SMALL.labels) > 0.6


def test_five_rows_of_one_column_are_enough():
    assert embed(np.arange(5.0)[:, None], "umap", perplexity=1).points.shape == (5, 2)
    with pytest.raises(ValueError, match="too large for 5 points"):
        embed(np.arange(5.0)[:, None], "umap")


def test_an_error_inside_umap_is_told_and_the_worker_lives_on():
    with pytest.raises(ValueError, match=r"UMAP failed: .*n_neighbors"):
        WORKER.submit(SMALL.points, {"n_neighbors": -1}).result()
    assert WORKER.process.poll() is None


def test_an_idle_worker_ends_but_never_in_the_middle_of_a_request(monkeypatch):
    # This stand-in for UMAP is slow enough for the first request's timer to go off in the second.
    echo = (
        "import pickle, sys, time\n"
        "while True:\n"
        "    points, _ = pickle.load(sys.stdin.buffer)\n"
        "    time.sleep(0.3)\n"
        "    pickle.dump(points, sys.stdout.buffer)\n"
        "    sys.stdout.flush()"
    )
    monkeypatch.setattr(client, "_COMMAND", (sys.executable, "-c", echo))
    monkeypatch.setattr(client, "IDLE", 0.1)
    worker = client.Worker()
    for _ in range(2):  # the second round needs a new process
        answers = [worker.submit(SMALL.points, {}) for _ in range(2)]
        eventually(lambda: worker.process)
        process = worker.process
        assert all(np.array_equal(answer.result(), SMALL.points) for answer in answers)
        eventually(lambda: process.poll() is not None)  # noqa: B023


def test_cancelling_a_large_fit_ends_the_worker():
    embed(SMALL.points, "umap")
    worker = psutil.Process(WORKER.process.pid)
    idle = worker.cpu_times().user

    def give_up(done):
        if worker.cpu_times().user > idle + 0.2:
            raise GaveUp

    with pytest.raises(GaveUp):
        embed(datasets.noise(8000, 5).points, "umap", progress=give_up)
    eventually(lambda: has_ended(worker))


def test_a_death_is_told_and_the_next_request_works_with_progress():
    eventually(lambda: not WORKER._turn.locked())
    WORKER.stop()
    with pytest.raises(ValueError, match="process that runs UMAP stopped"):
        embed(SMALL.points, "umap", progress=lambda done: WORKER.process and WORKER.process.kill())
    reports = []
    assert embed(SMALL.points, "umap", progress=reports.append).points.shape == (80, 2)
    assert len(set(reports)) > 5 and reports == sorted(reports)


def test_waiting_for_umap_holds_up_not_even_the_warm_up():
    with WORKER._turn:  # as if the worker were busy for good
        waiting = [
            runner.request(runner.fit, SMALL, Settings("umap", seed=70 + each))
            for each in range(2 * CORES)
        ]
        eventually(lambda: all("UMAP" in each.doing for each in waiting))
        warm_up = runner.request(
            runner.fit, SMALL, Settings(seed=70), urgency=runner.Urgency.BACKGROUND
        )
        with warm_up:
            assert warm_up.wait(60)
        assert not any(each.wait(0) for each in waiting)
    for each in waiting:
        with each:
            assert each.result().points.shape == (80, 2)


SCRIPT = """
import numpy as np, tsne_core
from tsne_core.umap_process.client import WORKER
points = np.random.default_rng(0).normal(size=(500, 5))
print(WORKER.process, tsne_core.embed(points, method="umap").points.shape, flush=True)
endless = {"n_epochs": 10**6, "init": "pca", "compatibility_layout": False}
WORKER.submit(points, endless).result()
"""


def test_a_plain_script_works_and_its_worker_ends_when_it_is_killed_mid_fit(tmp_path):
    (tmp_path / "script.py").write_text(f"import sys; sys.path.append({str(ROOT)!r})\n{SCRIPT}")
    command = [sys.executable, "script.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as script:
        try:
            assert script.stdout.readline() == "None (500, 2)\n"
            (worker,) = psutil.Process(script.pid).children()
            at_first = worker.cpu_times().user
            eventually(lambda: worker.cpu_times().user > at_first + 2)
        finally:
            script.kill()
    try:
        eventually(lambda: has_ended(worker))
    finally:
        if not has_ended(worker):
            worker.kill()
