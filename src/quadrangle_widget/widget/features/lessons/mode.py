"""A lesson under way: what every kind of step shows, and the way from one step to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

from ....engine.errors import counted
from ....engine.rules import origin_of
from ....formats.marks import Marks, face_up
from ....game import Game
from ....teaching.dimming import dimmed_spots
from ....teaching.item import LessonItem
from ....teaching.lesson import Lesson, lessons
from ....teaching.puzzles import are_puzzles
from ....teaching.results import Results, StepResult, count_passed, keys_of, next_to_do, results_of
from ...protocol import frames
from ...protocol.controls import bar, button, spare
from ...protocol.requests import Request, RequestError
from ...session import Session
from ...state import Mode, Snapshot
from ...view.card_ids import CardIds
from ..chooser import take_up
from ..games import NewDeal
from ..panels import OpenPanel

_MODES: dict[str, type[LessonMode]] = {}
SHOW_RESULTS = OpenPanel("results")


def lesson_mode(lesson: Lesson, index: int = 0) -> LessonMode:
    return _MODES[lesson.steps[index].kind](lesson, index)


def resumed(session: Session, lesson: Lesson) -> LessonMode:
    """At the first step that is still to do."""
    session.step_log.reread()
    return lesson_mode(lesson, next_to_do(lesson, session.step_log.results) or 0)


@dataclass(frozen=True)
class LessonMode(Mode):
    """Subclass it for a kind of step. With `offers_to_resume`, it was not chosen by the player."""

    lesson: Lesson
    index: int = 0
    offers_to_resume: bool = False
    # Whether to go on from it is to pass it, and not to skip it.
    passes_by_reading: ClassVar[bool] = False
    is_recorded = False
    has_shortcuts = False

    def __init_subclass__(cls, *, kind: str | None = None) -> None:
        if kind is not None:
            _MODES[kind] = cls

    @property
    def item(self) -> LessonItem:
        return self.lesson.steps[self.index]

    def new_game(self) -> Game:
        game = Game(self.item.position)
        game.tree.mark(game.tree.root, Marks(self.item.arrows, self.item.highlights))
        return game

    def begin(self, session: Session) -> None:
        # On a phone an open panel has the room of the lesson's text.
        if session.state.base.is_recorded:
            session.show_panel(None)
        session.begin(self.new_game(), self)

    def began(self, session: Session) -> None:
        session.step_log.begin(keys_of(self.lesson)[self.index])

    def helped(self, session: Session) -> None:
        session.step_log.note(StepResult(hints=1))

    def show_solution(self, session: Session) -> None:
        """What Show me does."""

    def helps(self, state: Snapshot) -> list[frames.Control]:
        """The brief's buttons for this kind of step."""
        return []

    def following(self) -> LessonMode | None:
        """The next step, or the next lesson if this one is of the course."""
        if self.index + 1 < len(self.lesson.steps):
            return lesson_mode(self.lesson, self.index + 1)
        if self.lesson in (course := lessons())[:-1]:
            return lesson_mode(course[course.index(self.lesson) + 1])
        return None

    def _brief(self, state: Snapshot) -> frames.Bar:
        number, total = self.index + 1, len(self.lesson.steps)
        passed = results_of(self.lesson, state.results)[self.index].result == "passed"
        is_puzzle = are_puzzles(self.lesson)
        steps = button(
            f"{'✓ ' * passed}{number}/{total}",
            SHOW_RESULTS,
            name=f"Puzzle {number} of {total}{', solved' * passed}: all the puzzles"
            if is_puzzle
            else f"Step {number} of {total}{', passed' * passed}: steps and results",
        )
        return bar(
            f"Puzzle {number}" if is_puzzle else self.lesson.title,
            self.item.text,
            *self.helps(state),
            spare(button("‹", GoToStep(self.index - 1), name="Previous", disabled=not self.index)),
            steps,
            button("Next", NextStep()),
            button("Leave", LeaveLesson()),
        )

    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        marks, frame = frame["marks"], {**frame, "brief": self._brief(state)}
        dimmed = _dimmed_cards(self.item, state.cards)
        return {**frame, "marks": {**marks, "dimmed": dimmed}} if dimmed else frame

    def resume_bar(self, results: Results) -> frames.Bar | None:
        to_do, passed = next_to_do(self.lesson, results), count_passed(self.lesson, results)
        if not (self.offers_to_resume and to_do != self.index):
            return None
        said = f"You have passed {passed} of {counted(len(self.lesson.steps), 'step')}."
        said = said if passed else "You have begun this lesson."
        if to_do is None:
            return bar(said, "Your results are kept.", button("Results", SHOW_RESULTS), tone="good")
        go = button("Continue", GoToStep(to_do), primary=True)
        return bar(said, f"Continue at step {to_do + 1}, or go through them again.", go)

    def passed_bar(self, headline: str, text: str, results: Results) -> frames.Bar:
        go = button("Continue", NextStep(), primary=True)
        if self.index + 1 < len(self.lesson.steps):
            return bar(headline, text, go, tone="good")
        if left := _left_undone(self.lesson, results, but=self.index):
            said = f"{text} {_skipped_words(self.lesson, left)}".strip()
            return bar(headline, said, button("Go back", GoToStep(left[0])), go, tone="good")
        headline = f"{headline.rstrip('.')}: the lesson is complete."
        if self.following():
            return bar(headline, text, go, tone="good")
        play = button("Play a game", NewDeal())
        return bar(headline, text, play, button("Results", SHOW_RESULTS, primary=True), tone="good")


