import base64
import json

import numpy as np
import pytest

from tsne_core.views import colours, wire
from tsne_core.views.board import Board, Circle, Label, Line, Panel, Table


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_points_and_marks_move_together_at_any_scale(scale):
    points = scale * (np.random.default_rng(0).standard_normal((50, 2)) + 1e6)
    marks = [
        Label(points[7], "seven"),
        Circle(points[0], scale * np.hypot(*(points[0] - points[1]) / scale)),
    ]
    board = Board([Panel("title", points, colours.plain(50), "pca", "key", marks=marks)])
    (sent,) = json.loads(json.dumps(wire.to_wire(board), allow_nan=False))["panels"]
    drawn = np.frombuffer(base64.b64decode(sent["points"]["data"]), np.float32).reshape(50, 2)
    assert np.abs(drawn).max() <= 1
    assert sent["marks"][0]["at"] == pytest.approx(drawn[7], abs=1e-5)
    assert sent["marks"][1]["radius"] == pytest.approx(np.hypot(*drawn[0] - drawn[1]), rel=1e-4)


def test_an_arrow_that_points_out_of_the_picture_stays_in_view():
    points = np.random.default_rng(0).random((50, 2))
    marks = [Line(points[0], points[0] + [3, -2], style="arrow")]
    board = Board([Panel("title", points, colours.plain(50), "tsne", "key", marks=marks)])
    (sent,) = wire.to_wire(board)["panels"]
    assert np.abs(sent["marks"][0]["end"]) == pytest.approx(sent["extent"])


def test_a_tables_cells_stay_text():
    markup = wire.table_html(Table(["<b>", "{}"], [["<img src=x>", "a&b"]]))
    assert "<b>" not in markup
    assert "&lt;img src=x&gt;</th><td>a&amp;b" in markup
