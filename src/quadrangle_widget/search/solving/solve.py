"""`solve`: a win, or the way to another goal. It peeks."""

from __future__ import annotations

import math
import time
from dataclasses import replace

from ...engine.errors import quoted
from ...engine.moves import Move
from ...position import Position, guesses_in
from .goal_search import GoalSearch, up_to_goal
from .goals import Goal, GoalGiven, read_goal
from .solver import (
    DEFAULT_MEMORY_MB,
    DEFAULT_SECONDS,
    Solution,
    Solver,
    Verdict,
    check_memory,
    read_limits,
)

# The searches for a goal take turns of this many positions. Turns are counted and not timed, so
# that `max_nodes` gives the same result everywhere.
_TURN = 1_000
# Most goals are near, and need no other search than the first.
_HEAD_START = 5_000
# The three searches share the memory. The solver's network alone takes some.
_LEAST_SOLVERS_MB = 4


def solve(
    position: Position,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    memory_mb: float = DEFAULT_MEMORY_MB,
    goal: GoalGiven = "win",
    shortest: bool = False,
) -> Solution:
    """Say whether a position can be won. This peeks: it sees every hidden card.

    `goal` is any that a `Step` takes, and "winnable" then means that it can be reached. With
    `shortest`, the search goes on until it has proved that no way has fewer moves. If a limit
    comes first, it gives the best way found, and `Solution.shortest` is False.

    The search stops after `timeout` seconds or about `max_nodes` positions; with neither, after
    10 seconds. `max_nodes` alone gives the same result on every machine.

    >>> game = qw.Game("quadrangle", seed=8)
    >>> qw.solve(game.position, goal="bank 7S", shortest=True).moves
    (Move('6-f'),)
    >>> game.play(qw.solve(game.position).moves)
    >>> game.position.status
    'won'
    """
    if not isinstance(position, Position):
        raise TypeError(
            "solve needs a Position, hidden cards and all, such as game.position or "
            f"view.sample(rng); it was given {quoted(position)}"
        )
    seconds, nodes = read_limits(timeout, max_nodes, DEFAULT_SECONDS)
    wanted, to_win = read_goal(goal, position), goal == "win"
    check_memory(memory_mb)
    if to_win and not shortest:
        solver = Solver(position, memory_mb)
        solver.advance(seconds, nodes)
        return solver.solution()
    found = _Turns(position, wanted, memory_mb, to_win=to_win).run(
        seconds, nodes, shortest=shortest
    )
    return replace(found, filled=guesses_in(position))


class _Turns:
    """A* finds what is near, and gives the proofs.

    A greedy search, or the way to a win, may come to a far goal. A* then looks for a shorter way.
    """

    def __init__(self, start: Position, goal: Goal, memory_mb: float, *, to_win: bool) -> None:
        self._goal, self._to_win = goal, to_win
        solvers = max(memory_mb / 4, _LEAST_SOLVERS_MB)
        third = (memory_mb - solvers) / 3 if memory_mb < math.inf else math.inf
        self._solver = Solver(start, solvers)
        self._exact = GoalSearch(start, goal, memory_mb=2 * third)
        self._greedy = GoalSearch(start, goal, greedy=True, memory_mb=third)
        self._found: list[Move] | None = None
        self._seconds = 0.0

    @property
    def _nodes(self) -> int:
        return self._exact.nodes + self._greedy.nodes + self._solver.nodes

    def run(self, seconds: float, nodes: float, *, shortest: bool) -> Solution:
        exact, before = self._exact, -1
        while self._nodes > before and self._nodes < nodes and self._spent() < seconds:
            before = self._nodes
            self._turn(exact, nodes)
            if exact.line is not None or self._proved_none():
                break
            if self._found is None and (exact.nodes >= _HEAD_START or not exact.can_go_on):
                self._look_far(seconds, nodes)
            if self._found is not None:
                exact.within = len(self._found) - 1
                if not shortest:
                    break
        line = self._found if exact.line is None else exact.line
        if line is None:
            verdict = Verdict.UNWINNABLE if self._proved_none() else Verdict.UNKNOWN
            return Solution(verdict, (), self._nodes, self._spent())
        proved = shortest and (exact.line is not None or exact.proved_none)
        return Solution(Verdict.WINNABLE, tuple(line), self._nodes, self._spent(), proved)

    def _look_far(self, seconds: float, nodes: float) -> None:
        solver = self._solver
        if not self._to_win:
            self._found = self._turn(self._greedy, nodes).line
        if self._found is None and solver.verdict == Verdict.UNKNOWN:
            # It is much the faster, and a win takes many positions.
            more = min(10 * _TURN, nodes - self._nodes)
            solver.advance(seconds - self._spent(), solver.nodes + more)
            self._found = up_to_goal(solver.position, self._goal, solver.solution().moves)

    def _proved_none(self) -> bool:
        lost = self._to_win and self._solver.verdict == Verdict.UNWINNABLE
        return lost or self._exact.proved_none or self._greedy.proved_none

    def _spent(self) -> float:
        return self._seconds + self._solver.seconds

    def _turn(self, search: GoalSearch, nodes: float) -> GoalSearch:
        began = time.perf_counter()
        search.search(search.nodes + min(_TURN, nodes - self._nodes))
        self._seconds += time.perf_counter() - began
        return search