def _dimmed_cards(item: LessonItem, cards: CardIds) -> list[int]:
    """Of the cards that do not matter, those that still lie where they lay."""
    began = face_up(item.position.piles)
    now = {name: tuple(card for _, card in pile) for name, pile in cards.layout.items()}
    spots = dimmed_spots(item)
    return [cards.layout[n][at][0] for n, at in spots if now[n][: at + 1] == began[n][: at + 1]]


def _left_undone(lesson: Lesson, results: Results, but: int | None = None) -> list[int]:
    steps = enumerate(results_of(lesson, results))
    return [index for index, step in steps if step.result != "passed" and index != but]


def _skipped_words(lesson: Lesson, left: list[int]) -> str:
    return f"You skipped {len(left)} of {counted(len(lesson.steps), 'step')}."


def lesson_on(session: Session) -> LessonMode | None:
    mode = session.state.base
    return mode if isinstance(mode, LessonMode) else None


@dataclass(frozen=True)
class NextStep(Request, kind="next"):
    def apply(self, session: Session) -> None:
        if (mode := lesson_on(session)) is None:
            return
        session.step_log.note(StepResult("passed" if mode.passes_by_reading else "skipped"))
        lesson, following = mode.lesson, mode.following()
        left = _left_undone(lesson, session.step_log.results)
        if following:
            following.begin(session)
        else:
            SHOW_RESULTS.apply(session)
        if following is None or (left and following.lesson is not lesson):
            said = _skipped_words(lesson, left) if left else "The lesson is complete."
            session.say(bar(f"{lesson.title}:", said, tone="plain" if left else "good"))


@dataclass(frozen=True)
class LeaveLesson(Request, kind="leave"):
    """For the game that was on the table before, or else for one of the same kind."""

    def apply(self, session: Session) -> None:
        if lesson_on(session):
            session.show_panel(None)
            if (left := session.state.previous) and left.modes[0].is_recorded:
                session.begin(left.game, *left.modes)
            else:
                take_up(session, origin_of(session.game.rules))


@dataclass(frozen=True)
class GoToStep(Request, kind="go-to-step"):
    index: int

    def apply(self, session: Session) -> None:
        if mode := lesson_on(session):
            if self.index not in range(len(mode.lesson.steps)):
                raise RequestError("The lesson has no such step")
            lesson_mode(mode.lesson, self.index).begin(session)


@dataclass(frozen=True)
class ShowMe(Request, kind="show-me"):
    def apply(self, session: Session) -> None:
        if mode := lesson_on(session):
            mode.show_solution(session)
