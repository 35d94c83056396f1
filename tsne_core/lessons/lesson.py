"""The record of a lesson. The page, the warm-up, the static site and the tests all read it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from tsne_core.views.board import Board
from tsne_core.views.controls import Choice, Code, Control, Values

COURSE, INSIDE = "Course", "Inside t-SNE"
REVEAL = Choice("reveal", "Reveal", {"no": "No", "yes": "Yes"}, default="no")
PRESENT = Choice("present", "Presenter mode", REVEAL.options, default="no")
ROOM = Code("room", "Room", default="")


@dataclass(frozen=True, eq=False)
class Scene:
    """A lesson's main picture under one setting of its controls. All of it comes from the runs."""

    puzzle: Board  # shown with the question; it must not give the answer away
    board: Board  # the reveal
    answer: str  # the slug of the guess that is right for this picture
    figures: Sequence[tuple[str, str]]  # up to three large numbers, each with its name
    caption: str  # one or two sentences, in Markdown


@dataclass(frozen=True, kw_only=True)
class Lesson:
    slug: str  # the page's address, and the name of its script in pages/
    part: str  # COURSE or INSIDE
    order: int
    title: str  # in the menu
    question: str
    setting: str  # a sentence or two that a reader needs in order to guess
    guesses: Mapping[str, str]  # from slug to text
    controls: Sequence[Control]  # those that the scene depends on; the first is the main one
    scene: Callable[[Values], Scene]
    why: str
    takeaway: str  # one sentence; for the course, also a line of the home page's checklist
    limit: str  # where the lesson stops being true
    further: Sequence[Control] = ()  # controls that only the page's later parts use
    # The values that change when a row of the main picture is clicked.
    picks: Callable[[Values, int], Values] | None = None
    playground: Callable[[Values], Values] | None = None  # the same run, as playground values

    @property
    def link_controls(self) -> list[Control]:
        guess = Choice("guess", "Guess", {"none": "None", **self.guesses}, default="none")
        return [*self.controls, *self.further, guess, REVEAL, PRESENT, ROOM]

    def own(self, values: Values) -> Values:
        """Just what the scene depends on, so that visitors who differ otherwise share it."""
        return {control.key: values[control.key] for control in self.controls}

    def answered(self, answer: str, guess: str = "none") -> str:
        """The reveal's sentence, in Markdown. Both arguments are slugs of guesses."""
        sentence = f"Answer: **{self.guesses[answer]}**."
        if guess == answer:
            return f"{sentence} That was your guess."
        if guess in self.guesses:
            return f"{sentence} You guessed “{self.guesses[guess]}”."
        return sentence


def pick_point(values: Values, row: int) -> Values:
    """The usual `picks`: a click moves the lesson's Point slider."""
    return {"point": row}
