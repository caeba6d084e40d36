"""The search for a way to any goal, through the referee. It sees the hidden cards."""

from __future__ import annotations

import heapq
import math
from collections.abc import Container, Hashable, Sequence

from ...engine.lines import Steps, distinct_moves, line_of, table_key
from ...engine.moves import Move
from ...engine.piles import Piles
from ...position import Position
from ..evaluation.heuristic import heuristic
from .goals import FURTHEST, Goal

# An upper estimate of the tuples that hold a table, its key and its line.
_STATE_BYTES = 1_800
# For the greedy order, in the heuristic's units: a move nearer the goal, and a card turned.
# The second offsets what a card in the waste costs, or the search would never draw.
_NEARER, _TURNED = 30, 20


class GoalSearch:
    """A*, so the first way that it finds is a shortest; or with `greedy`, the likeliest first.

    Running out of tables proves that there is no way of at most `within` moves. It is resumable.
    """

    def __init__(
        self,
        start: Position,
        goal: Goal,
        *,
        within: float = FURTHEST,
        avoid: Container[Position] = (),
        greedy: bool = False,
        memory_mb: float = 256,
    ) -> None:
        self._referee, self._goal, self._avoid, self._greedy = start.referee, goal, avoid, greedy
        self._most_tables = memory_mb * 1e6 / _STATE_BYTES
        self._fewest_moves = {self._key(start.piles): 0}
        self._waiting: list[tuple[int, int, int, Piles, Steps]] = [(0, 0, 0, start.piles, None)]
        self.within = within
        self.nodes = 0
        self.line: list[Move] | None = [] if goal.holds(start) else None

    @property
    def proved_none(self) -> bool:
        return self.line is None and not self._waiting

    @property
    def can_go_on(self) -> bool:
        has_room = len(self._fewest_moves) < self._most_tables
        return self.line is None and bool(self._waiting) and has_room

    def search(self, budget: float) -> GoalSearch:
        """Go on until `nodes` reaches `budget`."""
        while self.nodes < budget and self.can_go_on:
            _, back, _, piles, steps = heapq.heappop(self._waiting)
            if -back < self.within and self._fewest_moves[self._key(piles)] == -back:
                self._expand(piles, steps, 1 - back)
        return self

    def _key(self, piles: Piles) -> Hashable:
        return piles if self._goal.by_column else table_key(piles)

    def _expand(self, here: Piles, steps: Steps, moves: int) -> None:
        referee, goal, known = self._referee, self._goal, self._fewest_moves
        for move in referee.legal_moves(here) if goal.by_column else distinct_moves(referee, here):
            self.nodes += 1
            piles = referee.apply(here, move)
            if known.get(key := self._key(piles), math.inf) <= moves:
                continue
            position = Position.unchecked(referee, piles)
            distance = goal.distance(position)
            if moves + distance > self.within or position in self._avoid:
                continue
            if not distance:
                self.line = line_of((move, steps))
                return
            known[key], cost = moves, moves + distance
            if self._greedy:
                cost += _NEARER * distance + _TURNED * len(piles.stock) - heuristic(referee, piles)
            heapq.heappush(self._waiting, (cost, -moves, self.nodes, piles, (move, steps)))


def up_to_goal(start: Position, goal: Goal, line: Sequence[Move]) -> list[Move] | None:
    """The beginning of a line, if the goal holds anywhere along it."""
    position = start
    for number, move in enumerate(line, 1):
        if goal.holds(position := position.after(move)):
            return list(line[:number])
    return None
