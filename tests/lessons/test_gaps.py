import pytest

from tests.lessons.scenes import and_sklearn, figures, headlines, scene, stressed
from tsne_core.lessons import gaps, ratios


@pytest.mark.parametrize("changes", and_sklearn("data_seed", range(4)), ids=str)
def test_a_gap_ten_times_as_long_is_drawn_about_equal(changes):
    shown = scene(gaps, **changes)
    true, drawn = figures(shown)
    assert 9.5 < true < 10.5 and 0.8 < drawn < 1.35
    assert headlines(shown.board)[0] == pytest.approx(true, abs=0.2)  # PCA, the control


def test_the_response_is_flat():
    low, high = stressed(ratios.response(ratios.GAP).caption)
    assert 0.75 < low < high < 1.5


def test_a_huge_perplexity_repairs_it_only_in_part():
    low, high = stressed(gaps.repair().caption)
    assert 1.8 < low < high < 8
