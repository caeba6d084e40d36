"""A page of a lesson that is only to be read."""

from __future__ import annotations

from collections.abc import Iterable

from ..formats.marks import Arrows, Places
from ..position import Position
from .feedback import Feedback, Outcome
from .item import LessonItem


class Slide(LessonItem):
    """A text beside a position, whose cards stay where they are. The options are as for `Step`.

    >>> position = qw.Position.build("corona", columns=["AS 5H", "KC 6H"])
    >>> qw.Slide("The ace is buried.", position, arrows="5H-6H", highlights="AS").arrows
    ('1-2',)
    """

    kind = "slide"

    def __init__(
        self,
        text: str,
        position: Position | str,
        *,
        arrows: Arrows = (),
        highlights: Places = (),
        focus: Places | None = None,
    ) -> None:
        super().__init__(text, position, arrows, highlights, focus)

    def check(self, moves: str | Iterable[str] = ()) -> Feedback:
        """A slide asks for nothing, so it is always passed."""
        return Feedback(Outcome.PASSED, "")
