import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from tests.lessons.scenes import figures, headlines, numbers, scene
from tsne_core import datasets, embed
from tsne_core.lessons import network_training, networks


@pytest.fixture(autouse=True)
def one_thread():
    with threadpool_limits(1):  # threads only slow such small work down
        yield


def test_a_refit_moves_the_old_points_and_more_so_with_more_new_ones():
    few, many = (scene(networks, added=added) for added in (60, 600))
    assert few.answer != "still"
    assert 2 <= figures(few)[0] < figures(many)[0]


@pytest.mark.parametrize(
    ("move", "answer", "words"),
    [
        (0.004, "still", "under 1%"),
        (0.009, "little", "1%"),
        (0.104, "little", "10%"),
        (0.106, "far", "11%"),
    ],
)
def test_the_answer_agrees_with_the_rounded_figure(monkeypatch, move, answer, words):
    monkeypatch.setattr(networks, "typical_move", lambda before, moved: move)
    shown = scene(networks)
    assert shown.answer == answer and f"**{words}**" in shown.caption


def test_scikit_learns_refit_moves_them_too():
    before, after = (embed(datasets.first_digits(n).points, "sklearn-tsne") for n in (600, 660))
    moved = networks.superimposed(before.points, after.points)
    assert networks.typical_move(before.points, moved) > 0.02


@pytest.mark.parametrize("seed", range(5))
def test_turning_mirroring_and_resizing_count_as_no_move(seed):
    random = np.random.default_rng(seed)
    before = random.normal(5, 3, (50, 2))
    turn = np.linalg.qr(random.standard_normal((2, 2)))[0]
    after = np.vstack([before, random.standard_normal((9, 2))]) @ turn * 7 - 20
    assert networks.superimposed(before, after) == pytest.approx(before)


def test_a_step_follows_the_gradient_of_our_loss_not_of_the_squared_one():
    batch, rate = np.random.default_rng(0).standard_normal((20, 3)), 1e-4
    plain_descent = {"solver": "sgd", "momentum": 0, "learning_rate_init": rate}
    network = network_training.new_network((4,), activation="tanh", **plain_descent)
    network.partial_fit(batch, np.zeros((20, 2)))

    weights, slopes = network.coefs_[0], np.empty((3, 4))
    for place in np.ndindex(3, 4):
        losses = []
        for nudge in (1e-6, -2e-6):
            weights[place] += nudge
            losses.append(np.sin(network.predict(batch)).sum() / len(batch))
        weights[place] += 1e-6
        slopes[place] = (losses[0] - losses[1]) / 2e-6

    before, output = weights.copy(), network.predict(batch)
    network_training.step_downhill(network, batch, output, np.cos(output))
    assert (before - network.coefs_[0]) / rate == pytest.approx(slopes, abs=1e-6)


def test_training_reports_progress_and_never_uses_the_rows_that_it_only_shows():
    pixels, reports = datasets.digits().points, []
    *_, (_, alone) = network_training.parametric_tsne(pixels[:150], pixels[:150], reports.append)
    *_, (_, more) = network_training.parametric_tsne(pixels[:150], pixels[:200], lambda done: None)
    assert more[:150] == pytest.approx(alone, abs=1e-3)
    assert len(set(reports)) > 100 and reports == sorted(reports)


def test_the_network_places_unseen_digits_far_better_than_pca_and_worse_than_a_refit():
    kept, right = (numbers(" ".join(row[1:])) for row in networks.parametric().table.rows)
    network, refit, pca = kept
    assert pca + 20 < network < refit - 5
    assert right[0] > 90 > 70 > right[2]


def test_a_perfect_picture_places_them_perfectly():
    digits = networks.shuffled_digits()
    assert networks.placement(digits, digits.points)[0] == 1


@pytest.mark.parametrize(("size", "least_lost"), [(2, 25), (10, 4), (32, -1)])
def test_no_code_beats_the_pixels_at_keeping_their_neighbours(size, least_lost):
    pixels, *codes = headlines(networks.codes(size).board)
    assert max(codes) <= pixels - least_lost


def test_a_short_code_rebuilds_more_than_pca_does():
    autoencoder, pca = numbers(networks.codes(2).caption)[:2]
    assert autoencoder > pca + 5
