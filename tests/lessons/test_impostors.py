import pytest

from tests.lessons.scenes import and_sklearn, figures, headlines, scene, stressed
from tsne_core import datasets, embed, metrics
from tsne_core.lessons import impostors


@pytest.mark.parametrize("changes", and_sklearn("data_seed", range(4)), ids=str)
def test_the_true_silhouette_goes_to_zero_and_the_picture_stays(changes):
    plain, impostor = (scene(impostors, detour=detour, **changes) for detour in (0, 300))
    (true_before, drawn_before), (true_after, drawn_after) = figures(plain), figures(impostor)
    assert true_before > 0.6 and true_after == 0
    assert drawn_before > 0.8 and drawn_after == pytest.approx(drawn_before, abs=0.05)
    assert (plain.answer, impostor.answer) == ("far", "barely")


def test_the_caption_says_how_little_further_other_clusters_are():
    assert 0 < stressed(scene(impostors, detour=1000).caption)[0] < 0.1


def test_a_large_difference_is_told_as_the_ratio_of_the_two_bars():
    shown = scene(impostors, detour=0)
    within, between = shown.board.panels[0].traces[0]["y"]
    assert f"**{between / within:.1f}×** as far" in shown.caption


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("radii", [3, 3000])
def test_an_outlier_is_pulled_in(radii, seed):
    data = datasets.outlier(radii, seed)
    assert metrics.radii_out(embed(data.points).points, data.labels) < 2


def test_the_page_shows_the_outliers_pulled_in():
    assert max(headlines(impostors.outliers().board)) < 2
