"""The ratio behind each claim, its interval, and the verdict."""

import numpy as np
import pytest
from sklearn.datasets import make_circles, make_moons

from tsne_core.claims import KINDS, MARGIN, Claim, Evidence, Finding, in_data, in_picture
from tsne_core.datasets import blobs, digits


def masks(labels, *groups):
    return [labels == group for group in groups]


@pytest.mark.parametrize(
    ("data", "drawn", "verdict"),
    [
        ((2, 1.2, 3), (1.2, 5), "holds"),
        ((2, 1.5, 3), (1.19, 5), "data-only"),
        ((1, 0.9, 1.19), (2, 5), "picture-only"),
        ((1, 0.9, 1.1), (1, 5), "false"),
        ((1.3, 1.19, 1.4), (5, 5), "unclear"),
        ((1.1, 1, 1.2), (1, 1), "unclear"),
    ],
)
def test_the_table_of_verdicts(data, drawn, verdict):
    finding = Finding(Claim.parse("wider:A,B"), Evidence(*data), drawn)
    assert finding.verdict == verdict
    assert "“A” is wider than “B”" in finding.sentence


def test_a_reversal_and_the_margin_are_put_into_words():
    claim = Claim("wider", ("A", "B"))
    reversed_in_pictures = Finding(claim, Evidence(1.4, 1.03, 1.9), (0.55, 0.69))
    assert "margin of 1.2×" in reversed_in_pictures.sentence
    assert "other way round" in reversed_in_pictures.pictures_say
    assert "other way round" not in reversed_in_pictures.data_says
    assert "other way round" in Finding(claim, Evidence(0.7, 0.62, 0.81), (1.0,)).data_says


def test_each_ratio_on_a_layout_worked_out_by_hand():
    cross = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]])  # of radius 1
    points = np.vstack([3 * cross, 3 * cross, cross + np.array([4, 0]), cross - [0, 10]])
    labels = np.repeat([0, 1, 2], [8, 4, 4])
    a, b, c = masks(labels, 0, 1, 2)
    assert in_data("wider", points, [a, b]).value == pytest.approx(3)
    assert in_data("closer", points, [a, b, c]).value == pytest.approx(10 / 4)
    assert in_data("larger", points, [a, b]) == Evidence.exactly(2)
    assert in_picture("larger", points, [a, b]) == pytest.approx(9)
    assert in_data("outlying", points[~b], [c[~b]]).value == pytest.approx(np.sqrt(101) / 3)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_a_ratio_ignores_units_and_origin(kind, scale):
    data = blobs([90, 60, 60], [2, 1, 1], [0, 8, 30], dimension=3)
    rows = masks(data.labels, 0, 1, 2)[: KINDS[kind].group_count]
    moved = in_data(kind, (data.points + 1000) * scale, rows)
    assert moved.value == pytest.approx(in_data(kind, data.points, rows).value, rel=1e-3)


@pytest.mark.parametrize(("kind", "truth"), [("wider", 2), ("closer", 3)])
@pytest.mark.parametrize("dimension", [2, 100])
def test_the_interval_covers_the_truth_and_no_more_than_it_must(kind, truth, dimension):
    found = []
    for seed in range(100):
        data = blobs([30, 50, 40], [2, 1, 1], [0, 6, 18], dimension, seed)
        rows = masks(data.labels, 0, 1, 2)[: KINDS[kind].group_count]
        found.append(in_data(kind, data.points, rows))
    assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.9
    assert np.median([each.high / each.low for each in found]) < 1.7


def test_one_far_row_is_outlying():
    data = blobs([200, 1], [1, 1], [0, 100])
    assert in_data("outlying", data.points, masks(data.labels, 1)).low > 25


@pytest.mark.parametrize("dimension", [2, 100, 1000])
@pytest.mark.parametrize("strip", [0, 0.5])
def test_no_cut_through_one_cloud_finds_a_valley(dimension, strip):
    for seed in range(4):
        points = np.random.default_rng(seed).standard_normal((200, dimension))
        along = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)[0][:, 0]
        along /= along.std()
        assert in_data("separate", points, [along > strip, along < -strip]).low < MARGIN


@pytest.mark.parametrize("seed", range(3))
def test_the_two_ends_of_a_winding_path_are_not_separate(seed):
    walk = np.random.default_rng(seed).standard_normal((600, 50)).cumsum(axis=0)
    step = np.arange(600)
    assert in_data("separate", walk, [step < 150, step >= 450]).low < MARGIN


def separate_layouts():
    yield make_moons(400, noise=0.06, random_state=0)
    yield make_circles(400, noise=0.04, factor=0.5, random_state=0)
    for data in (
        blobs([8, 8], [1, 1], [0, 30]),
        blobs([1000, 20], [1, 1], [0, 12], dimension=100),
        blobs([100, 100], [1, 10], [0, 100]),
        blobs([100, 100, 300], [1, 1, 1], [0, 20, 10]),  # a third group lies between
        digits(),
    ):
        yield data.points, data.labels


@pytest.mark.parametrize(("points", "labels"), list(separate_layouts()))
def test_a_real_valley_is_found(points, labels):
    assert in_data("separate", points, masks(labels, 0, 1)).low >= MARGIN


def test_a_few_wrong_labels_do_not_fill_a_valley_but_shuffled_ones_do():
    data = blobs([200, 200], [1, 1], [0, 12])
    labels = np.where(np.arange(400) % 25, data.labels, 1 - data.labels)
    assert in_data("separate", data.points, masks(labels, 0, 1)).low >= MARGIN
    assert in_data("separate", data.points, masks(np.arange(400) % 2, 0, 1)).value < MARGIN


def test_rounding_makes_no_valley():
    points = np.random.default_rng(0).normal(scale=2, size=(2000, 2)).round()
    assert in_data("separate", points, [points[:, 0] > 0, points[:, 0] <= 0]).low < MARGIN


def test_a_picture_of_one_bent_line_shows_no_valley():
    turns = np.linspace(0, 1.5 * np.pi, 400)
    arc = np.column_stack([np.cos(turns), np.sin(turns)])
    halves = [turns < turns.mean(), turns >= turns.mean()]
    assert in_picture("separate", arc, halves) < MARGIN
    assert in_picture("separate", arc + halves[0][:, None], halves) > 3


def test_a_part_is_put_against_the_rest_of_its_whole():
    row = np.arange(20)
    groups = {"whole": row < 12, "part": row < 4, "other": row >= 12}
    claim, rests = Claim.parse("closer:part,whole,other").with_rests(groups)
    assert claim.among(groups | rests).groups == ("part", "whole without part", "other")
    assert row[rests["whole without part"]].tolist() == list(range(4, 12))
    apart = Claim.parse("wider:whole,other")
    assert apart.with_rests(groups) == (apart, {})


def test_a_name_may_hold_a_comma_or_a_colon():
    assert Claim.parse('Wider: "T, naive", B:2') == Claim("wider", ("T, naive", "B:2"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("bigger:a,b", "no kind of claim"),
        ("closer:a,b", "closer:A,B,C"),
        ("wider:a,z", "no group 'z'.*'a', 'b'"),
        ("wider:a,A", "twice"),
        ("wider:a,one", "at least 3 rows"),
        ("larger:a,all", "share 10"),
        ("outlying:all", "3 other rows"),
    ],
)
def test_a_claim_that_cannot_be_put(text, cause):
    row = np.arange(20)
    groups = {"a": row < 10, "b": row >= 10, "one": row == 19, "all": row >= 0}
    with pytest.raises(ValueError, match=cause):
        Claim.parse(text).among(groups)
