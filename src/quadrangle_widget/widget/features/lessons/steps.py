"""A step that is played: its judgement, and help that aims at its goal."""

from __future__ import annotations

from dataclasses import dataclass
from typing import cast

from ....engine.errors import counted
from ....engine.explain import consequence
from ....engine.moves import Move
from ....game import Node
from ....game.events import Actor, Change, Kind
from ....search.advice.hints import Hint
from ....search.analysis.verdict_cache import Line
from ....teaching.feedback import Feedback, Outcome
from ....teaching.guidance import needs_hidden_cards, way_to_goal
from ....teaching.refusal_replies import reply_to
from ....teaching.results import StepResult
from ....teaching.step import Step
from ...protocol import frames
from ...protocol.controls import bar, button
from ...protocol.requests import Request
from ...session import Session
from ...state import Snapshot, State
from ...view.commentary import last_move
from ..card_moves import illegal_try
from ..hints import Hints, PlayHint, ShowHint, offer_hints
from ..play import Dismiss, Undo
from ..replay import ReplayMode, show_line
from ..solver import Search
from .mode import LessonMode, NextStep, ShowMe, lesson_on

# Of a wrong line in the results, which are for reading.
_LONGEST_WRONG = 12


@dataclass(frozen=True)
class StepMode(LessonMode, kind="step"):
    @property
    def step(self) -> Step:
        return cast(Step, self.item)

    def judged(self, node: Node) -> Feedback | Exception:
        try:
            return self.step.judge(*Line.to(node))
        except Exception as error:  # a goal can be any function
            return error

    def outcome(self, node: Node) -> Outcome | None:
        return judged.outcome if isinstance(judged := self.judged(node), Feedback) else None

    def helps(self, state: Snapshot) -> list[frames.Control]:
        return [
            button("Retry", Retry(), disabled=not state.node.parent),
            button("Show me", ShowMe()),
        ]

    def bar(self, state: Snapshot) -> frames.Bar:
        node, within, feedback = state.node, self.step.within, self.judged(state.node)
        if isinstance(feedback, Exception):
            said = f"{type(feedback).__name__}: {feedback}"
            return bar("The lesson's goal failed.", said, tone="bad")
        if feedback.outcome == Outcome.PASSED and node.shown:
            again = button("Try it myself", Retry(), primary=True)
            return bar(
                "That reaches the goal.", self.step.success, button("Skip", NextStep()), again
            )
        if feedback.outcome == Outcome.PASSED:
            return self.passed_bar("Well done.", feedback.message, state.results)
        if feedback.outcome == Outcome.FAILED:
            again = button("Try again", Retry(), primary=True)
            return bar("Not that way.", feedback.message, again, tone="bad")
        left = f"You have {counted(within - node.number, 'move')}." if within else ""
        if not node.parent:
            return (not node.branches and self.resume_bar(state.results)) or bar("Your move.", left)
        said, result = last_move(node)
        return bar(said, f"{feedback.message or result} {left}".strip())

    def adjust(self, frame: frames.Frame, state: Snapshot) -> frames.Frame:
        # A goal may still be in reach in a game that is stuck.
        return {**super().adjust(frame, state), "canHint": True}

    def changed(self, session: Session, before: Node, change: Change) -> None:
        log, node = session.step_log, change.node
        if change.kind is not Kind.PLAY or change.is_study:
            return
        outcome, was_open = self.outcome(node), self.outcome(before) == Outcome.OPEN
        moves = Line.to(node).moves
        failed = was_open and outcome == Outcome.FAILED
        wrong = " ".join(moves[:_LONGEST_WRONG]) + (" …" if moves[_LONGEST_WRONG:] else "")
        log.note(
            StepResult(
                "passed" if outcome == Outcome.PASSED else "started",
                tries=int(was_open and before.key != log.tried_to),
                wrong=(wrong,) if failed else (),
            )
        )
        log.tried_to = node.key

    def helped(self, session: Session) -> None:
        shown = isinstance(session.state.mode, ReplayMode)
        session.step_log.note(StepResult(hints=int(not shown), shown=shown))

    def refused(self, session: Session, request: Request, code: str) -> frames.Bar | None:
        session.step_log.note(StepResult(refused=1))
        said = reply_to(self.step.refusals, illegal_try(session.state, request, code))
        return bar("Not allowed.", said, tone="bad") if said else None

    def answers(self, session: Session, request: Request) -> bool:
        if isinstance(request, ShowHint):
            self._hint(session)
        elif request == Search("solution"):
            session.close_unless_tab()
            self._show(session, self._way(session.tree.node))
        else:
            return False
        return True

    def show_solution(self, session: Session) -> None:
        self._show(session, [])
        session.state.mode.run(session, True)

    def _way(self, node: Node) -> list[Move]:
        return way_to_goal(self.step, *Line.to(node)) if self.outcome(node) == Outcome.OPEN else []

    def _show(self, session: Session, way: list[Move]) -> None:
        """With no way on from here, the step's own solution."""
        if not way:
            Retry().apply(session)
        way = way or list(self.step.solution)
        peeks = (
            " (sees hidden cards)"
            if needs_hidden_cards(self.step, session.game.position, way)
            else ""
        )
        show_line(session, way, f"Solution{peeks}", Actor.ADVISER)

    def _hint(self, session: Session) -> None:
        node, position = session.tree.node, session.game.position
        if isinstance(session.state.guide, GoalHint) or self.outcome(node) == Outcome.PASSED:
            return
        if way := self._way(node):
            then = f"{counted(len(way) - 1, 'more move')} will reach" if way[1:] else "That reaches"
            peeks = (
                " This hint has seen the hidden cards."
                if needs_hidden_cards(self.step, position, way)
                else ""
            )
            does = consequence(position.referee, position.piles, way[0])
            reason = f"{does} {then} the goal.{peeks}".lstrip()
            offer_hints(session, GoalHint(node, (Hint(way[0], reason, plan=(way[0],)),)))
            session.step_log.note(StepResult(hints=1))
        else:
            back = [button("Undo", Undo(), name="Take back the last move")]
            session.say(bar("No way to the goal was found from here.", "Go back.", *back))


@dataclass(frozen=True)
class GoalHint(Hints):
    def bar(self, state: State) -> frames.Bar:
        play = button("Play it", PlayHint(str(self.move(self.node))), primary=True)
        return {**bar(*self.words, play), "dismiss": Dismiss(advice=True).to_wire()}


@dataclass(frozen=True)
class Retry(Request, kind="retry"):
    def apply(self, session: Session) -> None:
        if lesson_on(session):
            session.come_back()
            session.tree.go_to(0, Actor.PLAYER, Kind.TAKE_BACK)
