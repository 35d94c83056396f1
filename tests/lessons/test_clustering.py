import pytest

from tests.lessons.scenes import and_sklearn, figures, scene, stressed
from tsne_core.lessons import clustering


def scores(exhibit):
    return {name: float(ari) for name, ari, *_ in exhibit.table.rows}


@pytest.mark.parametrize("changes", and_sklearn("data_seed", range(4)), ids=str)
def test_one_blob_is_cut_up_although_one_cluster_is_an_allowed_answer(changes):
    shown = scene(clustering, **changes)
    in_data, in_picture = figures(shown)
    assert in_data == 1 and in_picture > 20
    assert "and may answer" in shown.caption


def test_the_invented_clusters_go_with_a_larger_smallest_cluster():
    assert figures(scene(clustering, smallest=50)) == [1, 1]


def test_the_rule_on_one_cluster_applies_to_both_sides():
    shown = scene(clustering, smallest=50, allow_one="no")
    assert 1 not in figures(shown) and "may not answer" in shown.caption


def test_it_works_on_the_digits():
    found = scores(clustering.digits())
    assert found["HDBSCAN on the picture"] > 0.75 and found["HDBSCAN on the data"] < 0.2


def test_it_misses_groups_that_overlap():
    shown = clustering.overlapping(3)
    clusters, on_data, on_picture = stressed(shown.caption)
    assert clusters == 1 and on_data > 0.7 and on_picture < on_data - 0.1


def test_groups_that_coincide_are_said_to():
    assert "same spot" in clustering.overlapping(0).caption
    assert "same spot" not in clustering.overlapping(3).caption


def test_it_finds_the_groups_once_they_are_apart():
    assert scores(clustering.overlapping(8))["HDBSCAN on the picture"] > 0.95
