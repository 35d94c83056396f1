"""The audit through Python and through the command, and what can be taken away from it."""

import csv
import gc
import io
import json
import weakref
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import NearestNeighbors

from tsne_core import datasets, runner
from tsne_core.audit import EXAMPLE, audit
from tsne_core.cli import main
from tsne_core.metrics import radius_ratio

FRAME = pd.read_csv(EXAMPLE)
SMALL = datasets.blobs([40, 40], [1, 3], [0, 40])


def command(capsys, *arguments):
    status = main(["audit", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_the_command_on_the_example(capsys, tmp_path):
    claims = {
        "wider:loose,tight": "data-only",
        "wider:twin,tight": "false",
        "wider:tight,remote": "picture-only",
        "separate:tight,twin": "holds",
    }
    options = [f"--claim={claim}" for claim in claims]
    status, out, err = command(capsys, EXAMPLE, *options, "--json", "--report", tmp_path / "r.html")
    assert (status, err) == (0, "")
    result = json.loads(out)
    assert (result["rows"], result["label"]) == (660, "type")
    assert result["features"] == list(FRAME.columns[1:-1])
    assert result["groups"] == FRAME["type"].value_counts().to_dict()
    assert [claim["verdict"] for claim in result["claims"]] == list(claims.values())
    assert len(set(result["claims"][0]["drawn"])) == 6
    assert any(words.startswith("“loose” is 3.9") for words in result["distortions"])
    report = (tmp_path / "r.html").read_text("utf-8")
    assert all(claim["sentence"] in report for claim in result["claims"])
    assert report.count("<svg") == 1 + 6 * len(claims)
    assert f"numpy {np.__version__}" in report


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--label", "kind"], "no column 'kind'"),
        (["--claim", "wider:tight,slack"], "no group 'slack'"),
        (["--claim", "wider:tight,twin", "--label", ""], "no label"),
        (["--perplexities", "700"], "too large"),
        (["--margin", "0.5"], "margin"),
        (["--starts", "0"], "picture"),
        (["--picture", "marker_1"], "two different columns"),
        (["--metadata", "nowhere.tsv"], "Cannot open 'nowhere.tsv'"),
        (["--report", "nowhere/report.html"], "folder that exists"),
    ],
)
def test_a_mistake_gives_one_line_and_a_failure(capsys, options, cause):
    status, out, err = command(capsys, EXAMPLE, *options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert cause in err


def test_without_a_claim_the_command_shows_what_one_needs(capsys):
    _, out, _ = command(capsys, EXAMPLE)
    assert f"“remote” ({(FRAME == 'remote').sum().sum()})" in out and "--claim" in out


def test_the_command_never_writes_over_its_input(capsys, tmp_path):
    path = tmp_path / "data.csv"
    path.write_bytes(EXAMPLE.read_bytes())
    assert command(capsys, path, "--points", path)[0] == 1
    assert path.read_bytes() == EXAMPLE.read_bytes()


def test_a_file_a_frame_and_an_array_agree():
    points = FRAME.filter(like="marker").to_numpy()
    results = [audit(EXAMPLE), audit(FRAME), audit(points, label=FRAME["type"])]
    assert results[0].results.survey.groups == results[1].results.survey.groups
    assert results[0].results.survey.groups == results[2].results.survey.groups
    with pytest.raises(ValueError, match="659 labels for 660 rows"):
        audit(points, label=FRAME["type"][1:])


def test_the_articles_sizes_are_true_in_the_data_only():
    finding = audit(datasets.sizes(), "wider:B,A", starts=1).findings[0]
    assert finding.verdict == "data-only"
    assert finding.data.value == pytest.approx(10.06, abs=0.01)


def test_a_picture_that_is_brought_is_audited_as_it_is():
    picture = SMALL.points[:, :2] * np.where(SMALL.labels, 1, 30)[:, None]
    result = audit(SMALL, "wider:A,B", picture=picture, starts=0)
    assert result.findings[0].verdict == "picture-only"
    points = pd.read_csv(io.StringIO(result.to_csv()))
    np.testing.assert_allclose(points[["x", "y"]], picture)
    true, drawn = (
        NearestNeighbors(n_neighbors=10).fit(x).kneighbors()[1] for x in (SMALL.points, picture)
    )
    kept = [len(set(a) & set(b)) / 10 for a, b in zip(true, drawn, strict=True)]
    np.testing.assert_allclose(points["neighbours_kept"], kept)
    assert len(audit(SMALL, "wider:A,B", picture=picture).findings[0].drawn) == 7


def test_a_faithful_picture_has_no_distortion_of_widths_or_gaps():
    flat = datasets.blobs([30, 30, 30], [1, 1, 1], [0, 10, 90], dimension=2)
    words = audit(flat, picture=flat.points * 7).results.survey.distortions
    assert words == ["Of a row's 10 nearest neighbours, the picture keeps 100% near it."]


@pytest.mark.parametrize(("scale", "copies"), [(1e-200, 1), (1e200, 1), (1, 4)])
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_extreme_units_and_repeated_rows_change_no_verdict(scale, copies):
    points, labels = (np.repeat(x, copies, axis=0) for x in (SMALL.points * scale, SMALL.labels))
    separate, wider = audit(points, ["separate:0,1", "wider:1,0"], label=labels, starts=1).findings
    assert separate.data.low > 10
    assert wider.data.value == pytest.approx(radius_ratio(SMALL.points, SMALL.labels))


def test_a_few_strays_are_not_called_a_wide_group():
    flat = datasets.blobs([100, 100], [1, 1], [0, 20], dimension=2)
    picture = flat.points.copy()
    picture[:5, 1] += 40
    result = audit(flat, "wider:A,B", picture=picture, starts=0)
    *distortions, _ = result.results.survey.distortions
    assert len(distortions) == 1 and distortions[0].startswith("Some rows of “A” are drawn far")
    assert distortions[0] in result.findings[0].pictures_say
    in_data_too = audit(picture, "wider:0,1", label=flat.labels, picture=picture, starts=0)
    assert "Some rows" not in str(in_data_too)
    stretched = audit(flat, "wider:A,B", picture=flat.points * [1, 30], starts=0)
    assert "Some rows" not in str(stretched)


def test_a_group_is_not_compared_with_a_part_of_itself():
    plain = audit(EXAMPLE).results.survey
    part = (FRAME["type"] == "loose") & (FRAME.index % 9 == 0)
    survey = audit(EXAMPLE, groups={"part": part}).results.survey
    assert survey.distortions == plain.distortions
    nearest = {row.name: row.true_nearest for row in survey.groups}
    assert "part" not in nearest["loose"] and "loose" not in nearest["part"]


def test_a_score_called_target_is_no_feature_and_no_class_code():
    result = audit(FRAME.assign(target=np.random.default_rng(0).integers(300, size=len(FRAME))))
    assert result.to_dict()["ignored"]["target"] == "describes the rows"


def test_groups_can_be_masks():
    groups = {"left": SMALL.points[:, 0] < 20, "right": SMALL.points[:, 0] >= 20}
    result = audit(SMALL.points, "separate:left,right", groups=groups)
    assert result.findings[0].verdict == "holds"


@pytest.mark.parametrize("count", [6, 12])
def test_a_handful_of_rows_and_a_group_of_equal_ones(count):
    points = np.vstack([np.zeros((3, 10)), SMALL.points[3:count]])
    result = audit(points, ["wider:b,a", "outlying:a"], label=["a"] * 3 + ["b"] * (count - 3))
    assert json.loads(result.to_json())["claims"][0]["data"]["value"] is None  # infinitely wider
    assert "∞" in result.to_html()


class Tags(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.names, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_in_the_report_and_the_csv():
    names = ["<img src=x onerror=alert(1)>", "=1+1"]
    frame = pd.DataFrame(SMALL.points).add_prefix("<script>")
    frame["@label"] = np.array(names)[SMALL.labels]
    result = audit(frame, f"wider:{names[1]},{names[0]}", starts=1)
    report = Tags(result.to_html())
    assert not report.names & {"img", "script", "link"}
    assert not report.attributes & {"src", "href", "onerror"}
    assert names[0] in report.text
    header, *rows = csv.reader(io.StringIO(result.to_csv()))
    assert (header[1], rows[0][1], rows[-1][1]) == ("'@label", names[0], "'=1+1")


def test_a_label_called_y_does_not_take_the_name_of_the_coordinate():
    result = audit(pd.DataFrame(SMALL.points).assign(y=SMALL.labels))
    points = pd.read_csv(io.StringIO(result.to_csv()))
    np.testing.assert_allclose(points[["x", "y"]], result.results.pictures[0].points)
    np.testing.assert_array_equal(points["y (2)"], SMALL.labels)


def test_nothing_is_shared_and_everything_is_freed():
    before = len(runner.SHARED)
    result = audit(SMALL.points + 1, "separate:0,1", label=SMALL.labels)
    assert len(runner.SHARED) == before
    held = [
        weakref.ref(result.reading.dataset.points),
        weakref.ref(result.results.pictures[0].points),
    ]
    del result
    gc.collect()
    assert [reference() for reference in held] == [None, None]
