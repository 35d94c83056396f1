"""What must hold of any lesson. Each lesson's own effect is asserted in its own file."""

import json
import re

import numpy as np
import pytest

from tests.driving import ROOT
from tsne_core.lessons import all_lessons
from tsne_core.views import wire
from tsne_core.views.board import Panel
from tsne_core.views.catalogue import CATALOGUE, DATASET
from tsne_core.views.controls import METHOD, Slider, defaults, read_link, write_link
from tsne_core.views.playground import controls_for, view

every_lesson = pytest.mark.parametrize("lesson", all_lessons(), ids=lambda lesson: lesson.slug)
NONSENSE = r"\b(nan|inf|None)\b|∞|-0\.0+\b"


def ends(control):
    if isinstance(control, Slider):
        return control.stops[0], control.stops[-1]
    # The other methods take seconds each, and have tests of their own.
    return () if control.key == METHOD.key else tuple(control.options)


def pictures(board):
    return [panel for panel in board.panels if isinstance(panel, Panel)]


@every_lesson
def test_has_a_page(lesson):
    assert (ROOT / "pages" / f"{lesson.slug}.py").is_file()


@every_lesson
def test_every_control_at_either_end_gives_a_whole_scene(lesson):
    changes = [{control.key: end} for control in lesson.controls for end in ends(control)]
    for change in [{}, *changes]:
        scene = lesson.scene(defaults(lesson.controls) | change)
        assert scene.answer in lesson.guesses
        assert not re.search(NONSENSE, f"{scene.caption} {scene.figures}"), change
        for board in (scene.puzzle, scene.board):
            assert pictures(board)
            assert all(np.isfinite(panel.points).all() for panel in pictures(board))
            json.dumps(wire.to_wire(board), allow_nan=False)


@pytest.mark.parametrize(
    "lesson", [each for each in all_lessons() if each.playground], ids=lambda lesson: lesson.slug
)
def test_the_playground_link_opens_a_run_of_the_lesson(lesson):
    main = lesson.controls[0]
    for change in [{}, *({main.key: end} for end in ends(main))]:
        values = defaults(lesson.controls) | change
        spelled = write_link(lesson.playground(values))
        entry = CATALOGUE[read_link(spelled, [DATASET])[0]["dataset"]]
        dataset = entry.dataset(read_link(spelled, entry.controls)[0])
        carried, problems = read_link(spelled, controls_for(entry, dataset))
        assert not problems
        opened = view(carried)[0].panels[1].key
        assert opened in [panel.key for panel in pictures(lesson.scene(values).board)]
