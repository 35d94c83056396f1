"""A link that someone stored must open whole in every later release."""

import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.driving import ROOT
from tsne_core import metrics
from tsne_core.lessons import all_lessons, overview
from tsne_core.ui.your_data.source import SOURCE
from tsne_core.views.catalogue import CATALOGUE
from tsne_core.views.controls import perplexity, read_link, write_link
from tsne_core.views.playground import controls_for

LINES = (ROOT / "tests/links-v1.txt").read_text().splitlines()
STORED = [line for line in LINES if not line.startswith("#")]
IN_DOCS = re.findall(
    r"\(http://localhost:8501(\S*?)\)", (ROOT / "docs/teaching.md").read_text("utf-8")
)


@pytest.mark.parametrize("line", STORED + IN_DOCS, ids=lambda line: line[:40])
def test_every_value_of_a_link_is_taken_as_it_stands(line):
    link, _, radius = line.partition(" ")
    page, spelled = urlsplit(link).path[1:], dict(parse_qsl(urlsplit(link).query))
    controls = {"": overview.CONTROLS, "your-data": [SOURCE]}
    controls |= {lesson.slug: lesson.link_controls for lesson in all_lessons()}
    if entry := CATALOGUE.get(spelled.get("dataset")):
        dataset = entry.dataset(read_link(spelled, entry.controls)[0])
        controls |= {
            "playground": controls_for(entry, dataset),
            "your-data": [SOURCE, *entry.controls],
        }
    if radius:
        assert metrics.radius(dataset.points) == pytest.approx(float(radius), rel=1e-5)
    values, problems = read_link(spelled, controls[page])
    assert not problems
    assert spelled.items() <= write_link(values).items()


@pytest.mark.parametrize("text", ["", "abc", "nan", "inf", "-1", "101", "1e400", "3;4"])
def test_a_bad_number_is_reported_and_replaced(text):
    values, problems = read_link({"perplexity": text}, [perplexity()])
    assert values == {"perplexity": 30}
    assert "Perplexity must be a number from 2 to 100" in problems[0]


def test_a_link_from_a_later_version_says_so():
    assert "another version" in read_link({"v": "2"}, [])[1][0]
