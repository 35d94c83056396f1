"""Rooms in which a class votes. They live in memory only, and know a visitor by a random token."""

import secrets
import threading
import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

MOST_ROOMS = 50
MOST_VOTERS = 500  # on one question
LIFETIME = 4 * 3600  # seconds after its presenter was last there


@dataclass(frozen=True)
class Question:
    """What the presenter has on screen."""

    lesson: str
    values: Mapping[str, Any]  # the controls under which it was asked
    answer: str
    is_revealed: bool = False


@dataclass(eq=False)
class Room:
    code: str
    presenter: str = field(repr=False)
    question: Question | None = None
    last_used: float = field(default_factory=time.monotonic)
    resets: int = 0
    _votes: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)

    def present(self, visitor: str, question: Question) -> None:
        self._require_presenter(visitor)
        asked = self.question
        if question.is_revealed and asked and asked.lesson == question.lesson:
            # Moving a control after the reveal must not change what the class voted on.
            question = replace(asked, is_revealed=True)
        self.question = question

    def reset(self, visitor: str) -> None:
        """Ask the current question afresh."""
        self._require_presenter(visitor)
        with _lock:
            if self.question:
                self._votes.pop(self.question.lesson, None)
                self.question = replace(self.question, is_revealed=False)
            self.resets += 1

    def vote(self, visitor: str, lesson: str, guess: str) -> bool:
        """Record a guess, or change it, and say whether it counted."""
        with _lock:
            if not self.question or self.question.lesson != lesson or self.question.is_revealed:
                return False
            votes = self._votes.setdefault(lesson, {})
            if visitor not in votes and len(votes) >= MOST_VOTERS:
                return False
            votes[visitor] = guess
            return True

    def guess_of(self, visitor: str, lesson: str) -> str | None:
        return self._votes.get(lesson, {}).get(visitor)

    def tally(self, lesson: str) -> Counter[str]:
        with _lock:
            return Counter(self._votes.get(lesson, {}).values())

    def _require_presenter(self, visitor: str) -> None:
        if not secrets.compare_digest(visitor, self.presenter):
            raise PermissionError("Only the presenter can do that.")
        self.last_used = time.monotonic()


_lock = threading.RLock()
_rooms: dict[str, Room] = {}


def _open_rooms() -> list[Room]:
    with _lock:
        for room in list(_rooms.values()):
            if time.monotonic() - room.last_used > LIFETIME:
                del _rooms[room.code]
        return list(_rooms.values())


def find(code: str) -> Room | None:
    return next((room for room in _open_rooms() if room.code == code), None)


def presented_by(visitor: str) -> Room | None:
    return next((room for room in _open_rooms() if room.presenter == visitor), None)


def open_room(visitor: str, route: str = "") -> Room:
    """The visitor's room. Its code starts with `route`, by which a proxy finds this replica."""
    with _lock:
        if room := presented_by(visitor):
            return room
        if len(_rooms) >= MOST_ROOMS:
            raise ValueError(f"This server already has {MOST_ROOMS} votes open. Try again later.")
        code = f"{route}-{secrets.token_hex(4)}".lstrip("-")
        _rooms[code] = Room(code, visitor)
        return _rooms[code]


def close(visitor: str) -> None:
    with _lock:
        if room := presented_by(visitor):
            del _rooms[room.code]
