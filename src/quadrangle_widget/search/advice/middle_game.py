"""Ranks the moves while cards are hidden. Its functions take masked piles.

A move is worth the best table that it leads to before the next card is turned. The network
judges every table, and the few best are judged again by looking one card ahead.
"""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from ..evaluation.heuristic import is_progress, reveals
from ..evaluation.odds import average, chance_of, look_ahead
from ..kernel import layout as L
from ..kernel.graph import Graph
from .options import Option, Work

# Moves tried from the position, and then after each legal move, so that none is judged unsearched.
_MOVES_FROM_HERE = 600
_MOVES_AFTER_EACH = 25
# Looking ahead is for the tables within this much of the best score, until either limit is reached.
_CLOSE = 0.6
_MOST_TABLES = 5
_MOST_STATES = 1_000
# A draw over a card that could be banked looks like an oversight, so it has to gain this much.
_WORTH_NOT_BANKING = 0.001


class Goal(NamedTuple):
    """The best table within reach of a state. The greater goal is better, or as good and nearer."""

    score: float
    nearness: int
    state: int


def forced_move(referee: Referee, piles: Piles, graph: Graph | None = None) -> Move | None:
    """A move that nothing can beat: a safe bank, or a draw onto an empty waste."""
    if referee.legal_moves(piles) == (DRAW,):
        return DRAW
    safe = (graph or Graph(referee, piles, fair=False)).safe_bank
    return safe or (None if piles.waste else DRAW)


def rank(referee: Referee, piles: Piles) -> Work[tuple[Option, ...]]:
    graph, legal = Graph(referee, piles, fair=True), referee.legal_moves(piles)
    turning = [move for move in legal if reveals(piles, move, referee.apply(piles, move))]
    states = {move: graph.after(move) for move in legal if move not in turning}
    shuffles = {move for move in states if not is_progress(referee, piles, move)}
    # Shuffles could go round in a circle if each position saw a different part of the graph. So
    # unless all of it is seen, the only one to trust is on the search's own line (see `explore`).
    outcome = graph.search(graph.start, _MOVES_FROM_HERE)
    all_seen = outcome == L.EXHAUSTED and graph.spent < _MOVES_FROM_HERE
    own_step = graph.path_to(graph.best)[1:2]
    may_loop = {move for move in shuffles if not all_seen and states[move] not in own_step}
    for state in states.values():
        graph.search(state, _MOVES_AFTER_EACH)
    yield

    scores = yield from _scores(referee, graph, [*graph.states] if piles.waste else [graph.start])
    goal_of = _goals(graph, scores)
    goals = {move: goal_of[state] for move, state in states.items()}
    goals[DRAW] = Goal(scores[graph.start], 1, graph.start)
    for move in turning:
        if move is not DRAW:
            goals[move] = Goal(look_ahead(referee, piles, move).score, 0, 0)
            yield

    options, here = [], goal_of[graph.start]
    for move in sorted(
        legal, key=lambda move: (*goals[move][:2], move.target == "f"), reverse=True
    ):
        score, nearness, state = goals[move]
        idle = move in shuffles and state == here.state and nearness < here.nearness
        table = graph.piles(state) if state else None
        options.append(Option(move, chance_of(score, piles), table=table, idle=idle))
    forced = forced_move(referee, piles, graph)
    allowed = [o for o in options if (o.move is forced if forced else o.move not in may_loop)]
    first = _choose(piles, allowed)
    others = []
    for option in options:
        if option is not first:
            chance = option.chance
            if option.move is DRAW:
                # The network undervalues a table with good moves left, which a draw may not spoil.
                chance = chance_of(look_ahead(referee, graph.piles(graph.start)).score, piles)
            # Hints would not play a move that was passed over, so it cannot promise more.
            others.append(option._replace(chance=min(chance, first.chance)))
    return first._replace(idle=False), *sorted(others, key=lambda option: -option.chance)


def chance_after_draw(referee: Referee, piles: Piles) -> Work[float]:
    """With a whole search after each card: too slow for a hint, but fair to a draw once made."""
    by_card = {}
    for card in dict.fromkeys(piles.stock):
        rest = list(piles.stock)
        rest.remove(card)
        drawn = referee.apply(piles._replace(stock=(card, *rest)), DRAW)
        graph = Graph(referee, drawn, fair=True)
        graph.search(graph.start, _MOVES_FROM_HERE)
        by_card[card] = graph.score(graph.best)
        yield
    return chance_of(average(by_card, piles), piles)


def _choose(piles: Piles, options: list[Option]) -> Option:
    best = options[0]
    for option in options if best.move is DRAW else ():
        banks = option.table and sum(option.table.heights) > sum(piles.heights)
        if banks and option.chance > best.chance - _WORTH_NOT_BANKING:
            return option
    return best


def _scores(referee: Referee, graph: Graph, tables: list[int]) -> Work[dict[int, float]]:
    """Every state's score. Those not looked ahead from keep their distance from the best one."""
    tables.sort(key=graph.rank, reverse=True)
    highest, looked, work = graph.score(tables[0]), dict[int, float](), len(graph.states)
    for state in tables[:_MOST_TABLES]:
        if looked and (graph.score(state) < highest - _CLOSE or work > _MOST_STATES):
            break
        ahead = look_ahead(referee, graph.piles(state))
        looked[state], work = ahead.score, work + ahead.work
        yield
    # A hair less, so that a table that was looked at wins a tie.
    shift = looked[tables[0]] - highest - 1e-6
    return {state: graph.score(state) + shift for state in graph.states} | looked


def _goals(graph: Graph, scores: dict[int, float]) -> dict[int, Goal]:
    """Each table, best first, claims all the unclaimed states that lead to it."""
    parents = defaultdict(list)
    for state in graph.states:
        for child in graph.children(state):
            parents[child].append(state)
    goals: dict[int, Goal] = {}
    for table in sorted(scores, key=lambda state: (scores[state], graph.rank(state)), reverse=True):
        if table not in goals:
            goals[table] = Goal(scores[table], 0, table)
            claimed = [table]
            for state in claimed:
                for parent in parents[state]:
                    if parent not in goals:
                        goals[parent] = goals[state]._replace(nearness=goals[state].nearness - 1)
                        claimed.append(parent)
    return goals
