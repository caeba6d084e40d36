"""Verdicts along a game's history, found a slice at a time and remembered. This peeks."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.moves import Move
from ...engine.piles import is_won
from ...game import Game, Node
from ...position import Position
from ..solving.simplify import simplify
from ..solving.solver import DEFAULT_MEMORY_MB, Solver, Verdict


class Line(NamedTuple):
    """The positions of a game so far, and the moves between them."""

    positions: Sequence[Position]
    moves: Sequence[Move]

    @classmethod
    def of(cls, game: Game) -> Line:
        return cls.to(game.node)

    @classmethod
    def to(cls, last: Node) -> Line:
        nodes = [last]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        nodes.reverse()
        return cls([node.position for node in nodes], [node.move for node in nodes if node.move])


class Bounds(NamedTuple):
    """Counts of moves played: the last known to be winnable, and the first proved lost."""

    winnable: int | None
    lost: int | None


class VerdictCache:
    """Each position gets at most `seconds` and `nodes` of search before it is left unknown."""

    def __init__(
        self, seconds: float, nodes: float = math.inf, memory_mb: float = DEFAULT_MEMORY_MB
    ) -> None:
        self._seconds, self._nodes, self._memory_mb = seconds, nodes, memory_mb
        # For each position known to be winnable, the next move of a win.
        self._onward: dict[Position, Move] = {}
        self._lost: set[Position] = set()
        self._given_up: set[Position] = set()
        self._solver: Solver | None = None

    def verdict(self, position: Position) -> Verdict:
        if position in self._onward or is_won(position.piles):
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if position in self._lost else Verdict.UNKNOWN

    def is_open(self, position: Position) -> bool:
        """Whether more searching is due."""
        return self.verdict(position) == Verdict.UNKNOWN and position not in self._given_up

    def bounds(self, played: Line) -> Bounds:
        """All before a winnable position is winnable, and all after a lost one is lost."""
        positions = played.positions
        winnable = lost = None
        for index in range(len(positions) - 1, -1, -1):
            verdict = self.verdict(positions[index])
            if winnable is not None:
                self._onward.setdefault(positions[index], played.moves[index])
            elif verdict == Verdict.WINNABLE:
                winnable = index
            elif verdict == Verdict.UNWINNABLE:
                lost = index
        if lost is not None:
            self._lost.update(positions[lost:])
        return Bounds(winnable, lost)

    def question(self, played: Line, *, thorough: bool) -> Position | None:
        """The position to search next: now, then the start, then if `thorough` by bisection."""
        positions = played.positions
        winnable, lost = self.bounds(played)
        if self.is_open(positions[-1]):
            return positions[-1]
        if (thorough or lost is not None) and self.is_open(positions[0]):
            return positions[0]
        if not thorough:
            return None
        low, high = -1 if winnable is None else winnable, len(positions) if lost is None else lost
        unknown = [index for index in range(low + 1, high) if not self.is_open(positions[index])]
        # Between two unknown positions another is not likely to be easier.
        for left, right in ((max(unknown, default=low), high), (low, min(unknown, default=high))):
            if right - left > 1:
                return positions[(left + right) // 2]
        return None

    def study(self, position: Position, seconds: float | None = None) -> None:
        """Search for a slice of `seconds`, or with None, for as long as a position may have."""
        if self._solver is None or self._solver.position != position:
            self._solver = None  # so that two searches never hold memory at once
            self._solver = Solver(position, self._memory_mb)
        solver = self._solver
        solver.advance(self._seconds - solver.seconds if seconds is None else seconds, self._nodes)
        if solver.verdict == Verdict.WINNABLE:
            self.learn(position, solver.line)
        elif solver.verdict == Verdict.UNWINNABLE:
            self._lost.add(position)
        elif seconds is None or solver.seconds >= self._seconds:
            self._given_up.add(position)
        else:
            return
        self.rest()

    def rest(self) -> None:
        """Free the memory of the search under way."""
        self._solver = None

    def line(self, position: Position) -> tuple[Move, ...]:
        """A win from a position known to be winnable."""
        moves, here = [], position
        while move := self._onward.get(here):
            moves.append(move)
            here = here.after(move)
        return simplify(position.referee, position.piles, moves)

    def learn(self, position: Position, line: Sequence[Move]) -> None:
        steps = []
        for move in line:
            steps.append((position, move))
            position = position.after(move)
        # From the end, and never overwriting, so that following the moves cannot go in a circle.
        for before, move in reversed(steps):
            self._onward.setdefault(before, move)
