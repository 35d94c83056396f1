import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.manifold._utils import _binary_search_perplexity

from tests.lessons.scenes import figures, numbers, scene, stressed
from tsne_core import datasets, embed, runner
from tsne_core.lessons import perplexity, perplexity_range
from tsne_core.lessons.perplexity_gaussians import COUNT, data, gaussians, perplexity_at, tries
from tsne_core.tsne import affinities
from tsne_core.views.controls import defaults


@pytest.mark.parametrize("target", [10, 30, 100])
def test_the_sparse_point_reaches_about_three_times_as_far(target):
    shown = scene(perplexity, perplexity=target)
    dense, sparse = figures(shown)
    assert shown.answer == "sparse"
    assert 2 < sparse / dense < 4.5


def test_a_point_on_the_rim_can_turn_the_answer_round():
    rim = int(gaussians(5).sigma[:COUNT].argmax())
    assert scene(perplexity, perplexity=5, point=rim).answer == "dense"


def test_a_click_moves_only_the_point_of_its_own_cluster():
    values = defaults(perplexity.LESSON.controls)
    expected = perplexity.pair(values)
    for row in (200, 17, 5, 239, 120, 119):
        values |= perplexity.LESSON.picks(values, row)
        expected[row // COUNT] = row
        assert perplexity.pair(values) == expected


def test_the_probabilities_are_scikit_learns():
    squared = squareform(pdist(data().points, "sqeuclidean")).astype(np.float32)
    theirs = _binary_search_perplexity(squared, 30, 0)
    assert np.abs(gaussians(30).shares_by_row() - theirs).sum(axis=1).mean() < 0.01


@pytest.mark.parametrize("target", [2, 7.5, 30, 100])
def test_every_try_lies_on_the_drawn_curve_and_the_last_on_the_target(target):
    found = gaussians(target)
    for row in np.random.default_rng(0).choice(len(found.sigma), 20):
        sigmas, reached = tries(found.squared_distances[row], target)
        curve = perplexity_at(found.squared_distances[row], sigmas)
        assert curve == pytest.approx(reached, rel=1e-3)
        assert (sigmas[-1], reached[-1]) == pytest.approx((found.sigma[row], target), rel=1e-3)


def test_the_drawn_mean_is_the_engines_p():
    dataset, found = data(), gaussians(30)
    p = affinities.joint(runner.true_neighbours(dataset, 91), [30]).toarray()
    means = perplexity.symmetry(30, 7).board.panels[0].traces[2]["y"]
    assert means / len(dataset) == pytest.approx(p[7, found.neighbours[7, :30]], rel=1e-4)


@pytest.mark.parametrize("target", [2, 100])
@pytest.mark.parametrize("point", [0, 239])
def test_both_points_spend_most_weight_on_that_many_neighbours(target, point):
    pair = perplexity.pair({"point": point, "partner": 0})
    dense, count, sparse = numbers(perplexity.probabilities(target, pair).caption)
    assert count == target
    assert min(dense, sparse) > 80


def test_the_player_rests_on_the_frame_that_is_shown():
    board = perplexity_range.whole_range().board
    assert len(board.panels[0].frames) == len(board.frame_labels) == len(perplexity_range.RANGE)
    assert np.array_equal(board.panels[0].frames[board.first_frame], board.panels[0].points)


def test_the_lowest_kl_picks_a_poor_picture():
    kl, kept = perplexity_range.scores()
    assert kept[np.argmin(kl)] < max(kept) - 0.15
    assert stressed(perplexity_range.lowest_kl().caption)[0] == perplexity_range.RANGE[-1]


def test_so_it_does_in_scikit_learn():
    digits = datasets.first_digits(2 * COUNT)
    usual, huge = (embed(digits.points, "sklearn-tsne", each) for each in (30, 230))
    kept = [runner.kept_neighbours(digits, run.points).mean() for run in (usual, huge)]
    assert huge.kl < usual.kl / 2
    assert kept[1] < kept[0] - 0.15
