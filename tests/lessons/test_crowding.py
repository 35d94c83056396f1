import numpy as np
import openTSNE
import pytest
from scipy import stats

from tests.lessons.scenes import figures, headlines, scene, stressed
from tsne_core.datasets.nested import split_groups
from tsne_core.lessons import crowding


def test_the_gaussian_crowds_and_a_heavy_tail_parts_the_halves():
    heavy, usual, gaussian = (scene(crowding, tail=tail) for tail in (0.3, 1, 100))
    assert (heavy.answer, usual.answer, gaussian.answer) == ("apart", "same", "crowd")
    assert figures(gaussian)[0] < figures(usual)[0] - 0.15
    assert stressed(heavy.caption)[0] > stressed(usual.caption)[0] + 0.15


def test_t_snes_own_tail_is_not_compared_with_itself():
    assert "with t-SNE’s" in scene(crowding, tail=2).caption
    assert "with t-SNE’s" not in scene(crowding, tail=1).caption


@pytest.mark.parametrize("tail", [0.5, 1, 100])
def test_opentsne_separates_them_as_much(tail):
    data = split_groups()
    model = openTSNE.TSNE(
        perplexity=crowding.PERPLEXITY, dof=tail, negative_gradient_method="bh", random_state=0
    )
    shown = scene(crowding, tail=tail)
    theirs = crowding.separation(data, np.array(model.fit(data.points)))
    assert (figures(shown)[0], stressed(shown.caption)[0]) == pytest.approx(theirs, abs=0.1)


def test_every_tail_draws_more_separation_than_the_data_has():
    shown = crowding.every_tail()
    assert min(shown.board.panels[1].traces[0]["y"]) > stressed(shown.caption)[0] + 0.1


@pytest.mark.parametrize("freedom", crowding.FREEDOMS)
def test_a_tail_is_students_t_rescaled(freedom):
    distance, tail = np.linspace(0, 10), crowding.tail_of(freedom)
    student = stats.t.pdf(distance, freedom) / stats.t.pdf(0, freedom)
    assert crowding.kernel(distance * np.sqrt(tail / freedom), tail) == pytest.approx(student)


def test_the_close_up_shows_the_halves_parting():
    heaviest, _, usual, _ = headlines(crowding.one_group().board)
    assert heaviest > usual + 0.1


def test_a_third_axis_helps_a_little():
    board = crowding.third_axis().board
    flat, solid = headlines(board)
    assert board.panels[1].points.shape[1] == 3
    assert flat < solid < flat + 12


def test_more_dimensions_pay_only_with_a_lighter_tail():
    lines = crowding.more_dimensions().board.panels[0].traces
    one, _, nine = (line["y"] for line in lines)
    assert one[-1] - one[-2] < 0.02
    assert nine[-1] > one[-1] + 0.04
    assert nine[0] < one[0]
