"""The course as a static site, from the same lesson records and plot script as the app."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from tsne_core import datasets, runner
from tsne_core.lessons import COURSE, Lesson, all_lessons, around, overview
from tsne_core.views import wire
from tsne_core.views.controls import Choice, Control, Slider, Values, defaults

MOST_STOPS = 9
SIGNATURE = "Written by tsne-pitfalls export"  # in every file, so that only those are overwritten
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


def write_site(folder: Path, progress: Callable[[str], None] = lambda name: None) -> None:
    course = [lesson for lesson in all_lessons() if lesson.part == COURSE]
    contents = _assets()
    for name in [*contents, "index.html", *(f"{lesson.slug}.html" for lesson in course)]:
        _refuse_foreign(folder / name)
    folder.mkdir(parents=True, exist_ok=True)

    templates = _templates(course)
    progress("the home page")
    contents["index.html"] = templates.get_template("home.html").render(
        data=_along_main_control(overview.opening, overview.CONTROLS)[0], title=overview.TITLE
    )
    for lesson in course:
        progress(lesson.title)
        previous, following = (each if each in course else None for each in around(lesson))
        contents[f"{lesson.slug}.html"] = templates.get_template("lesson.html").render(
            data=_lesson_data(lesson),
            title=lesson.question,
            lesson=lesson,
            previous=previous,
            following=following,
        )
    for name, text in contents.items():
        (folder / name).write_text(text, "utf-8")


def _assets() -> dict[str, str]:
    ours = {name: (files(__name__) / name).read_text("utf-8") for name in ("page.js", "page.css")}
    texts = {"plots.js": wire.script(), **ours}
    return {name: f"/* {SIGNATURE} */\n{text}" for name, text in texts.items()}


def _refuse_foreign(path: Path) -> None:
    if path.exists() and SIGNATURE.encode() not in path.read_bytes()[:200]:
        raise ValueError(f"{path} is not from an earlier export. Choose another folder.")


def _templates(course: Sequence[Lesson]) -> Environment:
    templates = Environment(
        loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["markdown"] = lambda text: Markup(_MARKDOWN.renderInline(text))
    templates.globals.update(
        course=course, overview=overview, signature=SIGNATURE, credit=datasets.DIGITS_CREDIT
    )
    return templates


def _lesson_data(lesson: Lesson) -> dict[str, Any]:
    data, scenes = _along_main_control(lesson.scene, lesson.controls)
    for stop, scene in zip(data["stops"], scenes, strict=True):
        stop.update(figures=scene.figures, answer=scene.answer)
    return data | {"puzzle": wire.to_wire(scenes[data["opening"]].puzzle)}


def _along_main_control(
    show: Callable[[Values], Any], controls: Sequence[Control]
) -> tuple[dict[str, Any], list[Any]]:
    """What page.js needs at each stop of the first control, and what `show` returned there."""
    main, labels = controls[0], _stops(controls[0])
    results = runner.gather(show, [(defaults(controls) | {main.key: each},) for each in labels])
    stops = [
        {
            "label": label,
            "board": wire.to_wire(result.board),
            "caption": _MARKDOWN.renderInline(result.caption),
        }
        for label, result in zip(labels.values(), results, strict=True)
    ]
    opening = list(labels).index(main.default)
    return {"control": main.label, "stops": stops, "opening": opening}, results


def _stops(control: Control) -> dict[Any, str]:
    """A few values over the control's whole range, its default among them, with their labels."""
    if isinstance(control, Choice):
        return dict(control.options)
    assert isinstance(control, Slider)
    places = np.linspace(0, len(control.stops) - 1, MOST_STOPS - 1).round().astype(int)
    values = sorted({control.default, *(control.stops[place] for place in places)})
    return {value: control.display(value) for value in values}
