import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from tsne_core import datasets, metrics
from tsne_core.views.catalogue import CATALOGUE
from tsne_core.views.controls import defaults


@pytest.mark.parametrize("shape", [(200, 5), (30, 30), (20, 100)])
def test_noise_like_has_exactly_the_mean_and_covariance(shape):
    points = np.random.default_rng(0).exponential(size=shape).cumsum(axis=1)
    data = datasets.ungrouped("Skewed", points)
    first, second = (datasets.noise_like(data, seed).points for seed in (0, 1))
    assert np.allclose(first.mean(axis=0), points.mean(axis=0))
    assert np.allclose(np.cov(first.T), np.cov(points.T))
    assert not np.allclose(pdist(first), pdist(second))


@pytest.mark.parametrize("detour", [3, 1000])
def test_the_impostor_adds_the_same_to_every_squared_distance(detour):
    plain, far = (pdist(datasets.impostor(each).points, "sqeuclidean") for each in (0, detour))
    assert np.allclose(far - plain, detour**2)


@pytest.mark.parametrize("slug", datasets.SHAPES)
def test_a_shape_is_seeded_and_says_whether_the_seed_matters(slug):
    first, again, other = (datasets.shape(slug, seed=seed).digest for seed in (0, 0, 1))
    assert first == again
    assert (first != other) == datasets.SHAPES[slug].is_random


def test_there_are_18_shapes_and_no_others():
    assert len({datasets.shape(slug).points.tobytes() for slug in datasets.SHAPES}) == 18
    with pytest.raises(ValueError, match="no shape 'torus'"):
        datasets.shape("torus")


@pytest.mark.parametrize(("slug", "piercings"), [("linked-rings", 1), ("unlinked-rings", 0)])
def test_only_the_linked_ring_passes_through_the_other(slug, piercings):
    data = datasets.shape(slug)
    first, second = (data.points[data.labels == group] for group in (0, 1))
    crossings = second[(second[:, 2] > 0) != np.roll(second[:, 2] > 0, 1)]
    assert (np.linalg.norm(crossings, axis=1) < 1).sum() == piercings
    assert cdist(first, second).min() > 0.9


def test_the_shapes_are_as_their_descriptions_say():
    three, sizes, nested = map(datasets.shape, ("three-clusters", "different-sizes", "nested"))
    assert metrics.gap_ratio(three.points, three.labels) == pytest.approx(4, rel=0.1)
    assert metrics.radius_ratio(sizes.points, sizes.labels) == pytest.approx(1 / 5, rel=0.15)
    assert metrics.radius_ratio(nested.points, nested.labels) == pytest.approx(50, rel=0.1)
    steps = np.diff(datasets.shape("steps", 50).points, axis=0)
    assert np.array_equal(steps @ steps.T, np.eye(49))


@pytest.mark.parametrize("entry", CATALOGUE.values(), ids=CATALOGUE)
def test_every_playground_dataset_can_be_made_at_the_ends_of_its_controls(entry):
    for end in (0, -1):
        ends = {control.key: control.stops[end] for control in entry.controls}
        data = entry.dataset(defaults(entry.controls) | ends)
        assert len(data) >= 5 and np.isfinite(data.points).all() and np.ptp(data.points) > 0
