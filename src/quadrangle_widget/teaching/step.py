"""One step of a lesson, and how a player's moves are judged."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from ..engine.errors import IllegalMoveError, NotationError, counted, quoted
from ..engine.moves import Move
from ..engine.resolve import split_line
from ..formats.marks import Arrows, Places
from ..game import Game
from ..position import Position, Status
from ..search.solving.goal_search import GoalSearch
from ..search.solving.goals import GoalGiven, read_goal
from .feedback import Feedback, Outcome
from .item import LessonItem, read_replies, read_text
from .refusal_replies import read_refusals, reply_to, try_of

MAX_LINE = 1_000
# Past this many positions a goal is taken to be still within reach.
_PROOF_LIMIT = 2_000


class Step(LessonItem):
    """A position, what to tell the player, a goal, and a solution, which is checked at once.

    goal: text such as "bank 10S" or "win", or any function of the position.
    within: the most moves allowed.
    success: what to say when the goal is reached.
    mistakes: wrong lines, each with what to say when the player gets to where it ends.
    refusals: illegal moves, or the codes of rules, each with what to say to such a try.
    arrows, highlights: drawn on the position, as by `SolitaireWidget.mark`.
    focus: the cards and piles that matter; the others are dimmed. By default those are the
        columns that were filled in. Give () to dim nothing.

    >>> position = qw.Position.build("corona", columns=["AS 5H", "KC 6H"])
    >>> step = qw.Step("Free the ace.", position, "bank AS", "5H-6H AS-f", within=2)
    >>> step.check("1-2").outcome, step.check("draw").outcome
    ('open', 'failed')
    """

    kind = "step"

    def __init__(
        self,
        text: str,
        position: Position | str,
        goal: GoalGiven,
        solution: str | Iterable[str],
        *,
        within: int | None = None,
        success: str = "",
        mistakes: Mapping[str, str] | None = None,
        refusals: Mapping[str, str] | None = None,
        arrows: Arrows = (),
        highlights: Places = (),
        focus: Places | None = None,
    ) -> None:
        super().__init__(text, position, arrows, highlights, focus)
        self.success = read_text("success", success)
        self.goal = goal
        if within is not None and (type(within) is not int or not 1 <= within <= MAX_LINE):
            raise NotationError(f"within is a number from 1 to {MAX_LINE}, not {quoted(within)}")
        self.within = within
        self.refusals = read_refusals(refusals)
        wrong = read_replies("mistakes", mistakes, "wrong lines")
        self.mistakes = {" ".join(map(str, split_line(line))): said for line, said in wrong}
        # Where each mistake ends: after how many moves, and what to say.
        self._wrong: dict[Position, list[tuple[int, str]]] = {}
        for line, said in self.mistakes.items():
            end = self._played("mistake", line).node
            self._wrong.setdefault(end.position, []).append((end.number, said))
        game = self._played("solution", solution)
        self.solution = game.history
        self._moves_left = {at: len(self.solution) - n for n, at in enumerate(game.positions)}
        self._validate(game.positions)

    def check(self, moves: str | Iterable[str]) -> Feedback:
        """Judge a line from the step's position. An illegal move raises, unless it has a reply."""
        game, line = Game(self.position), split_line(moves)
        try:
            game.play(line)
        except IllegalMoveError as error:
            while not game.position.why_not(line[0]):
                game.play([line.pop(0)])
            if said := reply_to(self.refusals, try_of(game.position, line[0], error.code)):
                return Feedback(Outcome.OPEN, said)
            raise
        return self.judge(game.positions, game.history)

    def judge(self, positions: Sequence[Position], moves: Sequence[Move]) -> Feedback:
        """Internal: `check` for a line that has been played."""
        goal = read_goal(self.goal, self.position)
        for number, position in enumerate(positions[: (self.within or len(moves)) + 1]):
            # A shorter way to where a mistake ends is not that mistake.
            if made := [wrong for wrong in self._wrong.get(position, ()) if wrong[0] <= number]:
                return Feedback(Outcome.FAILED, max(made, key=lambda wrong: wrong[0])[1])
            if goal.holds(position):
                return Feedback(Outcome.PASSED, self.success or "That is the goal reached.")
        left = MAX_LINE if self.within is None else self.within - len(moves)
        here = positions[-1]
        if not moves or 0 < len(self.rest_of_solution(here)) <= left:
            return Feedback(Outcome.OPEN, "")
        did = positions[-2].explain(moves[-1])
        if not _out_of_reach(self, here, left):
            stuck = here.status == Status.STUCK
            return Feedback(Outcome.OPEN, f"{did} The game is stuck." if stuck else did)
        limit = "" if self.within is None else f" in the {counted(self.within, 'move')} allowed"
        return Feedback(Outcome.FAILED, f"{did} Now the goal cannot be reached{limit}.")

    def rest_of_solution(self, position: Position) -> tuple[Move, ...]:
        """Internal: nothing, unless the solution passes through that position."""
        return self.solution[len(self.solution) - self._moves_left.get(position, 0) :]

    def asked(self) -> tuple[object, ...]:
        return self.goal if isinstance(self.goal, str) else self.solution, self.within

    def _said(self) -> tuple[object, ...]:
        return self.goal, self.solution, self.mistakes, self.refusals

    def _played(self, what: str, line: str | Iterable[str]) -> Game:
        game = Game(self.position)
        moves = split_line(line)
        if not 1 <= len(moves) <= MAX_LINE:
            raise NotationError(f"A {what} has from 1 to {MAX_LINE:,} moves")
        try:
            game.play(moves)
        except (IllegalMoveError, NotationError) as error:
            other = ". A reply to an illegal try goes in refusals" if what == "mistake" else ""
            raise NotationError(f"The {what} cannot be played: {error}{other}") from None
        return game

    def _validate(self, positions: Sequence[Position]) -> None:
        goal = read_goal(self.goal, self.position)
        if goal.holds(self.position):
            raise NotationError("The goal is reached before any move is made")
        if not goal.holds(positions[-1]):
            raise NotationError("The solution does not reach the goal")
        if self.within is not None and len(self.solution) > self.within:
            raise NotationError(f"The solution is longer than within allows ({self.within})")
        for number, position in enumerate(positions):
            if any(length <= number for length, _ in self._wrong.get(position, ())):
                raise NotationError("A mistake ends on a position that the solution passes through")


# The board judges its line again for every frame.
@lru_cache(maxsize=64)
def _out_of_reach(step: Step, here: Position, moves: int) -> bool:
    goal = read_goal(step.goal, step.position)
    return moves < 0 or GoalSearch(here, goal, within=moves).search(_PROOF_LIMIT).proved_none
