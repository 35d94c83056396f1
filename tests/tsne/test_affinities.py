import numpy as np
import pytest
from openTSNE.affinity import Multiscale
from sklearn.manifold._t_sne import _joint_probabilities_nn
from sklearn.neighbors import kneighbors_graph

from tsne_core import datasets
from tsne_core.compiled import maths
from tsne_core.neighbours import nearest
from tsne_core.tsne.affinities import conditional, joint, neighbours_needed

POINTS = datasets.clusters(3, 150, spread=5).points


@pytest.mark.parametrize("seed", range(20))
def test_every_point_reaches_the_perplexity(seed):
    random = np.random.default_rng(seed)
    points = random.standard_cauchy((300, random.integers(1, 30))) * 10.0 ** random.integers(-9, 9)
    perplexity = np.exp(random.uniform(0.2, np.log(299)))
    squared = nearest(points, neighbours_needed(perplexity, 300)).squared_distances
    rows, bandwidths = conditional(squared, perplexity)
    np.testing.assert_allclose(np.exp(-(rows * np.log(rows)).sum(axis=1)), perplexity, rtol=1e-3)
    gaussian = np.exp(-(squared - squared[:, :1]) / (2 * bandwidths[:, None] ** 2))
    np.testing.assert_allclose(rows, gaussian / gaussian.sum(axis=1, keepdims=True), atol=1e-5)


@pytest.mark.parametrize("perplexity", [5, 30, 100])
def test_p_equals_scikit_learns(perplexity):
    k = neighbours_needed(perplexity, len(POINTS))
    graph = kneighbors_graph(POINTS, k, mode="distance")
    graph.data **= 2
    theirs = _joint_probabilities_nn(graph, perplexity, 0).toarray()
    assert np.abs(joint(nearest(POINTS, k), [perplexity]).toarray() - theirs).sum() < 3e-4


def test_multi_scale_p_equals_opentsnes():
    theirs = Multiscale(POINTS, [10, 80], method="exact").P.toarray()
    assert np.abs(joint(nearest(POINTS, 240), [10, 80]).toarray() - theirs).sum() < 3e-4


def test_our_exp_and_log_have_float32_precision():
    for x in np.geomspace(1e-6, 59, 300, dtype=np.float32):
        assert maths.exp(-x) == pytest.approx(np.exp(-float(x)), rel=5e-6)
    for x in np.geomspace(1e-30, 1e30, 300, dtype=np.float32):
        assert maths.log(x) == pytest.approx(np.log(float(x)), rel=1e-6, abs=1e-6)
