import pytest

from tests.lessons.scenes import and_sklearn, figures, headlines, scene
from tsne_core.lessons import noise
from tsne_core.views import lineup


@pytest.mark.parametrize("changes", and_sklearn("data_seed", range(4)), ids=str)
def test_noise_falls_into_islands_at_a_low_perplexity(changes):
    shown = scene(noise, **changes)
    true, drawn = figures(shown)
    assert true == 1 and drawn >= 6
    assert headlines(shown.board)[0] == 1  # PCA, the control


@pytest.mark.parametrize("seed", range(4))
def test_the_islands_go_at_a_usual_perplexity(seed):
    assert figures(scene(noise, perplexity=30, data_seed=seed))[1] <= 2


def test_the_drawn_lines_hold_each_coloured_island_together():
    picture = scene(noise).board.panels[1]
    assert picture.ties.shape == (len(picture.points), noise.TIES)
    assert (picture.colouring.codes[picture.ties] == picture.colouring.codes[:, None]).all()


def test_the_caption_speaks_of_clumps_only_where_there_are_islands():
    assert "clumps" in scene(noise).caption
    assert "clumps" not in scene(noise, perplexity=100).caption


@pytest.mark.parametrize("suspect", noise.SUSPECT.options)
def test_only_finding_real_structure_counts_as_evidence(suspect):
    captions = [noise.hidden(suspect, letter).caption for letter in lineup.LETTERS]
    assert sum("some evidence" in caption for caption in captions) == (suspect != "noise")
    assert "The data is" not in noise.hidden(suspect, "none").caption
