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
from tsne_core.lessons import COURSE, Lesson, all_lessons, overview
from tsne_core.views import wire
from tsne_core.views.controls import Choice, Control, Slider, defaults

MOST_STOPS = 9
SIGNATURE = "Written by tsne-pitfalls export"  # in every file, so that only those are overwritten


def write_site(folder: Path, progress: Callable[[str], None] = lambda name: None) -> None:
    course = [lesson for lesson in all_lessons() if lesson.part == COURSE]
    ours = files(__name__)
    contents = {
        "plots.js": f"/* {SIGNATURE} */\n{wire.script()}",
        **{
            name: f"/* {SIGNATURE} */\n{(ours / name).read_text('utf-8')}"
            for name in ("page.js", "page.css")
        },
    }
    for name in [*contents, "index.html", *(f"{lesson.slug}.html" for lesson in course)]:
        path = folder / name
        if path.exists() and SIGNATURE.encode() not in path.read_bytes()[:200]:
            raise ValueError(f"{path} is not from an earlier export. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)

    markdown = MarkdownIt("commonmark", {"html": False})
    templates = Environment(
        loader=PackageLoader(__name__, "."), autoescape=True, undefined=StrictUndefined
    )
    templates.filters["markdown"] = lambda text: Markup(markdown.renderInline(text))
    templates.globals.update(
        course=course, overview=overview, signature=SIGNATURE, credit=datasets.DIGITS_CREDIT
    )

    def states(function: Callable[..., Any], controls: Sequence[Control]) -> dict[str, Any]:
        """What the page shows at each stop of its main control."""
        main, stops = controls[0], _stops(controls[0])
        results = runner.gather(
            function, [(defaults(controls) | {main.key: each},) for each in stops]
        )
        opening = list(stops).index(main.default)
        shown = [
            {
                "label": label,
                "board": wire.to_wire(result.board),
                "caption": markdown.renderInline(result.caption),
                "figures": getattr(result, "figures", ()),
                "answer": getattr(result, "answer", None),
            }
            for label, result in zip(stops.values(), results, strict=True)
        ]
        puzzle = getattr(results[opening], "puzzle", None)
        return {
            "control": main.label,
            "stops": shown,
            "opening": opening,
            "puzzle": puzzle and wire.to_wire(puzzle),
        }

    progress("the home page")
    data = states(overview.opening, overview.CONTROLS)
    contents["index.html"] = templates.get_template("home.html").render(
        data=data, title=overview.TITLE
    )
    padded: list[Lesson | None] = [None, *course, None]
    for previous, lesson, following in zip(padded, course, padded[2:], strict=False):
        progress(lesson.title)
        contents[f"{lesson.slug}.html"] = templates.get_template("lesson.html").render(
            data=states(lesson.scene, lesson.controls),
            title=lesson.question,
            lesson=lesson,
            previous=previous,
            following=following,
        )
    for name, text in contents.items():
        (folder / name).write_text(text, "utf-8")


def _stops(control: Control) -> dict[Any, str]:
    """A few values over the control's whole range, its default among them, with their labels."""
    if isinstance(control, Choice):
        return dict(control.options)
    assert isinstance(control, Slider)
    places = np.linspace(0, len(control.stops) - 1, MOST_STOPS - 1).round().astype(int)
    values = sorted({control.default, *(control.stops[place] for place in places)})
    return {value: control.display(value) for value in values}
