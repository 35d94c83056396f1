"""Properties of the measures that the course adds to `metrics`."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import ortho_group

from tsne_core import datasets, metrics
from tsne_core.neighbours import nearest

pytestmark = pytest.mark.parametrize("seed", range(4))


def test_tears_finds_each_cut_in_a_path_once(seed):
    path = datasets.trajectory(seed=seed).points.copy()
    assert len(metrics.tears(path)) == 0
    cuts = np.sort(np.random.default_rng(seed).choice(range(50, 550, 50), 3, replace=False))
    for cut in cuts:
        path[cut + 1 :, 1] += 20
    assert metrics.tears(path).tolist() == metrics.tears(path * 1e-3).tolist() == cuts.tolist()
    path[[cuts[0], cuts[0] + 1]] = path[[cuts[0] + 1, cuts[0]]]  # now it crosses three times
    assert len(metrics.tears(path)) == 3


def test_aligning_undoes_any_turn_or_mirroring_and_changes_no_distance(seed):
    reference, other = (datasets.noise(40, 2, each).points for each in (seed, seed + 10))
    for mirror in ([1, 1], [1, -1]):
        moved = reference * mirror @ ortho_group.rvs(2, random_state=seed) + 5
        assert np.allclose(metrics.aligned(moved, reference), reference - reference.mean(axis=0))
    assert np.allclose(pdist(metrics.aligned(other, reference)), pdist(other))


def test_the_curve_over_sizes_agrees_with_neighbours_kept(seed):
    data, sizes = datasets.noise(80, 5, seed).points, (1, 10, 40, 79)
    picture = data[:, :2]
    one_by_one = [
        metrics.kept(nearest(data, k).indices, nearest(picture, k).indices).mean() for k in sizes
    ]
    assert np.allclose(metrics.kept_by_size(data, picture, sizes, np.arange(80)), one_by_one)


def test_radii_out_is_what_the_outlier_was_given(seed):
    data = datasets.outlier(3 * 10**seed, seed)
    assert metrics.radii_out(data.points, data.labels) == pytest.approx(3 * 10**seed)
