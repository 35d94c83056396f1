import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.spatial.distance import pdist, squareform

from tsne_core import datasets, embed
from tsne_core.neighbours import nearest
from tsne_core.tsne.affinities import joint
from tsne_core.tsne.descent import Descent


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
