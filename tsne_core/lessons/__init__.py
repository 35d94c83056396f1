"""The lessons. Any module here that defines LESSON is one; see docs/architecture.md."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from tsne_core.lessons.lesson import COURSE, INSIDE, Lesson, Scene

__all__ = ["COURSE", "INSIDE", "Lesson", "Scene", "all_lessons", "around"]


@cache
def all_lessons() -> tuple[Lesson, ...]:
    modules = (import_module(f"{__name__}.{found.name}") for found in iter_modules(__path__))
    lessons = (module.LESSON for module in modules if hasattr(module, "LESSON"))
    return tuple(sorted(lessons, key=lambda lesson: (lesson.part != COURSE, lesson.order)))


def around(lesson: Lesson) -> tuple[Lesson | None, Lesson | None]:
    """The lessons before and after this one."""
    padded = [None, *all_lessons(), None]
    place = padded.index(lesson)
    return padded[place - 1], padded[place + 1]
