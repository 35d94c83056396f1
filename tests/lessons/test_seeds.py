import pytest

from tests.lessons.scenes import and_sklearn, figures, headlines, scene, stressed
from tsne_core.lessons import seeds


@pytest.mark.parametrize("changes", and_sklearn("seed", range(1, 5)), ids=str)
def test_another_random_start_rearranges_the_groups(changes):
    shown = scene(seeds, **changes)
    assert figures(shown)[0] < 0.9 and shown.answer == "different"
    assert "one run" not in shown.caption


def test_under_a_pca_start_the_seed_changes_nothing():
    shown = scene(seeds, init="pca", seed=7)
    assert figures(shown) == [1] and shown.answer == "same"
    assert "one run, shown twice" in shown.caption
    first, second = (panel.points - panel.points.mean(axis=0) for panel in shown.board.panels)
    assert second == pytest.approx(first, abs=1e-6)


def test_on_small_data_random_starts_can_agree():
    assert "same" in {scene(seeds, perplexity=30, seed=seed).answer for seed in range(1, 4)}


def test_five_pca_starts_are_one_run_and_five_random_starts_are_not():
    ranks = headlines(seeds.ten_runs().board)
    assert len(set(ranks[:5])) > 1 and len(set(ranks[5:])) == 1
    least, _, repeated = stressed(seeds.agreement_matrices().caption)
    assert least < 0.8 and repeated == 1
