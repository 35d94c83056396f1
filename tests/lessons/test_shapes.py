import json

import pytest

from tests.lessons.scenes import and_sklearn, figures, headlines, scene
from tsne_core import datasets
from tsne_core.lessons import shapes
from tsne_core.views import wire


@pytest.mark.parametrize("changes", and_sklearn("seed", range(4)), ids=str)
def test_an_unbroken_path_is_torn(changes):
    shown = scene(shapes, **changes)
    true, drawn = figures(shown)
    pca, picture = shown.board.panels
    assert true == 1 and not pca.marks
    assert len(picture.marks) + 1 == drawn >= 2
    assert not shown.puzzle.panels[0].marks


@pytest.mark.parametrize("seed", range(4))
def test_a_higher_perplexity_closes_the_tears(seed):
    shown = scene(shapes, perplexity=50, seed=seed)
    assert figures(shown) == [1, 1] and "dashed" not in shown.caption


@pytest.mark.parametrize("slug", datasets.SHAPES)
def test_each_shape_has_a_strip_that_calls_only_the_data_true(slug):
    board, points = shapes.strip(slug).board, datasets.shape(slug).points
    json.dumps(wire.to_wire(board), allow_nan=False)
    assert len({panel.key for panel in board.panels}) == 1 + len(shapes.PERPLEXITIES)
    assert (board.panels[0].title == "True shape") == (points.shape[1] <= 3)
    if slug != "equally-spaced":  # there, all points have the same few neighbours
        assert min(headlines(board)[-4:]) > 100 * 10 / len(points)  # more kept than by chance
