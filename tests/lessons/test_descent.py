import numpy as np
import pytest
from scipy.spatial.distance import squareform
from sklearn.manifold._t_sne import _kl_divergence

from tests.lessons.scenes import figures, headlines, numbers, scene, stressed
from tsne_core import embed, runner
from tsne_core.lessons import descent, descent_failures
from tsne_core.lessons.descent_record import moments, p_of, q_of

DATA, SETTINGS = descent.data(), descent.SETTINGS


def test_the_watched_run_is_the_engines_own():
    history = moments(DATA, SETTINGS)
    assert [moment.step for moment in history] == list(range(0, 401, 10))
    assert np.array_equal(history[-1].points, runner.fit(DATA, SETTINGS).points)


@pytest.mark.parametrize("step", [0, 150, 200, 400])
def test_the_forces_and_the_kl_are_scikit_learns(step):
    now, p = descent.moment_at(step), p_of(DATA, SETTINGS).toarray().astype(float)
    flat, pairs = now.points.astype(float).ravel(), squareform(p)
    gradient = _kl_divergence(flat, now.exaggeration * pairs, 1, len(p), 2)[1]
    error = np.linalg.norm((now.attraction + now.repulsion).ravel() + gradient)
    assert error < 1e-3 * np.linalg.norm(now.attraction)
    assert now.kl == pytest.approx(_kl_divergence(flat, pairs, 1, len(p), 2)[0], abs=1e-3)
    tied = p > 0
    by_formula = (p[tied] * np.log(p[tied] / q_of(now.points)[tied])).sum()
    assert now.kl == pytest.approx(by_formula, abs=1e-3)


def test_the_pull_wins_at_first_and_the_forces_cancel_at_the_end():
    first, last = scene(descent, step=0), scene(descent)
    assert (first.answer, last.answer) == ("attraction", "equal")
    assert "exaggerated" in first.caption and "exaggerated" not in last.caption
    assert figures(last)[1] < figures(first)[1] / 4
    assert stressed(descent.forces(0, 0).caption)[0] > 50
    assert stressed(descent.forces(400, 299).caption)[0] < 3


def test_q_comes_to_look_like_p():
    in_p, at_first = numbers(descent.p_and_q(0).caption)
    at_last = numbers(descent.p_and_q(400).caption)[1]
    assert at_first < 15
    assert abs(at_last - in_p) < 8


def test_stopping_early_loses_neighbours():
    kept = headlines(descent_failures.stopping_early().board)
    assert kept[0] < 20 and kept[-2] < kept[-1] - 10
    assert kept == sorted(kept)


def test_either_bad_rate_ruins_the_picture():
    tiny, automatic, huge = headlines(descent_failures.learning_rates().board)
    assert max(tiny, huge) < automatic - 25


def test_either_bad_rate_ruins_scikit_learns_too():
    tiny, automatic, huge = (
        embed(DATA.points, "sklearn-tsne", init="random", steps=400, learning_rate=rate).kl
        for rate in descent_failures.RATES
    )
    assert min(tiny, huge) > 2 * automatic


def test_other_starts_reach_a_like_kl_and_another_layout():
    _, lowest, highest, agreement, _ = numbers(descent_failures.minima().caption)
    assert highest - lowest < 0.05
    assert agreement < 0.85
