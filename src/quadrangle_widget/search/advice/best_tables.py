"""The best tables that face-up moves lead to, from which a card can then be turned.

The network judges every table, and the few best are judged again by looking one card ahead.
"""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable
from typing import NamedTuple

from ...engine.moves import DRAW
from ...engine.referee import Referee
from ...kernel import Graph, Outcome, Stage, cycles, stage_of
from ..evaluation.odds import LookAhead, look_ahead
from .options import Work

# Moves tried from a position.
MOVES_FROM_HERE = 1_500
# Where no draw turns a card, the search goes on this far if it has yet to find a way to turn one.
_MOVES_FOR_A_STOP = 6_000
# Looking ahead is for the tables within this much of the best score.
_CLOSE = 0.6
# These are shares of a table's chance. Once a win is likely, the hints would otherwise go a long
# way round for a gain that is only the network's error, and would draw over cards that can be
# banked, which looks like an oversight.
_COST_OF_A_MOVE = 0.0003
_COST_OF_A_CARD_DRAWN_FOR = 0.0006
_WORTH_OF_A_BANK = 0.0015


class Table(NamedTuple):
    """A state of the graph. `worth` is the log of its chance, less the cost of getting there."""

    worth: float
    score: float
    state: int


class BestTables:
    """The tables of one graph. Each is looked ahead from once, whichever move leads to it."""

    def __init__(self, referee: Referee, graph: Graph) -> None:
        self._referee, self._graph = referee, graph
        self._looked: dict[int, float] = {}
        self._drawn_cost = _COST_OF_A_CARD_DRAWN_FOR * cycles(referee.rules)
        # What looking ahead added to the first table's score, and so is likely to add to another's.
        self._shift: float | None = None
        self.states_ahead = 0

    def search(self, origin: int, budget: int | None = None) -> Work[Outcome]:
        """Grow the graph from a state. With no `budget`, as far as a position's own hint would."""
        graph = self._graph
        outcome = graph.search(origin, budget or MOVES_FROM_HERE)
        yield
        for most in range(2 * MOVES_FROM_HERE, _MOVES_FOR_A_STOP + 1, MOVES_FROM_HERE):
            if budget or outcome is not Outcome.PAUSED or graph.is_stop(graph.best):
                break
            outcome = graph.search(None, most)
            yield
        return outcome

    def ranked(
        self, origin: int, looks: int, allowed: Callable[[Stage], bool] = lambda stage: True
    ) -> Work[list[Table]]:
        """Best first: those that are looked ahead from now, and those that have been."""
        # Tables that differ only by shuffles are one choice, and get one look.
        by_stage: dict[int, tuple[float, int, float]] = {}
        known = {}
        for state, distance, score, stage in self._graph.stops_from(origin):
            worth = _log_chance(score) - _COST_OF_A_MOVE * distance
            if stage not in by_stage or worth > by_stage[stage][0]:
                by_stage[stage] = worth, state, score
            if state in self._looked and allowed(stage_of(stage)):
                known[state] = self._bonus(stage) - _COST_OF_A_MOVE * distance
        choices = [
            Table(worth + self._bonus(stage), score, state)
            for stage, (worth, state, score) in by_stage.items()
            if allowed(stage_of(stage))
        ]
        close = heapq.nlargest(max(looks, 1), choices)
        for worth, score, state in close:
            if score >= close[0].score - _CLOSE:
                known[state] = worth - _log_chance(score)
                if looks and state not in self._looked:
                    self._look(state, score)
                    yield
        scores = {
            state: self._looked.get(state, self._graph.score(state) + (self._shift or 0))
            for state in known
        }
        tables = (
            Table(_log_chance(scores[state]) + extra, scores[state], state)
            for state, extra in known.items()
        )
        return sorted(tables, reverse=True)

    def ahead(self, state: int) -> LookAhead | None:
        """None for a draw of several cards, which has too many outcomes to go through."""
        graph = self._graph
        if graph.is_face_down(state):
            return look_ahead(self._referee, graph.piles(state), None)
        if self._referee.rules.draw == 1:
            return look_ahead(self._referee, graph.piles(state), DRAW)
        return None

    def _look(self, state: int, score: float) -> None:
        ahead = self.ahead(state)
        self._looked[state] = ahead.score if ahead else score
        self.states_ahead += ahead.work if ahead else 0
        if self._shift is None:
            self._shift = self._looked[state] - score

    def _bonus(self, number: int) -> float:
        stage = stage_of(number)
        return _WORTH_OF_A_BANK * stage.banked + self._drawn_cost * stage.to_draw


def _log_chance(score: float) -> float:
    return -math.log1p(math.exp(-score))
