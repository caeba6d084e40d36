"""Judging a stop by the cards that may be turned from it: one card ahead, or several."""

from __future__ import annotations

from .best_first import TOP_SCORE, BestFirst, explore, next_in_queue, restart
from .cards import NO_CARD, face_of, has
from .play import NO_MOVE, exchange, turn_card
from .records import copy
from .search import WON
from .state import RESERVE, STOCK, State, hidden_cards, hides_stock

# A trial's turn stops once its patience has run out, or has been spent this many times over.
_MOST_PATIENCES = 8
# A trial that comes to the last hidden card is a win only if so many moves find one.
_MOVES_FOR_THE_WIN = 2_000


def look_ahead(graph: BestFirst, move: int, budget: int) -> int:
    """Turn a card from the start, once for each face that it may have.

    `move` turns the stock's top card, and NO_MOVE the reserve's. `outcomes` gets the score that
    each face leads to. Returns how many states were evaluated.
    """
    state = graph.start
    turned = state.top[RESERVE if move == NO_MOVE else STOCK]
    tried = evaluated = 0
    for index in range(_list_hidden(graph, state, move == NO_MOVE)):
        card = graph.hidden[index]
        if not has(tried, face_of(card)):
            tried |= 1 << face_of(card)
            exchange(state, turned, card)
            explore(graph, restart(graph, move), budget)
            graph.outcomes[face_of(card)] = _prospect(graph)
            evaluated += graph.stored
            exchange(state, turned, card)
    return evaluated


def look_deeper(graph: BestFirst, turns: int, patience: int) -> int:
    """Play this many turns from the start, in a trial for each hidden card.

    Each trial meets those cards in their order, beginning one further on than the last did. So each
    card comes once at each turn, and most luck cancels. `outcomes` gets the score that each trial
    ends with. Returns the number of trials.
    """
    state = graph.start
    copy(state, graph.table)
    trials = _list_hidden(graph, state, state.face_down != 0)
    for trial in range(trials):
        copy(graph.table, state)
        for _ in range(turns):
            _turn_listed_cards(graph, trial, trials)
            if hidden_cards(state) <= (1 if _is_last_pass(graph) else 0):
                graph.outcomes[trial] = TOP_SCORE if _finds_the_win(graph) else -TOP_SCORE
                break
            graph.settings.patience = patience
            explore(graph, restart(graph, NO_MOVE), _MOST_PATIENCES * patience)
            graph.outcomes[trial] = _prospect(graph)
            if hidden_cards(state) == 1 or not graph.nodes[graph.best].gain:
                break
            copy(graph.nodes[graph.best].state, state)
    return trials


def most_moves(patience: int) -> int:
    """That one search of `look_deeper` may try."""
    return max(_MOST_PATIENCES * patience, _MOVES_FOR_THE_WIN)


def _list_hidden(graph: BestFirst, state: State, with_top_of_reserve: bool) -> int:
    count = 0
    for pile in range(RESERVE, STOCK + (1 if hides_stock(state) else 0)):
        card = state.top[pile]
        if pile == RESERVE and card != NO_CARD and not with_top_of_reserve:
            card = state.under[card]
        while card != NO_CARD:
            graph.hidden[count] = card
            card, count = state.under[card], count + 1
    return count


def _turn_listed_cards(graph: BestFirst, first: int, listed: int) -> None:
    state = graph.start
    card = state.top[RESERVE if state.face_down else STOCK]
    place = first + listed - hidden_cards(state)
    for more in range(1 if state.face_down else min(graph.rules.draw, state.size[STOCK])):
        wanted = graph.hidden[(place + more) % listed]
        exchange(state, card, wanted)
        card = state.under[wanted]
    turn_card(state, graph.rules)


def _is_last_pass(graph: BestFirst) -> bool:
    """With a redeal still to come, a win is too far off for a short search."""
    return graph.rules.cycles != 0 or graph.start.redealt >= graph.rules.redeals


def _finds_the_win(graph: BestFirst) -> bool:
    graph.rules.fair = graph.settings.uses_network = graph.settings.patience = 0
    outcome = explore(graph, restart(graph, NO_MOVE), _MOVES_FOR_THE_WIN)
    graph.rules.fair = graph.settings.uses_network = 1
    return outcome == WON


def _prospect(graph: BestFirst) -> int:
    """After a search by the network: the score of its best stop, or of a better node that waits."""
    best = graph.nodes[graph.best]
    score = best.score if best.gain else -TOP_SCORE
    if graph.waiting:
        score = max(score, graph.nodes[next_in_queue(graph)].score)
    return score
