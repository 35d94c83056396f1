import numpy as np
import pytest
from sklearn.cluster import HDBSCAN

from tsne_core import clustering, datasets
from tsne_core.neighbours import nearest

seeds = pytest.mark.parametrize("seed", range(3))


@seeds
def test_hdbscan_counts_its_samples_as_scikit_learn_does(seed):
    points = datasets.blobs([150] * 3, [1, 1.5, 2], [0, 7, 16], 2, seed).points
    ours = clustering.hdbscan(points, 10, allow_one=False)
    theirs = HDBSCAN(10, copy=True).fit_predict(points)
    assert clustering.count(ours) >= 3 and clustering.noise_share(ours) > 0
    assert clustering.ari(theirs, ours) > 0.99


@seeds
def test_one_cluster_is_an_answer_only_if_allowed(seed):
    points = datasets.noise(300, 2, seed).points
    assert clustering.count(clustering.hdbscan(points, 25, allow_one=True)) == 1
    assert clustering.count(clustering.hdbscan(points, 25, allow_one=False)) != 1


@seeds
def test_islands_and_kmeans_find_groups_that_are_far_apart(seed):
    data = datasets.blobs([30, 50, 70], [1] * 3, [0, 40, 80], seed=seed)
    assert clustering.ari(data.labels, clustering.islands(nearest(data.points, 5).indices)) == 1
    assert clustering.ari(data.labels, clustering.kmeans(data.points, 3)) == 1


def test_a_tie_one_way_is_enough_to_join_an_island():
    assert clustering.islands(np.array([[1], [0], [0], [4], [3]])).tolist() == [0, 0, 0, 1, 1]


def test_noise_is_no_cluster():
    labels = np.array([-1, 0, 0, 2])
    assert (clustering.count(labels), clustering.noise_share(labels)) == (2, 0.25)
