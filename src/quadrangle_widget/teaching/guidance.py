"""The way to a step's goal from wherever the player has got to. It may rely on hidden cards."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..engine.errors import IllegalMoveError
from ..engine.moves import Move
from ..engine.piles import hidden, hidden_count, with_hidden
from ..position import Position, position_of
from ..search.solving.goal_search import GoalSearch, up_to_goal
from ..search.solving.goals import Goal, is_choice, read_goal
from ..search.solving.solver import Solver
from .feedback import Outcome
from .step import Step

# For each search in turn, so that a hint comes within about a second whatever happens.
_NODES = 8_000
_SOLVER_SECONDS = 0.5


def way_to_goal(step: Step, positions: Sequence[Position], moves: Sequence[Move]) -> list[Move]:
    """Moves after which the step is passed, given the line so far. Empty if none is found."""
    for way in _ways(step, positions[-1], (step.within or math.inf) - len(moves)):
        if way:
            ahead = list(accumulate(way, Position.after, initial=positions[-1]))
            if step.judge([*positions, *ahead[1:]], [*moves, *way]).outcome == Outcome.PASSED:
                return list(way)
    return []


def needs_hidden_cards(step: Step, position: Position, way: Sequence[Move]) -> bool:
    """Whether the way would fail with other cards face down. Each is tried in every place."""
    piles, goal = position.piles, read_goal(step.goal, step.position)
    if is_choice(step.goal) or hidden_count(position.after(way).piles) == hidden_count(piles):
        return False
    cards = hidden(piles)
    for turn in range(len(cards)):
        other = position_of(position.rules, with_hidden(piles, cards[turn:] + cards[:turn]))
        try:
            if not goal.holds(other.after(way)):
                return True
        except IllegalMoveError:
            return True
    return False


def _ways(step: Step, here: Position, left: float) -> Iterator[Sequence[Move] | None]:
    yield step.rest_of_solution(here)
    goal = read_goal(step.goal, step.position)
    wrong = {step.position.after(line) for line in step.mistakes} - {here}
    yield GoalSearch(here, goal, within=left).search(_NODES).line
    yield GoalSearch(here, goal, within=left, avoid=wrong).search(_NODES).line if wrong else None
    # A long solution is easier to get back to than its end is to find.
    on_solution = Goal(lambda position: not step.rest_of_solution(position), by_column=True)
    if back := GoalSearch(here, on_solution, within=left, avoid=wrong).search(_NODES).line:
        yield [*back, *step.rest_of_solution(here.after(back))]
    yield GoalSearch(here, goal, within=left, avoid=wrong, greedy=True).search(_NODES).line
    solver = Solver(here)
    solver.advance(_SOLVER_SECONDS)
    yield up_to_goal(here, goal, solver.solution().moves)
