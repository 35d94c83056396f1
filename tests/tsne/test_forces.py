import threading

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist, squareform

from tsne_core import datasets, embed
from tsne_core.embedding import Source, begin_descent
from tsne_core.neighbours import nearest
from tsne_core.settings import Settings
from tsne_core.tsne import schedule, step
from tsne_core.tsne.affinities import joint
from tsne_core.tsne.attraction import FEWEST_SPRINGS, springs_of
from tsne_core.tsne.descent import Descent
from tsne_core.tsne.movement import Pace
from tsne_core.tsne.repulsion import LONGEST_KEPT


def kl_divergence(p, points, tail):
    """Straight from the definition, in float64."""
    w = squareform((1 + pdist(points, "sqeuclidean") / tail) ** -tail)
    tied = p > 0
    return (p[tied] * np.log(p[tied] / (w / w.sum())[tied])).sum()


@pytest.mark.parametrize("tail", [0.3, 0.5, 1, 2, 100])
@pytest.mark.parametrize("dimensions", [1, 2, 3, 5, 10])
def test_gradient_and_kl_match_the_definition(tail, dimensions):
    random = np.random.default_rng(dimensions)
    p = joint(nearest(random.standard_normal((40, 6)), 15), [5])
    points = random.standard_normal((40, dimensions)).astype(np.float32).astype(float)
    dense = p.toarray().astype(float)
    descent = Descent(p, points, theta=0, tail=tail)

    def cost(flat):
        return kl_divergence(dense, flat.reshape(points.shape), tail)

    numeric = approx_fprime(points.ravel(), cost, 1e-7).reshape(points.shape)
    assert np.linalg.norm(-sum(descent.forces()) - numeric) < 1e-4 * np.linalg.norm(numeric)
    assert descent.divergence() == pytest.approx(cost(points), rel=1e-4)


@pytest.mark.parametrize(("tail", "dimensions"), [(1, 2), (0.5, 2), (1, 3)])
def test_barnes_hut_approaches_exact_as_theta_falls(tail, dimensions):
    data = datasets.digits().points
    p = joint(nearest(data, 91), [30])
    points = embed(data, tail=tail, dimensions=dimensions).points
    exact, *coarse = (Descent(p, points, theta, tail).forces()[1] for theta in (0, 0.25, 0.5, 1))
    errors = [np.linalg.norm(each - exact) / np.linalg.norm(exact) for each in coarse]
    assert 0 < errors[0] < errors[1] < errors[2]
    assert errors[1] < 0.01


def test_a_barnes_hut_run_ends_as_well_as_an_exact_one():
    data = datasets.digits().points[:600]
    p = joint(nearest(data, 599), [30]).toarray()
    exact, coarse = (kl_divergence(p, embed(data, theta=each).points, 1) for each in (0, 0.5))
    assert coarse == pytest.approx(exact, rel=0.05)


def test_a_list_too_long_to_keep_is_made_again():
    points = 20 * np.random.default_rng(0).standard_normal((2 * LONGEST_KEPT, 2))
    p = joint(nearest(points, 15), [5])
    together, singly = (Descent(p, points, theta=0) for _ in range(2))
    together.advance(3, Pace())
    for _ in range(3):
        singly.advance(1, Pace())  # the last step of an advance always makes new lists
    assert together.field.lengths.max() > LONGEST_KEPT
    assert together.points == pytest.approx(singly.points, abs=1e-3)


@pytest.mark.parametrize("seed", range(5))
def test_a_sketch_keeps_the_strong_springs_and_each_rows_strength(seed):
    random = np.random.default_rng(seed)
    near = nearest(random.standard_normal((200, 5)), random.integers(FEWEST_SPRINGS, 70))
    p = joint(near, [5])
    least = np.float32(np.quantile(p.data, random.uniform(0, 0.7)))
    first, other, strength = springs_of(p.indptr, p.indices, p.data, least)
    sketch = csr_array((strength[:-1], other[:-1], first), shape=p.shape).toarray()
    is_strong = p.toarray() >= least
    np.put_along_axis(is_strong, near.indices[:, :FEWEST_SPRINGS], True, axis=1)
    assert np.array_equal(sketch > 0, is_strong)
    assert sketch.sum(axis=1) == pytest.approx(p.sum(axis=1), rel=1e-5)


def test_hurrying_ends_as_well_as_taking_care(monkeypatch):
    data = datasets.digits().points
    hurried = embed(data)
    for name in ("GATHERING", "EASING", "SPREADING"):
        monkeypatch.setattr(schedule, name, getattr(schedule, name)._replace(hurries_from=np.inf))
    careful = embed(data)
    assert not np.array_equal(hurried.points, careful.points)
    assert hurried.kl == pytest.approx(careful.kl, rel=0.02)


@pytest.mark.parametrize(
    "options", [{"perplexity": 300}, {"perplexity": 500}, {"perplexity": 899}, {"tail": 100}]
)
def test_a_picture_with_taut_springs_does_not_swing(options):
    run = embed(datasets.gaps().points, **options)
    later = run.kl_curve[run.frame_steps >= schedule.early_steps(run.settings)]
    assert np.diff(later).max() < 0.01


@pytest.mark.parametrize(("dimension", "perplexity"), [(10, 15), (60, 5), (60, 15), (60, 50)])
def test_no_point_is_flung_out_of_a_cloud(dimension, perplexity):
    for seed in range(20):
        cloud = np.random.default_rng(seed).standard_normal((500, dimension))
        picture = embed(cloud, perplexity=perplexity, init="random", seed=seed).points
        radii = np.linalg.norm(picture, axis=1)
        assert radii.max() < 1.6 * np.quantile(radii, 0.95)


def test_an_error_in_one_thread_does_not_leave_the_other_waiting(monkeypatch):
    def fail_in_a_job(*arguments):
        if threading.current_thread() is not threading.main_thread():
            arguments[-1][step.TAKEN] += not has_failed.is_set()
            has_failed.set()
            raise MemoryError
        has_failed.wait()
        return step.take_jobs(*arguments)

    has_failed = threading.Event()
    monkeypatch.setattr("tsne_core.tsne.descent.take_jobs", fail_in_a_job)
    monkeypatch.setattr("tsne_core.compiled.threads.CORES", 64)
    with pytest.raises(MemoryError):
        embed(datasets.gaps().points)


@pytest.mark.parametrize("steps", [None, 135, 1000, 2000])
def test_a_run_of_any_length_ends_without_short_cuts(steps):
    settings = Settings(steps=steps)
    descent = begin_descent(Source(datasets.gaps().points), settings, lambda done: None)
    hurried = [
        descent.steps_taken for _ in schedule.descend(descent, settings) if descent.is_hurried
    ]
    assert max(hurried) <= descent.steps_taken - schedule.SETTLING_STEPS
