"""Which columns become features, and which distances count as the truth."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.datasets import load_breast_cancer, load_digits, load_iris, load_wine

from tsne_core.reading import Choices, File, Space, read_table, understand

RANDOM = np.random.default_rng(0)
POINTS = RANDOM.standard_normal((60, 3))
FRAME = pd.DataFrame(POINTS, columns=["a", "b", "c"])
CODES = RANDOM.permutation(60) % 3


def read(frame, header=True, **choices):
    file = File("data.csv", frame.to_csv(index=False, header=header).encode())
    return understand(read_table(file), Choices(**choices))


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("n", np.arange(60)),
        ("n", RANDOM.permutation(60) + 1001),
        ("n", np.sort(RANDOM.choice(9999, 60, replace=False))),
        ("n", RANDOM.integers(10**8, 10**9, 60)),
        ("PatientID", RANDOM.integers(1, 9999, 60)),
        ("Unnamed: 0", RANDOM.choice(9999, 60, replace=False)),
        ("n", CODES),
        ("n", CODES * 2.0 + 2),
        ("n", np.where(CODES, 1, -1)),
        ("Cluster", RANDOM.integers(100, 125, 60)),
        ("n", CODES > 0),
    ],
)
def test_ids_and_codes_are_no_features(name, values):
    reading = read(FRAME.assign(**{name: values})[["a", name, "b", "c"]])
    assert reading.roles.features == ["a", "b", "c"]
    assert any(repr(name) in note for note in reading.notes)


DAYS = pd.Timestamp("2023-11-20") + pd.to_timedelta(RANDOM.integers(90, size=60), "D")


@pytest.mark.parametrize(
    ("name", "dates"),
    [
        ("seen", DAYS.strftime("%d.%m.%Y")),
        ("seen", DAYS.strftime("%Y%m%d")),
        ("VisitDate", (DAYS - pd.Timestamp("1899-12-30")).days + 0.5),  # Excel's count of days
        ("Date of birth", (DAYS - pd.Timestamp("1899-12-30")).days),
        ("TIMESTAMP", (DAYS - pd.Timestamp("1970-01-01")).total_seconds()),
    ],
)
def test_a_date_is_no_feature_however_it_is_spelt(name, dates):
    reading = read(FRAME.assign(**{name: dates}))
    assert (reading.roles.features, reading.roles.label) == (["a", "b", "c"], None)


def test_large_amounts_are_not_taken_for_dates():
    amounts = RANDOM.integers(20_000_000, 20_900_000, 30).repeat(2)
    assert "price" in read(FRAME.assign(price=amounts)).roles.features


@pytest.mark.parametrize("name", ["age", "income", "y", "glycemic index", "class size"])
def test_whole_measurements_stay_features(name):
    frame = FRAME.assign(x=POINTS[:, 0] ** 2, **{name: RANDOM.integers(18, 90, 60)})
    assert name in read(frame).roles.features


@pytest.mark.parametrize("load", [load_iris, load_wine, load_digits, load_breast_cancer])
@pytest.mark.parametrize("header", [True, False, "numbered"])
def test_real_tables(load, header):
    bundle = load(as_frame=True)
    if header == "numbered":
        header = [f"V{number}" for number in range(bundle.frame.shape[1])]
    reading = read(bundle.frame, header)
    np.testing.assert_array_equal(reading.dataset.points, bundle.data)
    np.testing.assert_array_equal(reading.dataset.labels, bundle.target)


def test_a_survey_keeps_all_its_questions():
    answers = pd.DataFrame(RANDOM.integers(1, 6, (60, 4)), columns=["joy", "fear", "awe", "calm"])
    assert read(answers).roles.features == list(answers)


def test_every_guess_can_be_overruled():
    frame = FRAME.assign(rooms=CODES, kind=["x", "y"] * 30)
    assert (read(frame).roles.label, read(frame).roles.features) == ("kind", ["a", "b", "c"])
    assert read(frame, label="ROOMS").dataset.group_names == ("0", "1", "2")
    assert read(frame, label="").groups == {}
    assert read(frame, features=["rooms", "a"]).roles.features == ["a", "rooms"]
    assert read(frame, ignore=["b"]).roles.features == ["a", "c"]
    with pytest.raises(ValueError, match=r"no column 'z'.*'rooms'"):
        read(frame, label="z")


def test_labels_keep_their_spelling_and_sort_naturally():
    names = read(FRAME.assign(label=["10", "2", "02"] * 20)).dataset.group_names
    assert names == ("02", "2", "10")


def test_empty_labels_join_a_group_that_is_already_called_no_label():
    groups = read(FRAME.assign(label=["a", "", "(no label)"] * 20)).groups
    assert {name: rows.sum() for name, rows in groups.items()} == {"a": 20, "(no label)": 40}


def test_columns_of_one_name_are_both_kept():
    reading = read(FRAME.set_axis(["a", "a", "a (2)"], axis=1))
    np.testing.assert_array_equal(reading.dataset.points, POINTS)


@pytest.mark.parametrize(
    "names", [("tsne_1", "tsne_2"), ("UMAP0", "UMAP1"), ("t-SNE x", "t-SNE y")]
)
def test_a_picture_comes_along_as_it_is(names):
    picture = RANDOM.standard_normal((60, 2))
    reading = read(FRAME.assign(**dict(zip(names, picture.T, strict=True))))
    assert reading.roles.features == ["a", "b", "c"]
    np.testing.assert_array_equal(reading.picture, picture)


def test_each_space_gives_the_distances_that_it_names():
    def distances(**space):
        return pdist(read(FRAME, space=Space(**space)).dataset.points)

    np.testing.assert_allclose(distances(), pdist(POINTS))
    np.testing.assert_allclose(distances(standardise=True), pdist(POINTS / POINTS.std(axis=0)))
    np.testing.assert_allclose(distances(cosine=True) ** 2 / 2, pdist(POINTS, "cosine"))
    scores, sizes, _ = np.linalg.svd(POINTS - POINTS.mean(axis=0), full_matrices=False)
    np.testing.assert_allclose(distances(pca=2), pdist((scores * sizes)[:, :2]))


def test_a_dominant_column_is_named_until_it_is_standardised():
    frame = FRAME * [1, 1000, 1]
    assert "'b' carries 100.0%" in read(frame).dominant
    assert read(frame, space=Space(standardise=True)).dominant is None
    assert read(FRAME).dominant is None


def test_two_columns_that_dominate_together_are_named():
    warning = read(load_breast_cancer(as_frame=True).frame).dominant
    assert "'worst area', 'mean area' carry 99.1%" in warning
    assert read(load_digits(as_frame=True).frame).dominant is None
    assert read(FRAME * [9, 9, 1]).dominant is None  # two of three are no few


def test_a_wrong_label_is_answered_with_the_likely_ones():
    with pytest.raises(ValueError, match="Choose from 'target', "):
        read(load_breast_cancer(as_frame=True).frame, label="kind")
