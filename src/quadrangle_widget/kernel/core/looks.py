"""Judging a stop by the cards that may be turned from it."""

from __future__ import annotations

from .best_first import TOP_SCORE, BestFirst, explore, next_in_queue, restart
from .cards import NO_CARD, face_of, has
from .play import NO_MOVE, exchange
from .state import RESERVE, STOCK, hides_stock


def look_ahead(graph: BestFirst, move: int, budget: int) -> int:
    """Turn a card from the start, once for each face that it may have.

    `move` turns the stock's top card, and NO_MOVE the reserve's. `outcomes` gets the score that
    each face leads to. Returns how many states were evaluated.
    """
    state = graph.start
    turned = state.top[RESERVE if move == NO_MOVE else STOCK]
    tried = evaluated = 0
    for pile in range(RESERVE, STOCK + (1 if hides_stock(state) else 0)):
        card = state.top[pile]
        if pile == RESERVE and card != NO_CARD and move != NO_MOVE:
            card = state.under[card]
        while card != NO_CARD:
            if not has(tried, face_of(card)):
                tried |= 1 << face_of(card)
                exchange(state, turned, card)
                explore(graph, restart(graph, move), budget)
                graph.outcomes[face_of(card)] = _prospect(graph)
                evaluated += graph.stored
                exchange(state, turned, card)
            card = state.under[card]
    return evaluated


def _prospect(graph: BestFirst) -> int:
    """After a search by the network: the score of its best stop, or of a better node that waits."""
    best = graph.nodes[graph.best]
    score = best.score if best.gain else -TOP_SCORE
    if graph.waiting:
        score = max(score, graph.nodes[next_in_queue(graph)].score)
    return score
