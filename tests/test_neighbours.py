import numpy as np
import pytest
from scipy.spatial.distance import cdist

from tsne_core.neighbours import nearest


def assert_exact(points, k):
    squared = cdist(points, points, "sqeuclidean")
    np.fill_diagonal(squared, np.inf)
    found = nearest(points, k)
    expected = np.sort(squared, axis=1)[:, :k]
    np.testing.assert_allclose(found.squared_distances, expected, rtol=1e-2)
    np.testing.assert_allclose(np.take_along_axis(squared, found.indices, 1), expected, rtol=1e-3)
    assert all(len(set(row)) == k for row in found.indices)


@pytest.mark.parametrize("seed", range(25))
def test_matches_brute_force_for_any_shape(seed):
    random = np.random.default_rng(seed)
    count, axes = random.integers(2, 900), random.integers(1, 40)
    centres = 5 * random.standard_normal((4, axes))
    points = random.standard_normal((count, axes)) + centres[random.integers(4, size=count)]
    assert_exact(points * 10.0 ** random.integers(-40, 40), int(random.integers(1, count)))


def test_ties_and_duplicates():
    assert_exact(np.random.default_rng(0).integers(3, size=(700, 2)).astype(float), 100)


@pytest.mark.parametrize("far_rows", [1, 300])
def test_a_far_offset_does_not_blur_the_rest(far_rows):
    points = np.random.default_rng(0).standard_normal((600, 5))
    points[:far_rows] += 1e9
    assert_exact(points, 20)


def test_a_longer_search_begins_with_the_shorter_one():
    points = np.random.default_rng(0).integers(4, size=(800, 6)).astype(float)
    assert np.array_equal(nearest(points, 301).first(16).indices, nearest(points, 16).indices)
