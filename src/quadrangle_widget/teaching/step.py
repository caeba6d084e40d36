"""One step of a lesson, and how a player's moves are judged."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..engine.errors import IllegalMoveError, NotationError, counted, quoted
from ..engine.moves import Move
from ..engine.resolve import split_line
from ..game import Game
from ..position import Position, Status, Word
from .goals import Goal, read_goal

MAX_TEXT = 2_000
MAX_LINE = 1_000
MAX_MISTAKES = 50
# Past this many positions a goal is taken to be still within reach.
_PROOF_LIMIT = 600


class Outcome(Word):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"


@dataclass(frozen=True)
class Feedback:
    """A step's `outcome` so far ("open", "passed" or "failed"), and a `message` for the player.

    >>> step = qw.lessons()[0].steps[0]
    >>> step.check(step.solution).outcome
    'passed'
    """

    outcome: Outcome
    message: str


class Step:
    """A position, what to tell the player, a goal, and a solution, which is checked at once.

    goal: text such as "bank 10S" or "win", or any function of the position.
    within: the most moves allowed.
    success: what to say when the goal is reached.
    mistakes: wrong lines, each with what to say when the player gets to where it ends.

    >>> position = qw.Position.build("corona", columns=["AS 5H", "KC 6H"])
    >>> step = qw.Step("Free the ace.", position, "bank AS", "5H-6H AS-f", within=2)
    >>> step.check("1-2").outcome, step.check("draw").outcome
    ('open', 'failed')
    """

    def __init__(
        self,
        text: str,
        position: Position | str,
        goal: str | Callable[[Position], object],
        solution: str | Iterable[str],
        *,
        within: int | None = None,
        success: str = "",
        mistakes: Mapping[str, str] | None = None,
    ) -> None:
        self.text = read_text("text", text)
        self.success = read_text("success", success)
        self.position = position if isinstance(position, Position) else Position.parse(position)
        if not (isinstance(goal, str) or callable(goal)):
            raise NotationError(f"goal is text or a function of the position, not {quoted(goal)}")
        self.goal = goal
        if within is not None and (type(within) is not int or not 1 <= within <= MAX_LINE):
            raise NotationError(f"within is a number from 1 to {MAX_LINE}, not {quoted(within)}")
        self.within = within
        self.mistakes = _read_mistakes({} if mistakes is None else mistakes)
        self._wrong = {
            self._played("mistake", line).position: said for line, said in self.mistakes.items()
        }
        game = self._played("solution", solution)
        self.solution: tuple[Move, ...] = game.history
        self._right = {at: len(self.solution) - n for n, at in enumerate(game.positions)}
        self._validate(game.positions)

    def check(self, moves: str | Iterable[str]) -> Feedback:
        """Judge a line played from the step's position. An illegal move raises."""
        game = Game(self.position)
        game.play(moves)
        return self.judge(game.positions, game.history)

    def _goal(self) -> Goal:
        return read_goal(self.goal, self.position) if isinstance(self.goal, str) else self.goal

    def _played(self, what: str, line: str | Iterable[str]) -> Game:
        game = Game(self.position)
        moves = split_line(line)
        if not 1 <= len(moves) <= MAX_LINE:
            raise NotationError(f"A {what} has from 1 to {MAX_LINE:,} moves")
        try:
            game.play(moves)
        except (IllegalMoveError, NotationError) as error:
            raise NotationError(f"The {what} cannot be played: {error}") from None
        return game

    def _validate(self, positions: Sequence[Position]) -> None:
        goal = self._goal()
        if goal(self.position):
            raise NotationError("The goal is reached before any move is made")
        if not goal(positions[-1]):
            raise NotationError("The solution does not reach the goal")
        if self.within is not None and len(self.solution) > self.within:
            raise NotationError(f"The solution is longer than within allows ({self.within})")
        if any(position in self._right for position in self._wrong):
            raise NotationError("A mistake ends on a position that the solution passes through")

    def judge(self, positions: Sequence[Position], moves: Sequence[Move]) -> Feedback:
        """Internal: `check` for a line that has been played."""
        goal = self._goal()
        for position in positions[: None if self.within is None else self.within + 1]:
            if position in self._wrong:
                return Feedback(Outcome.FAILED, self._wrong[position])
            if goal(position):
                return Feedback(Outcome.PASSED, self.success or "That is the goal reached.")
        left = MAX_LINE if self.within is None else self.within - len(moves)
        here = positions[-1]
        if not moves or self._right.get(here, left + 1) <= left:
            return Feedback(Outcome.OPEN, "")
        did = positions[-2].explain(moves[-1])
        if not _out_of_reach(goal, here, left):
            stuck = here.status == Status.STUCK
            return Feedback(Outcome.OPEN, f"{did} The game is stuck." if stuck else did)
        limit = "" if self.within is None else f" in the {counted(self.within, 'move')} allowed"
        return Feedback(Outcome.FAILED, f"{did} Now the goal cannot be reached{limit}.")

    def _fields(self) -> tuple[object, ...]:
        said = (self.text, self.success, self.mistakes)
        return (self.position, self.goal, self.solution, self.within, *said)

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Step) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.position, self.solution))

    def __repr__(self) -> str:
        return f"<Step {quoted(self.text)}>"


def read_text(name: str, text: object) -> str:
    if not isinstance(text, str):
        raise NotationError(f"{name} is text, not {quoted(text)}")
    if len(text) > MAX_TEXT:
        raise NotationError(f"{name} is too long: the limit is {MAX_TEXT:,} characters")
    # Indentation belongs to the file or the cell, not to what is said.
    return "\n".join(line.strip() for line in text.strip().split("\n"))


def _read_mistakes(mistakes: object) -> dict[str, str]:
    if not isinstance(mistakes, Mapping) or len(mistakes) > MAX_MISTAKES:
        raise NotationError(f"mistakes maps up to {MAX_MISTAKES} wrong lines to what to say")
    return {
        " ".join(map(str, split_line(line))): read_text("What a mistake says", said)
        for line, said in mistakes.items()
    }


def _out_of_reach(goal: Goal, start: Position, moves: int) -> bool:
    """True only when every line of that many moves has been tried."""
    seen, level = {start}, [start]
    for _ in range(moves):
        following = []
        for position in level:
            for after in map(position.after, position.legal_moves):
                if after not in seen:
                    if goal(after) or len(seen) > _PROOF_LIMIT:
                        return False
                    seen.add(after)
                    following.append(after)
        level = following
    return True
