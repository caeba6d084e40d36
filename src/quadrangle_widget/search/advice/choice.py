"""Which move comes first, given the table that each leads to."""

from __future__ import annotations

import math
from typing import NamedTuple

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden_stock
from ...engine.referee import Referee
from ..evaluation.odds import logistic
from ..kernel import Graph, cycles
from .best_tables import BestTable
from .options import Wanted
from .steps import wanted_card

# Each move on the way to a table costs this share of its chance. Once a win is likely, the hints
# would otherwise go a long way round for a gain that is only the network's error.
_COST_OF_A_MOVE = 0.0003
# A draw over a card that could be banked looks like an oversight, so it has to gain this share.
_WORTH_NOT_BANKING = 0.002


class Choice(NamedTuple):
    move: Move
    goal: BestTable
    wanted: Wanted | None = None


def choose(
    referee: Referee,
    piles: Piles,
    graph: Graph,
    steps: dict[int, BestTable],
    states: dict[Move, int],
    turns: dict[Move, BestTable],
) -> Choice:
    """Among the graph's `steps` and the moves that turn a card. `states` is each move's step."""
    goals = turns | {move: steps[state] for move, state in states.items() if state in steps}
    if cycles(referee.rules) and not hidden_stock(piles):
        return _with_the_stock_known(referee, piles, graph, steps, states, goals)
    ranked = best_first(referee, piles, goals)
    best = ranked[0]
    if best is DRAW and DRAW in turns:
        enough = logistic(goals[DRAW].score) * (1 - _WORTH_NOT_BANKING)
        for move in ranked:
            goal = goals[move]
            banks = goal.state and sum(graph.piles(goal.state).heights) > sum(piles.heights)
            if banks and logistic(goal.score) > enough:
                return Choice(move, goal)
    return Choice(best, goals[best])


def best_first(referee: Referee, piles: Piles, goals: dict[Move, BestTable]) -> list[Move]:
    worth = {move: _worth(referee, piles, goal) for move, goal in goals.items()}
    return sorted(goals, key=lambda move: (-worth[move], move.target != "f"))


def _with_the_stock_known(
    referee: Referee,
    piles: Piles,
    graph: Graph,
    steps: dict[int, BestTable],
    states: dict[Move, int],
    goals: dict[Move, BestTable],
) -> Choice:
    """First whether to play from the stock, and only then which card, counting the draws to it.

    So the draws towards a card can never change the mind of the hints about making them.
    """
    to_draw = len(piles.waste + piles.stock)
    tables = {step: graph.piles(step) for step in steps}
    worth = {
        step: _worth(referee, piles, steps[step])
        for step, table in tables.items()
        if len(table.waste + table.stock) < to_draw
    }
    others = {move: goal for move, goal in goals.items() if states[move] not in worth}
    for move in best_first(referee, piles, others)[:1]:
        if _worth(referee, piles, others[move]) >= max(worth.values(), default=0):
            return Choice(move, others[move])
    cards = {step: wanted_card(referee, piles, tables[step]) for step in worth}
    step = max(worth, key=lambda step: worth[step] * (1 - _COST_OF_A_MOVE) ** cards[step].draws)
    if cards[step].draws:
        return Choice(DRAW, steps[step], cards[step])
    return Choice(next(move for move in states if states[move] == step), steps[step])


def _worth(referee: Referee, piles: Piles, goal: BestTable) -> float:
    """In a stock that cycles, a step takes the draws of about a third of a pass."""
    rules = referee.rules
    draws = len(piles.stock + piles.waste) / (3 * rules.draw) if cycles(rules) else 0
    return logistic(goal.score) * math.pow(1 - _COST_OF_A_MOVE, -goal.nearness * (1 + draws))
