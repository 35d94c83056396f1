import numpy as np
import pytest
from scipy.spatial.distance import pdist
from scipy.stats import ortho_group, spearmanr

from tsne_core import metrics


def test_measures_on_a_case_worked_by_hand():
    points = np.array([[0, 1], [0, -1], [4, 2], [4, -2], [16, 3], [16, -3]], dtype=float)
    labels = np.repeat([0, 1, 2], 2)
    assert metrics.radii(points, labels).tolist() == [1, 2, 3]
    assert metrics.radius_ratio(points, labels) == 3
    assert metrics.gap_ratio(points, labels) == 3
    kept = metrics.kept(np.array([[1, 2], [0, 2], [0, 1]]), np.array([[2, 1], [1, 0], [2, 2]]))
    assert kept.tolist() == [[True, True], [True, False], [False, False]]


@pytest.mark.parametrize("seed", range(5))
def test_ratios_ignore_rotation_shift_and_scale(seed):
    random = np.random.default_rng(seed)
    points, labels = random.standard_normal((80, 5)), np.arange(80) % 4
    moved = 7 * points @ ortho_group.rvs(5, random_state=seed) + 100
    for measure in (metrics.radius_ratio, metrics.gap_ratio):
        assert measure(moved, labels) == pytest.approx(measure(points, labels))
    assert metrics.class_distance_rank(points, moved, labels) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_distance_rank_is_spearmans_even_with_ties(seed):
    first, second = np.random.default_rng(seed).integers(4, size=(2, 20, 3))
    expected = spearmanr(pdist(first), pdist(second)).statistic
    assert metrics.distance_rank(first, second) == pytest.approx(expected)
