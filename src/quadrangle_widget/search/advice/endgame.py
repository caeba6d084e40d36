"""Ranks the moves once every card is known, by searching for the win itself."""

from __future__ import annotations

from ...engine.moves import Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from ..evaluation.odds import undecided_chance
from ..kernel import layout as L
from ..kernel.graph import Graph
from .adviser import advice
from .options import Option, Work

# Moves tried from the position, and after each other legal move.
MOVES_FROM_HERE = 30_000
_MOVES_AFTER_EACH = 2_000


def is_endgame(piles: Piles) -> bool:
    """A last card in the stock is the one that is nowhere else."""
    return len(piles.stock) <= 1


def rank(referee: Referee, piles: Piles, *, first_only: bool = False) -> Work[tuple[Option, ...]]:
    """A win that is found is found again after its first move, and so is kept to the end."""
    graph, legal = Graph(referee, piles, fair=False), referee.legal_moves(piles)
    outcome = yield from _search(graph, graph.start, MOVES_FROM_HERE)
    if outcome != L.WON:
        # There may still be cards to bank, and a win may come into sight on the way.
        first = advice(referee, piles)[:1]
        return tuple(
            _option(move, outcome, beside_a_win=False) for move in dict.fromkeys((*first, *legal))
        )

    line = graph.path_to(graph.best)
    graph.note_wins(line)
    best = graph.safe_bank or next(move for move in legal if graph.after(move) == line[1])
    others, outcomes = [], {}
    for move in () if first_only else legal:
        if (state := graph.after(move)) not in outcomes:
            outcomes[state] = yield from _search(graph, state, _MOVES_AFTER_EACH)
            if outcomes[state] == L.WON:
                graph.note_wins(graph.path_to(graph.best))
        if move is not best:
            others.append(_option(move, outcomes[state], beside_a_win=True))
    others.sort(key=lambda option: (option.chance, option.move.target == "f"), reverse=True)
    return Option(best, 1.0, exact=True), *others


def _search(graph: Graph, state: int, budget: int) -> Work[int]:
    for outcome in graph.search_in_slices(state, budget):
        if outcome == L.PAUSED:
            yield
    return outcome


def _option(move: Move, outcome: int, *, beside_a_win: bool) -> Option:
    if outcome == L.PAUSED:
        return Option(move, undecided_chance(beside_a_win=beside_a_win))
    return Option(move, float(outcome == L.WON), exact=True)
