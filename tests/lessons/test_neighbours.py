import pytest

from tests.lessons.scenes import SKLEARN, figures, headlines, scene, stressed
from tsne_core.lessons import neighbours
from tsne_core.settings import PCA, Settings

RANDOM_STARTS = [{"init": "random", "seed": seed} for seed in range(3)]


@pytest.mark.parametrize("changes", [{}, *RANDOM_STARTS, SKLEARN], ids=str)
def test_far_more_neighbours_are_kept_but_the_gaps_are_no_better(changes):
    shown = scene(neighbours, **changes)
    kept, kept_by_pca = figures(shown)
    assert 56 <= kept <= 61 and kept_by_pca == 12
    rank, pca_rank = stressed(shown.caption)
    assert rank < pca_rank + 0.05
    assert shown.answer == "half"


def test_the_advantage_ends_at_large_neighbourhoods():
    lead = neighbours.kept_curve(Settings()) - neighbours.kept_curve(PCA)
    assert lead[neighbours.SIZES.index(10)] > 0.4 and lead[-1] < 0.03


def test_neither_picture_draws_distances_to_scale():
    assert all(0.3 < rank < 0.7 for rank in headlines(neighbours.shepard(Settings()).board))


def test_pca_mixes_groups_that_lie_off_the_main_variance():
    shown = neighbours.pancakes()
    by_pca, drawn = headlines(shown.board)
    assert by_pca < 60 and drawn > 97 and stressed(shown.caption)[0] > 97
