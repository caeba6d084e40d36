"""Slides and questions: the steps in which no card moves."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import cast

from ....formats.marks import Spot, face_up, pile_words, spot_words, spots_of
from ....game import Node
from ....teaching.feedback import Feedback, Outcome
from ....teaching.question import Question
from ....teaching.results import StepResult
from ...protocol import frames
from ...protocol.controls import bar, button
from ...protocol.requests import Request, RequestError
from ...session import Session
from ...state import Snapshot
from ..card_moves import Lift, MoveCard, ObviousMove
from ..hints import PlayHint, ShowHint, SwitchWatch
from ..play import Draw, Finish
from ..solver import Search
from .mode import LessonMode, NextStep, ShowMe, lesson_on

_MOVING = (Draw, Finish, Lift, MoveCard, ObviousMove, PlayHint, SwitchWatch)


@dataclass(frozen=True)
class _StillMode(LessonMode):
    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        return {**super().adjust(frame, state), "input": "point", "plays": {}, "canHint": False}

    def answers(self, session: Session, request: Request) -> bool:
        if request == Search("solution"):
            self.show_solution(session)
        elif isinstance(request, ShowHint):
            self.hint(session)
        elif isinstance(request, _MOVING):
            self.point(session, None)
        else:
            return False
        return True

    def hint(self, session: Session) -> None:
        """What Hint does."""

    def point(self, session: Session, spot: Spot | None) -> None:
        session.say(bar("", "The cards stay where they are in this step."))


@dataclass(frozen=True)
class SlideMode(_StillMode, kind="slide"):
    passes_by_reading = True

    def bar(self, state: Snapshot) -> frames.Bar:
        go = button("Continue", NextStep(), primary=True)
        return self.resume_bar(state.results) or bar("", "Read, and look at the cards.", go)


@dataclass(frozen=True)
class QuestionMode(_StillMode, kind="question"):
    # The last answer, and what was said to it.
    given: str | Spot | None = None
    feedback: Feedback | None = None
    # The choices that are known to be wrong.
    ruled_out: frozenset[str] = frozenset()
    told: bool = False

    @property
    def question(self) -> Question:
        return cast(Question, self.item)

    @property
    def is_answered(self) -> bool:
        return self.feedback is not None and self.feedback.outcome == Outcome.PASSED

    def asks_for_move(self, node: Node) -> bool:
        return not (self.is_answered or self.told)

    def helps(self, state: Snapshot) -> list[frames.Control]:
        return [button("Show me", ShowMe(), disabled=self.is_answered or self.told)]

    def bar(self, state: Snapshot) -> frames.Bar:
        question, said = self.question, self.feedback.message if self.feedback else ""
        if self.is_answered:
            return self.passed_bar("Right.", said, state.results)
        choices = [self._button(choice) for choice in question.choices]
        if self.told:
            answer = f"“{question.answer}”" if choices else "ringed on the table"
            how = "Choose it" if choices else "Pick it"
            return bar(f"The answer is {answer}.", f"{how} to go on.", *choices)
        if self.feedback:
            return bar("Not that one.", said or "Try again.", *choices, tone="bad")
        asking = bar("Choose one." if choices else "Pick a card on the table.", "", *choices)
        if offer := self.resume_bar(state.results):
            return {**offer, "controls": choices + offer["controls"]}
        return asking

    def _button(self, choice: str) -> frames.Control:
        control = button(choice, Choose(choice), disabled=choice in self.ruled_out)
        return {**control, "looks": ["choice"]}

    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        frame = super().adjust(frame, state)
        spots = self._right_spots() if self.told else []
        spots += [self.given] if isinstance(self.given, tuple) else []
        marks = frame["marks"]
        marks = {**marks, "ringed": [*marks.get("ringed", ()), *spots]}
        return {**frame, "marks": marks, "canHint": not (self.is_answered or self.told)}

    def point(self, session: Session, spot: Spot | None) -> None:
        if self.question.choices or spot is None:
            super().point(session, spot)
        else:
            self.answer(session, spot)

    def answer(self, session: Session, given: str | Spot) -> None:
        if self.is_answered or given == self.given:  # as by a double click
            return
        feedback = self.question.judge(given)
        right = feedback.outcome == Outcome.PASSED
        words = given if isinstance(given, str) else spot_words(self.item.position.piles, given)
        result = StepResult("passed", 1) if right else StepResult("started", 1, wrong=(words,))
        session.step_log.note(result)
        ruled_out = self.ruled_out | {words}
        session.set_mode(replace(self, given=given, feedback=feedback, ruled_out=ruled_out))

    def hint(self, session: Session) -> None:
        question = self.question
        if self.is_answered or self.told:
            return
        wrong = [c for c in question.choices if c != question.answer and c not in self.ruled_out]
        if wrong:
            ruled_out = self.ruled_out | {wrong[-1]}
            session.set_mode(replace(self, ruled_out=ruled_out, offers_to_resume=False))
            session.say(bar(f"It is not “{wrong[-1]}”.", question.replies.get(wrong[-1], "")))
        elif question.choices:
            session.say(bar(f"Only “{question.answer}” is left.", "Choose it to go on."))
        else:
            session.say(bar(f"Look at {pile_words(self._right_spots()[0][0])}."))
        if wrong or not question.choices:
            session.step_log.note(StepResult(hints=1))

    def show_solution(self, session: Session) -> None:
        if not self.is_answered:
            session.step_log.note(StepResult(shown=True))
            session.set_mode(replace(self, told=True, given=None, offers_to_resume=False))

    def _right_spots(self) -> list[Spot]:
        places = [] if self.question.choices else self.question.answer.split()
        return [spot for place in places for spot in spots_of(self.item.position.piles, place)]


@dataclass(frozen=True)
class Choose(Request, kind="choose"):
    choice: str

    def apply(self, session: Session) -> None:
        mode = lesson_on(session)
        if isinstance(mode, QuestionMode) and self.choice in mode.question.choices:
            mode.answer(session, self.choice)


@dataclass(frozen=True)
class Point(Request, kind="point"):
    """With an `index` of -1, it is the pile's top card."""

    pile: str
    index: int

    def apply(self, session: Session) -> None:
        if isinstance(mode := lesson_on(session), _StillMode):
            cards = ({"s": ()} | face_up(mode.item.position.piles)).get(self.pile)
            if cards is None or self.index not in range(-1, len(cards)):
                raise RequestError("The page pointed at a card that is not there")
            mode.point(session, (self.pile, len(cards) - 1 if self.index < 0 else self.index))
