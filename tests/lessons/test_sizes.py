import pytest

from tests.lessons.scenes import and_sklearn, figures, headlines, scene, stressed
from tsne_core.lessons import ratios, sizes


@pytest.mark.parametrize("changes", and_sklearn("data_seed", range(4)), ids=str)
def test_ten_times_as_wide_is_drawn_the_same_size(changes):
    shown = scene(sizes, **changes)
    true, drawn = figures(shown)
    assert 9.5 < true < 10.5 and 0.85 < drawn < 1.15
    assert 9 < headlines(shown.board)[0] < 12  # PCA, the control
    assert shown.answer == "many"


@pytest.mark.parametrize(("spread", "answer"), [(1, "same"), (1.5, "same"), (3, "few")])
def test_the_answer_follows_the_slider(spread, answer):
    assert scene(sizes, spread=spread).answer == answer


def test_no_usual_perplexity_helps():
    assert headlines(sizes.other_perplexities().board) == pytest.approx([1, 1, 1], abs=0.15)


def test_the_response_is_flat():
    low, high = stressed(ratios.response(ratios.SIZE).caption)
    assert 0.85 < low < high < 1.2


def test_drawn_size_follows_the_count():
    by_pca, drawn = headlines(sizes.counts().board)
    assert by_pca < 1.3 and drawn > 3


@pytest.mark.parametrize("spread", [1, 10, 30])
def test_the_bandwidths_grow_with_the_spread(spread):
    assert stressed(sizes.rulers(spread).caption) == pytest.approx([spread], rel=0.1)
