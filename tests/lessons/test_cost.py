import numpy as np
import pytest

from tests.lessons.scenes import figures, numbers, scene, stressed
from tsne_core.lessons import cost
from tsne_core.lessons.cost_counting import Repulsion


def push_on(point, sources, weights):
    offsets = point - sources
    return (weights / (1 + (offsets**2).sum(axis=1)) ** 2) @ offsets


@pytest.mark.parametrize("theta", [0, 0.5, 1.5])
@pytest.mark.parametrize("seed", range(3))
def test_the_drawn_cells_hold_every_point_once_and_give_the_engines_push(theta, seed):
    points = 20 * np.random.default_rng(seed).standard_normal((700, 2))
    found = Repulsion(points, theta)
    rebuilt = []
    for row in range(40):
        bucket = found.bucket_of(row)
        near, cells = found.sources(bucket)
        far = [found.rows_in(cell) for cell in cells]
        assert sorted(np.concatenate([near, *far])) == list(range(700))
        sources = [*points[near], *(points[rows].mean(axis=0) for rows in far)]
        weights = [1] * len(near) + [len(rows) for rows in far]
        assert found.terms(bucket) == len(sources) - 1
        rebuilt.append(push_on(points[row], np.array(sources), np.array(weights)))
    # They differ by the one factor 4 / Z.
    ours, engine = (each / np.linalg.norm(each) for each in (np.array(rebuilt), found.push[:40]))
    assert ours == pytest.approx(engine, abs=1e-3)


def test_exact_forces_take_every_other_point():
    shown = scene(cost, theta=0)
    assert (shown.answer, figures(shown)) == ("all", [1796, 0])
    assert "boxes" not in shown.caption


def test_the_usual_theta_saves_most_of_the_work_for_a_small_error():
    shown = scene(cost)
    terms, error = figures(shown)
    near, boxed, boxes = numbers(shown.caption)
    assert shown.answer == "few" and 0 < error < 2
    assert (near + boxed, near + boxes) == (1796, terms)


def test_work_falls_and_error_rises_with_theta():
    work, error = cost.trade()
    assert work[0] == 1 and work == sorted(work, reverse=True)
    assert error[1] < error[5] < error[-1]


def test_exact_work_is_quadratic_and_the_trees_near_n_log_n():
    caption = cost.growth().caption
    exact, tree = stressed(caption)
    n_log_n = numbers(caption)[3]
    assert exact == round(16_000 * 15_999 / (500 * 499))
    assert n_log_n / 1.5 < tree < n_log_n * 1.5
