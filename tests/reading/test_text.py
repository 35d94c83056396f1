"""Delimited text as people save it gives the clean file's result, or a message with the cause."""

import gzip

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from tsne_core.reading import Choices, File, Format, read_table, understand
from tsne_core.reading.numbers import to_numbers

RANDOM = np.random.default_rng(0)
POINTS = (RANDOM.standard_normal((30, 3)) * [1, 10, 2000]).round(2)
LABELS = ["Adélie", "King penguin", "NA"] * 10
FRAME = pd.DataFrame(POINTS, columns=["bill", "wing", "mass"]).assign(species=LABELS)
CLEAN = FRAME.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CLEAN.splitlines()


def read(content, form=None, name="data.csv", metadata=None, **choices):
    content = content.encode() if isinstance(content, str) else content
    return understand(read_table(File(name, content), metadata, form), Choices(**choices))


def joined(*lines):
    return "\n".join(lines)


def with_cell(row, column, text):
    cells = FRAME.astype(str)
    cells.loc[row, column] = text
    return cells.to_csv(index=False)


SAME = {
    "tabs": FRAME.to_csv(index=False, sep="\t"),
    "bars": FRAME.to_csv(index=False, sep="|"),
    "spaces": FRAME.to_csv(index=False, sep=" "),
    "lined up": FRAME.to_csv(index=False, sep=" ").replace(" -", "    -"),
    "decimal commas": FRAME.to_csv(index=False, sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(index=False, decimal=","),
    "thousands": FRAME.to_csv(index=False, float_format="{:,.2f}".format),
    "Excel's hint": "sep=;\n" + FRAME.to_csv(index=False, sep=";"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "accents stored apart": CLEAN.replace("é", "e\u0301", 4),
    "old Mac": CLEAN.replace("\n", "\r"),
    "gzip": gzip.compress(CLEAN.encode()),
    "titles": "Penguins, measured\nExported 2024-01-02\n\n" + CLEAN,
    "a title as wide as the table": "Penguins, by bill, wing, mass\n" + CLEAN,
    "semicolons in text": FRAME.assign(note="seen; fed").to_csv(index=False),
    "padded titles": "Penguins,,,\nYear,2024,,\n,,,\n" + CLEAN,
    "comments": joined("# made by a script, v2", HEADER, *LINES[:5], "# day 2, am", *LINES[5:]),
    "empty rows": joined("", HEADER, "", *LINES[:5], ",,,", "  ", *LINES[5:], "", ""),
    "units": joined(HEADER, "mm,mm,g,", *LINES),
    "units, or dashes for none": joined("Penguins", HEADER, "-,-,[g],-", *LINES),
    "footnote": joined(HEADER, *LINES, "", "Source: field notes"),
    "total": joined(HEADER, *LINES, "1,2,3,Total"),
    "stray spaces": CLEAN.replace(",", " , "),
    "spaces before quotes": FRAME.to_csv(index=False, quoting=1).replace(",", ", "),
    "closing separators": joined(HEADER, *(line + "," for line in LINES)),
    "NumPy's header": "# " + CLEAN,
    "NumPy's header and spaces": "# " + FRAME.to_csv(index=False, sep=" "),
    "pandas' index": FRAME.to_csv(),
    "R's short header": joined(HEADER, *(f'"{7 * i % 30}",{x}' for i, x in enumerate(LINES))),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_gives_the_clean_result(content):
    reading = read(content)
    assert reading.roles.features == ["bill", "wing", "mass"]
    assert reading.roles.label == "species"
    np.testing.assert_array_equal(reading.dataset.points, POINTS)
    assert [reading.dataset.group_names[label] for label in reading.dataset.labels] == LABELS


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
@pytest.mark.parametrize("columns", [3, 4])
def test_without_a_header_the_first_row_is_data(options, columns):
    reading = read(FRAME.iloc[:, :columns].to_csv(index=False, header=False, **options))
    np.testing.assert_array_equal(reading.dataset.points, POINTS)


@pytest.mark.parametrize("names", [[0, 1, 2, 3], [400, 410, 420, "kind"], [1.5, 2, 7, "label"]])
@pytest.mark.parametrize("index", [False, True])
def test_a_header_of_numbers_is_not_data(names, index):
    reading = read(FRAME.set_axis(names, axis=1).to_csv(index=index))
    np.testing.assert_array_equal(reading.dataset.points, POINTS)


def test_one_column_of_decimal_commas_is_not_two():
    reading = read(FRAME[["bill"]].to_csv(index=False, sep=";", decimal=","))
    np.testing.assert_array_equal(reading.dataset.points, POINTS[:, :1])


def test_the_user_can_overrule_the_header():
    text = joined("7,1,3", *(line.rpartition(",")[0] for line in LINES))
    assert len(read(text).dataset) == 31
    assert read(text, Format(header=True)).roles.features == ["7", "1", "3"]


def test_rows_are_numbered_as_in_the_file():
    reading = read(joined("Title", HEADER, LINES[0], "", "  ", *LINES[1:], "Source: us"))
    assert reading.rows[:2].tolist() == [3, 6]
    assert reading.dropped == {"above the table": [1], "empty": [4, 5], "a note": [35]}


def test_a_row_of_units_is_listed_as_left_out():
    reading = read(SAME["units"])
    assert (reading.dropped, reading.rows[0]) == ({"units below the header": [2]}, 3)


@pytest.mark.parametrize("cell", ["", "NA", "inf", "-Infinity", "oops", "1e999"])
@pytest.mark.parametrize("row", [0, 17, 29])
def test_a_bad_cell_is_named_and_dropped_only_on_request(cell, row):
    text = with_cell(row, "wing", cell)
    with pytest.raises(ValueError, match=f"'wing', row {row + 2} "):
        read(text)
    reading = read(text, drop_incomplete=True)
    assert reading.dropped == {"incomplete": [row + 2]}
    np.testing.assert_array_equal(reading.dataset.points, np.delete(POINTS, row, axis=0))
    names = [reading.dataset.group_names[label] for label in reading.dataset.labels]
    assert names == np.delete(LABELS, row).tolist()


def test_a_stray_word_in_the_first_row_makes_no_header():
    with pytest.raises(ValueError, match="row 1 holds 'oops'"):
        read(with_cell(0, "wing", "oops").partition("\n")[2])


def test_a_missing_label_keeps_its_row():
    reading = read(with_cell(3, "species", ""))
    assert reading.groups["(no label)"].nonzero()[0].tolist() == [3]
    assert any("'species' is empty in row 5" in note for note in reading.notes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        ("\n\n", "empty"),
        (HEADER, "no rows"),
        (joined(HEADER, *LINES[:3]), "5 rows"),
        (joined(HEADER, *LINES[:9], "1,2,a", *LINES[9:]), "Row 11 has 3 cells"),
        (joined(HEADER, *LINES[:9], "1,2,3,4,a", *LINES[9:]), "Row 11 has 5 cells"),
        (joined(HEADER, *LINES[:9], "Part two", *LINES[9:]), "Row 11 has 1 cell"),
        (joined(HEADER, *LINES, ",,,Adélie"), "'bill', row 32 is missing"),
        (joined(HEADER, "lost,lost,lost,Adélie", *LINES), "'bill', row 2 holds 'lost'"),
        (joined(HEADER, "NA,NA,NA,", *LINES), "'bill', row 2 holds 'NA'"),
        (joined(HEADER, *LINES, "1.5"), "Row 32 has 1 cell"),
        (joined(HEADER, *LINES[:9], '1,2,3,"open', *LINES[9:]), "Row 11 .* quote"),
        ("a,b\n" + "x,y\nz,w\n" * 9, "No column of numbers"),
        ("a,b\n" + "1.5,2.5\n" * 9, "All rows are equal"),
        (RANDOM.bytes(999), "not text"),
        (gzip.compress(CLEAN.encode())[:-30], "damaged"),
    ],
)
def test_a_bad_file_names_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_a_mark_that_could_be_either_is_asked_about():
    text = "a\tb\n" + "".join(f"{i % 4 + 1},{i}25\t{i * i % 7}00\n" for i in range(9))
    with pytest.raises(ValueError, match=r"'a', row 2: '1,025'.*--decimal"):
        read(text)
    assert read(text, Format(decimal=","), features=["a"]).dataset.points[0, 0] == 1.025
    assert read(text, Format(decimal="."), features=["a"]).dataset.points[0, 0] == 1025


def test_beside_decimal_commas_a_point_groups_thousands():
    text = "a;b\n" + "".join(f"{i}.{i}00;0,{i}\n" for i in (3, 1, 4, 1, 5))
    assert read(text).dataset.points[0].tolist() == [3300, 0.3]


@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize("grouping", ["", "other", " ", "\u00a0", "'"])
def test_any_number_survives_any_spelling(decimal, grouping):
    values = (RANDOM.standard_normal(300) * 10.0 ** RANDOM.integers(-2, 9, 300)).round(4)
    grouping = grouping.replace("other", ",."[decimal == ","])
    spelling = str.maketrans({",": grouping, ".": decimal, "-": "−"})
    cells = pa.array([f"{value:,.4f}".translate(spelling) for value in values])
    np.testing.assert_array_equal(to_numbers(cells, decimal), values)


def test_money_and_shares():
    cells = pa.array(["12.5%", "$1,200", "-$3", "(4.5)", "7 €", "1e-3", "2024-01-02", "1.2.3"])
    np.testing.assert_array_equal(
        to_numbers(cells, "."), [0.125, 1200, -3, -4.5, 7, 0.001, np.nan, np.nan]
    )


VECTORS = FRAME.iloc[:, :3].to_csv(sep="\t", index=False, header=False)


@pytest.mark.parametrize(
    "metadata",
    [
        joined(*LABELS),
        joined("label", *LABELS),
        joined("word\tkind", *(f"w{i}\t{label}" for i, label in enumerate(LABELS))),
    ],
)
def test_the_embedding_projectors_pair(metadata):
    reading = read(VECTORS, name="vectors.tsv", metadata=File("metadata.tsv", metadata.encode()))
    np.testing.assert_array_equal(reading.dataset.points, POINTS)
    assert [reading.dataset.group_names[label] for label in reading.dataset.labels] == LABELS


def test_a_vocabulary_may_hold_anything():
    words = ['"', "#", "a, b", '"so', "mean"] * 6
    reading = read(VECTORS, metadata=File("metadata.tsv", joined(*words).encode()))
    assert reading.columns["label"].text.tolist() == words


@pytest.mark.parametrize("labels", [LABELS[1:], [*LABELS, "NA"], ["label", *LABELS[1:]]])
def test_labels_of_the_wrong_length_are_never_shifted(labels):
    with pytest.raises(ValueError, match=r"has (29|31) rows of labels, but .* has 30"):
        read(VECTORS, metadata=File("metadata.tsv", joined(*labels).encode()))
