from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist

from tsne_core import datasets, metrics, runner
from tsne_core.cache import MEGABYTE, Cache
from tsne_core.clustering import kmeans
from tsne_core.views import lineup


def test_nothing_marks_the_data_before_a_pick():
    board = lineup.lineup(datasets.blobs([40, 40], [1, 1], [0, 20])).board
    assert [panel.title for panel in board.panels] == list("ABCDEFGH")
    assert len({panel.key for panel in board.panels}) == 8
    assert len({panel.colouring.palette for panel in board.panels}) == 1
    assert not any(panel.marks or panel.colouring.codes.any() for panel in board.panels)


@pytest.mark.parametrize("seed", range(3))
def test_the_picture_named_as_the_data_is_the_one_with_real_groups(seed):
    data = datasets.blobs([60, 60], [1, 1], [0, 20], seed=seed)
    pictures, place = lineup.suspects(data, 30)
    parted = [metrics.silhouette(each.points, kmeans(each.points, 2)) for each in pictures]
    assert np.argmax(parted) == place
    right, wrong = (lineup.lineup(data, 30, lineup.LETTERS[i]) for i in (place, place - 1))
    assert "You found it" in right.caption and "which is noise" in wrong.caption
    assert right.board.panels[place].title.endswith("the data")


def test_large_data_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(lineup, "MOST_ROWS", 50)
    shown = lineup.lineup(datasets.noise(400, 3), perplexity=300)
    assert {len(panel.points) for panel in shown.board.panels} == {50}
    assert "50 random rows" in shown.caption


def test_wide_data_loses_columns_but_no_distance():
    data = datasets.noise(30, 500)
    sample = lineup._small_sample(data)
    assert sample.points.shape == (30, 30)
    assert np.allclose(np.sort(pdist(sample.points)), np.sort(pdist(data.points)))


def test_a_visitors_data_stays_out_of_the_shared_cache():
    own = replace(datasets.noise(60, 4, seed=77), private_cache=Cache(10 * MEGABYTE))
    before = set(runner.SHARED._entries)
    lineup.lineup(own)
    assert set(runner.SHARED._entries) <= before
    assert len(own.private_cache) > 8
