"""A lesson under way on the board, and the list of the course."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import counted, quoted
from ...game import Game
from ...game.events import Actor, Kind
from ...search.analysis.verdict_cache import Line
from ...teaching.lesson import Lesson, lessons
from ...teaching.step import Outcome, Step
from ..protocol import frames
from ..protocol.controls import bar, button, controls, note, panel
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Mode, Panel, Snapshot, State
from ..view.commentary import last_move
from .games import NewDeal
from .replay import show_line


@dataclass(frozen=True)
class LessonMode(Mode):
    lesson: Lesson
    index: int = 0

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def is_recorded(self) -> bool:
        return False

    @property
    def has_shortcuts(self) -> bool:
        return False

    def following(self) -> LessonMode | None:
        """The next step, or the next lesson if this one is of the course."""
        if self.index + 1 < len(self.lesson.steps):
            return LessonMode(self.lesson, self.index + 1)
        if self.lesson in (course := lessons())[:-1]:
            return LessonMode(course[course.index(self.lesson) + 1])
        return None

    def begin(self, session: Session) -> None:
        session.begin(Game(self.step.position), self)

    def brief(self, state: State) -> frames.Bar:
        steps = len(self.lesson.steps)
        return bar(
            self.lesson.title,
            self.step.text,
            *([note(f"Step {self.index + 1} of {steps}")] if steps > 1 else []),
            button("Retry", Retry(), disabled=not state.node.parent),
            button("Show me", ShowMe()),
            button("Next", NextStep(), disabled=not self.following()),
        )

    def bar(self, state: State) -> frames.Bar:
        node, within = state.node, self.step.within
        try:
            feedback = self.step.judge(*Line.to(node))
        except Exception as error:  # a goal can be any function
            return bar("The lesson's goal failed.", f"{type(error).__name__}: {error}", tone="bad")
        if feedback.outcome == Outcome.PASSED:
            if self.following():
                done, go = "Well done.", button("Continue", NextStep(), primary=True)
            else:
                done = "Well done: the lesson is complete."
                go = button("Play a game", NewDeal(), primary=True)
            return bar(done, feedback.message, go, tone="good")
        if feedback.outcome == Outcome.FAILED:
            again = button("Try again", Retry(), primary=True)
            return bar("Not that way.", feedback.message, again, tone="bad")
        left = f"You have {counted(within - node.number, 'move')}." if within else ""
        if not node.parent:
            return bar("Your move.", left)
        said, result = last_move(node)
        return bar(said, f"{feedback.message or result} {left}".strip())


class LessonsPanel(Panel, key="lessons"):
    def view(self, state: Snapshot) -> frames.Panel:
        listed = (
            button(f"{number + 1}. {lesson.title}", BeginLesson(number))
            for number, lesson in enumerate(lessons())
        )
        return panel("Lessons", controls(listed, "list"))


@dataclass(frozen=True)
class BeginLesson(Request, kind="lesson"):
    number: int

    def apply(self, session: Session) -> None:
        if self.number not in range(len(lessons())):
            raise RequestError(f"There is no lesson {quoted(self.number)}")
        LessonMode(lessons()[self.number]).begin(session)


@dataclass(frozen=True)
class NextStep(Request, kind="next"):
    def apply(self, session: Session) -> None:
        mode = session.state.mode.resting
        if isinstance(mode, LessonMode) and (following := mode.following()):
            following.begin(session)


@dataclass(frozen=True)
class Retry(Request, kind="retry"):
    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode.resting, LessonMode):
            session.set_mode(mode)
            session.tree.go_to(0, Actor.PLAYER, Kind.TAKE_BACK)


@dataclass(frozen=True)
class ShowMe(Request, kind="show-me"):
    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode.resting, LessonMode):
            Retry().apply(session)
            show_line(session, mode.step.solution, "Solution", Actor.ADVISER)
            session.state.mode.run(session, True)
