"""What a step, a slide and a question share: a text, a position, and what to look at there."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from ..engine.errors import NotationError, quoted
from ..engine.guesses import is_guess
from ..engine.moves import Move
from ..formats.marks import Arrows, Marks, Places, read_marks, read_places
from ..formats.saved import check_whole_characters
from ..formats.svg import write_svg
from ..position import Position, position_of

MAX_TEXT = 2_000
MAX_REPLIES = 50


class LessonItem:
    kind: ClassVar[str]

    def __init__(
        self,
        text: str,
        position: Position | str,
        arrows: Arrows,
        highlights: Places,
        focus: Places | None,
    ) -> None:
        self.text = read_text("text", text)
        given = position if isinstance(position, Position) else Position.parse(position)
        referee, piles = given.referee, given.piles
        # A lesson plays the cards that it has, and follows no real table.
        self.position = position_of(given.rules, piles, given.filling._replace(is_followed=False))
        self.arrows, self.highlights = read_marks(referee, piles, arrows, highlights)
        self.focus = read_places(referee, piles, self._named_piles() if focus is None else focus)
        # Only a Step has these. With them, code that walks through a lesson works on every kind.
        self.solution: tuple[Move, ...] = ()
        self.within: int | None = None
        self.mistakes: dict[str, str] = {}
        self.success = ""

    def _named_piles(self) -> list[str | int]:
        """The columns that were only filled in do not matter."""
        rules, columns = self.position.rules, enumerate(self.position.marked.columns, 1)
        filled = [number for number, column in columns if column and all(map(is_guess, column))]
        named = [number for number in range(1, rules.columns + 1) if number not in filled]
        return [*named, "w", *(["r"] if rules.reserve else [])] if filled else []

    def asked(self) -> tuple[object, ...]:
        """Internal: what makes it the same task, so that a player's results still stand for it."""
        return (self.text,)

    def _said(self) -> tuple[object, ...]:
        return ()

    def _fields(self) -> tuple[object, ...]:
        # Not `focus`: a lesson that was saved without one is still the same lesson.
        shown = (self.kind, self.text, self.position, self.arrows, self.highlights, self.success)
        return shown + self.asked() + self._said()

    def __eq__(self, other: object) -> bool:
        return (
            self._fields() == other._fields() if isinstance(other, LessonItem) else NotImplemented
        )

    def __hash__(self) -> int:
        return hash((self.position, self.solution))

    def _repr_svg_(self) -> str:
        marks = Marks(self.arrows, self.highlights)
        return write_svg(self.position.rules, self.position.piles, marks, self.text)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {quoted(self.text)}>"


def read_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise NotationError(f"{name} is text, not {quoted(text)}")
    if len(text) > MAX_TEXT:
        raise NotationError(f"{name} is too long: the limit is {MAX_TEXT:,} characters")
    check_whole_characters(name, text)
    # Indentation belongs to the file or the cell, not to what is said.
    return "\n".join(line.strip() for line in text.strip().split("\n"))


def read_replies(name: str, replies: object, to_what: str) -> list[tuple[str, str]]:
    replies = {} if replies is None else replies
    if not isinstance(replies, Mapping) or len(replies) > MAX_REPLIES:
        raise NotationError(f"{name} maps up to {MAX_REPLIES} {to_what} to what to say")
    return [(key, read_text(f"What {name} says", said)) for key, said in replies.items()]
