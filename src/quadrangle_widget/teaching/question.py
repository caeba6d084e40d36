"""A question in a lesson, answered by a choice or by pointing at a card."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice

from ..engine.cards import find_card
from ..engine.errors import NotationError, quoted
from ..formats.marks import Arrows, Places, Spot, read_places, spots_of
from ..position import Position
from .feedback import Feedback, Outcome
from .item import LessonItem, read_replies, read_text

MAX_CHOICES = 6
_LONGEST_CHOICE = 100


class Question(LessonItem):
    """A text and a position, with `choices` to pick from. With None, the player points at a card.

    answer: the right choice, or its index. For pointing, the cards or piles that are right,
        written as highlights are: "7D", "7D@3" for the twin in column 3, or "3" for any of it.
    replies: what to say to each wrong answer. `choices` may be such a mapping itself.

    The other options are as for `Step`.

    >>> position = qw.Position.build("corona", columns=["AS 5H", "KC 6H"])
    >>> which = qw.Question("Which card takes the 5♥?", position, None, "6H@2")
    >>> can = qw.Question("Can the king move?", position, ["Yes", "No"], "No")
    >>> which.check("6H").outcome, can.check("Yes").outcome
    ('passed', 'failed')
    """

    kind = "question"

    def __init__(
        self,
        text: str,
        position: Position | str,
        choices: Iterable[str] | None,
        answer: Places,
        *,
        replies: Mapping[str, str] | None = None,
        success: str = "",
        arrows: Arrows = (),
        highlights: Places = (),
        focus: Places | None = None,
    ) -> None:
        super().__init__(text, position, arrows, highlights, focus)
        self.success = read_text("success", success)
        self.choices = _read_choices(choices)
        self.answer = self._read(answer)
        given = read_replies("replies", replies, "wrong answers")
        if isinstance(choices, Mapping):
            listed = read_replies("choices", choices, "choices")
            given += [(c, said) for c, said in listed if said and self._read(c) != self.answer]
            self.success = self.success or dict(listed).get(self.answer, "")
        self.replies = {self._read(wrong): said for wrong, said in given}
        if self.focus and not self.choices:  # or the right card could be a dimmed one
            self.focus = tuple(dict.fromkeys((*self.focus, *self.answer.split())))
        for wrong in self.replies:
            if all(map(self._is_right, self._tries(wrong))):
                raise NotationError(f"{quoted(wrong)} is right, so what to say of it is `success`")

    def check(self, answer: Places) -> Feedback:
        """Judge a choice, or a card or pile. One that is not on offer raises."""
        # The empty `solution`, from code that walks through any lesson.
        tries = self._tries(self.answer if answer == () else self._read(answer))
        return self.judge(next(filter(self._is_right, tries), tries[0]))

    def judge(self, given: str | Spot) -> Feedback:
        """Internal: `check` for one choice, or for one card on the table."""
        if self._is_right(given):
            return Feedback(Outcome.PASSED, self.success)
        fitting = [wrong for wrong in self.replies if given in self._tries(wrong)]
        # A reply about one card goes before one about its whole pile.
        closest = min(fitting, key=lambda wrong: len(self._tries(wrong)), default="")
        return Feedback(Outcome.FAILED, self.replies.get(closest, ""))

    def asked(self) -> tuple[object, ...]:
        return self.text, self.choices, self.answer

    def _said(self) -> tuple[object, ...]:
        return (self.replies,)

    def _is_right(self, given: str | Spot) -> bool:
        return given in self._tries(self.answer)

    def _tries(self, answer: str) -> list[str | Spot]:
        """All that a player can do to give this answer."""
        if self.choices:
            return [answer]
        return [spot for place in answer.split() for spot in covered_by(self.position, place)]

    def _read(self, answer: Places) -> str:
        if not self.choices:
            if not (places := read_places(self.position.referee, self.position.piles, answer)):
                raise NotationError("With no choices, an answer is a card or a pile to point at")
            return " ".join(places)
        by_text = {choice.casefold(): choice for choice in self.choices}
        chosen = by_text.get(str(answer).strip().casefold())
        if type(answer) is int and answer in range(len(self.choices)):
            if chosen not in (None, self.choices[answer]):
                raise NotationError(
                    f"The answer {answer} may be a choice or its index: give the choice as text"
                )
            return self.choices[answer]
        if chosen is None:
            listed = ", ".join(map(quoted, self.choices))
            raise NotationError(f"{quoted(answer)} is not among the choices: {listed}")
        return chosen


def covered_by(position: Position, place: str) -> list[Spot]:
    """Like `spots_of`, but a pile stands for every card of it."""
    spots = spots_of(position.piles, place)
    if find_card(place.partition("@")[0]):
        return spots
    return [(place, index) for index in range(spots[0][1], -2, -1)]


def _read_choices(choices: object) -> tuple[str, ...]:
    if choices is None:
        return ()
    if isinstance(choices, str) or not isinstance(choices, Iterable):
        raise NotationError(f"choices is a list of texts, or None, not {quoted(choices)}")
    given = [str(c) if type(c) is int else c for c in islice(choices, MAX_CHOICES + 1)]
    texts = tuple(read_text("A choice", choice) for choice in given)
    if len(texts) == 1 or len(texts) > MAX_CHOICES:
        raise NotationError(f"A question has from 2 to {MAX_CHOICES} choices, or none")
    if not all(0 < len(text) <= _LONGEST_CHOICE for text in texts):
        raise NotationError(f"A choice has from 1 to {_LONGEST_CHOICE} characters")
    if len({text.casefold() for text in texts}) < len(texts):
        raise NotationError("Two of the choices are the same")
    return texts
