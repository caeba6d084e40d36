"""Ranks the moves while cards are hidden. Its functions take masked piles.

A move is worth the best table that it leads to before the next card is turned. The network
judges every table, and the few best are judged again by looking one card ahead.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from typing import NamedTuple

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden, hidden_stock, with_hidden
from ...engine.referee import Referee
from ..evaluation.headway import draw_is_free, is_reversible
from ..evaluation.odds import average, chance_of, look_ahead
from ..kernel import Graph, Outcome, dominant_bank
from . import endgame
from .best_tables import BestTable, best_tables_of
from .choice import Choice, best_first, choose
from .options import Option, Work

# Moves tried from the position, and then after each legal move, so that none is judged unsearched.
_MOVES_FROM_HERE = 600
_MOVES_AFTER_EACH, _STATES_AFTER_ALL = 25, 300
# Where no draw turns a card, the search goes on this far if it has yet to find a way to turn one.
_MOVES_FOR_A_STOP = 6_000
# Looking ahead is for the tables within this much of the best score, until either limit is reached.
_CLOSE = 0.6
_MOST_TABLES = 5
_MOST_STATES = 1_000
# For a move after which no card can be turned.
_DEAD_END = BestTable(-30.0, 0, 0)


class _Scores(NamedTuple):
    """Of the stops that were looked ahead from. Other states keep their distance from the best."""

    looked: dict[int, float]
    shift: float

    def of(self, graph: Graph, *, waiting: bool = False) -> list[float]:
        scores = [score + self.shift for score in graph.scores(waiting=waiting)]
        for state, score in self.looked.items():
            scores[state] = score + graph.tie_break(state)
        return scores


def forced_move(referee: Referee, piles: Piles) -> Move | None:
    """A move that nothing can beat: a dominant bank, or a draw that costs nothing."""
    if referee.legal_moves(piles) == (DRAW,) and hidden_stock(piles):
        return DRAW
    return dominant_bank(referee, piles) or (DRAW if draw_is_free(referee.rules, piles) else None)


def rank(referee: Referee, piles: Piles, *, first_only: bool = False) -> Work[tuple[Option, ...]]:
    graph = Graph(referee, piles, uses_network=True)
    trusted = yield from _search(referee, graph)
    if trusted is None:
        return (yield from endgame.rank(referee, piles, first_only=first_only))
    scores = yield from _look_ahead_from_best(referee, graph)
    # The choice rests on the graph so far, which is the same wherever a cycling stock stands.
    planned = best_tables_of(graph, scores.of(graph), [graph.start, *trusted])
    steps = {state: planned[state] for state in trusted if state in planned}

    legal, unseen = referee.legal_moves(piles), len(hidden_stock(piles))
    turning = [move for move in legal if len(hidden_stock(referee.apply(piles, move))) < unseen]
    states = {move: graph.after(move) for move in legal if move not in turning}
    goals = yield from _goals_of_turns(referee, piles, graph, turning, scores)
    if forced := forced_move(referee, piles):
        first = Choice(forced, goals.get(forced) or planned[graph.start])
    else:
        first = choose(referee, piles, graph, steps, states, goals)

    def option(move: Move, goal: BestTable) -> Option:
        table = graph.piles(goal.state) if goal.state else None
        blind = move in turning and move is not DRAW
        return Option(move, chance_of(referee.rules, goal.score, piles), table=table, blind=blind)

    best = option(first.move, first.goal)._replace(wanted=first.wanted)
    if first_only:
        return (best,)

    _search_after_each(graph, (s for s in states.values() if not graph.children(s)))
    # A line that the search has not followed to its end is taken at the network's word.
    likely = best_tables_of(graph, scores.of(graph, waiting=True), [graph.start, *states.values()])
    goals |= {move: likely.get(state, _DEAD_END) for move, state in states.items()}
    yield
    others, here, table = [], likely[graph.start], graph.piles(graph.start)
    for move in best_first(referee, piles, goals):
        if move is best.move:
            continue
        other, goal = option(move, goals[move]), goals[move]
        if move is DRAW and unseen and referee.rules.draw == 1:
            # The network undervalues a table with good moves left, which a draw may not spoil.
            other = option(move, goal._replace(score=look_ahead(referee, table).score))
        elif move in states and is_reversible(referee, table, graph.piles(states[move])):
            other = other._replace(idle=goal.state == here.state and goal.nearness <= here.nearness)
        # Hints would not play a move that was passed over, so it cannot promise more.
        others.append(other._replace(chance=min(other.chance, best.chance)))
    return best, *sorted(others, key=lambda option: -option.chance)


def chance_after_draw(referee: Referee, piles: Piles) -> Work[float]:
    """With a whole search after each card: too slow for a hint, but fair to a draw once made."""
    by_card, cards = {}, hidden(piles)
    for card in dict.fromkeys(cards):
        rest = list(cards)
        rest.remove(card)
        graph = Graph(
            referee, referee.apply(with_hidden(piles, (card, *rest)), DRAW), uses_network=True
        )
        graph.search(graph.start, _MOVES_FROM_HERE)
        by_card[card] = graph.prospect
        yield
    return chance_of(referee.rules, average(by_card, cards), piles)


def _search(referee: Referee, graph: Graph) -> Work[list[int] | None]:
    """Grow the graph. Returns the states to which a hint may step, or None if no stop was found."""
    outcome = graph.search(graph.start, _MOVES_FROM_HERE)
    all_seen = outcome is Outcome.EXHAUSTED and graph.spent < _MOVES_FROM_HERE
    while (
        outcome is Outcome.PAUSED
        and not graph.is_stop(graph.best)
        and graph.spent < _MOVES_FOR_A_STOP
    ):
        outcome = graph.search(None, graph.spent + 1)
        yield
    if not graph.is_stop(graph.best):
        return None
    # Shuffles could go round in a circle if each position saw a different part of the graph. So
    # unless all of it is seen, the only one to trust is on the search's own line.
    own_step, table = graph.path_to(graph.best)[1:2], graph.piles(graph.start)
    steps = [state for state in graph.children(graph.start) if state != graph.start]
    _search_after_each(graph, sorted(steps, key=graph.rank, reverse=True))
    yield
    return [
        state
        for state in steps
        if all_seen or state in own_step or not is_reversible(referee, table, graph.piles(state))
    ]


def _search_after_each(graph: Graph, states: Iterable[int]) -> None:
    """Open spaces give dozens of moves, so this too has a limit."""
    most = len(graph.states) + _STATES_AFTER_ALL
    for state in states:
        if len(graph.states) < most:
            graph.search(state, _MOVES_AFTER_EACH)


def _look_ahead_from_best(referee: Referee, graph: Graph) -> Work[_Scores]:
    scores = graph.scores()
    stops = heapq.nlargest(_MOST_TABLES, graph.states, key=scores.__getitem__)
    highest, looked, work = graph.score(stops[0]), dict[int, float](), len(graph.states)
    for state in stops:
        if looked and (scores[state] < highest - _CLOSE or work > _MOST_STATES):
            break
        # A draw of several cards has too many outcomes to go through.
        if referee.rules.draw > 1 and not graph.is_face_down(state):
            looked[state] = graph.score(state)
            continue
        ahead = look_ahead(referee, graph.piles(state), None if graph.is_face_down(state) else DRAW)
        looked[state], work = ahead.score, work + ahead.work
        yield
    # A hair less, so that a table that was looked at wins a tie.
    return _Scores(looked, looked[stops[0]] - highest - 1e-5)


def _goals_of_turns(
    referee: Referee, piles: Piles, graph: Graph, turning: list[Move], scores: _Scores
) -> Work[dict[Move, BestTable]]:
    """For the moves that turn a card of the stock: a draw, and any blind fill."""
    goals = {}
    for move in turning:
        if move is DRAW:
            goals[move] = BestTable(scores.of(graph)[graph.start], 1, graph.start)
        else:
            goals[move] = BestTable(look_ahead(referee, piles, move).score, 0, 0)
            yield
    return goals
