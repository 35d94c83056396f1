import json
from dataclasses import replace

import pytest

from tsne_core import cli
from tsne_core.lessons import article


@pytest.mark.parametrize("index", range(len(article.FIGURES)), ids=lambda i: article.FIGURES[i].key)
def test_each_figure_is_in_range(results, index):
    assert results[index].computed
    assert results[index].in_range is not False, results[index]


@pytest.fixture(scope="module")
def results():
    return article.reproduce()


def test_one_stray_run_puts_a_figure_out_of_range():
    figure = article.Figure("key", "Quantity", "1", (0.9, 1.1))
    assert article.Result(figure, [0.9, 1.1]).in_range
    for stray in (0.89, 1.11, float("nan")):
        assert article.Result(figure, [1, stray]).in_range is False


def test_the_command_prints_json_and_shows_progress(capsys, results):
    assert cli.main(["reproduce", "--json"]) == 0
    printed = capsys.readouterr()
    report = json.loads(printed.out, parse_constant=pytest.fail)
    assert report["in_range"] and report["article"]["url"] == article.URL
    assert [each["computed"] for each in report["figures"]] == [each.computed for each in results]
    assert "%" in printed.err


def spoilt(method):
    first, *others = article.FIGURES
    wrong = article.Result(replace(first, accepted=(0, 1)), [10.06])
    return [wrong, article.Result(others[0], [10.71])]


def test_the_command_fails_if_a_figure_is_out_of_range(capsys, monkeypatch):
    monkeypatch.setattr(article, "reproduce", spoilt)
    assert cli.main(["reproduce"]) == 1
    printed = capsys.readouterr().out
    assert "NO" in printed and "1 of 2 figures" in printed
