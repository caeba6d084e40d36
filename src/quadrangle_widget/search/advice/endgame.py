"""Ranks the moves once no card is left to turn, by searching for the win itself."""

from __future__ import annotations

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden_count
from ...engine.referee import Referee
from ..evaluation.odds import undecided_chance
from ..kernel import Graph, Outcome, cycles, dominant_bank, has_short_cuts
from .options import Option, Wanted, Work
from .steps import move_to

# Moves tried from the position, and after each other legal move.
MOVES_FROM_HERE = 30_000
_MOVES_AFTER_EACH = 2_000
# Where short cuts have found no win, a search without them gets this share of the moves.
_THOROUGH_SHARE = 3


def is_endgame(piles: Piles) -> bool:
    """A last hidden card is the one that is nowhere else."""
    return hidden_count(piles) <= 1


def rank(referee: Referee, piles: Piles, *, first_only: bool = False) -> Work[tuple[Option, ...]]:
    """A win that is found is found again after its first move, and so is kept to the end."""
    legal, rules = referee.legal_moves(piles), referee.rules
    graphs = [Graph(referee, piles, uses_network=False, thorough=True)]
    if has_short_cuts(rules):
        graphs.insert(0, Graph(referee, piles, uses_network=False))
    for graph in graphs:
        budget = MOVES_FROM_HERE // (1 if graph is graphs[0] else _THOROUGH_SHARE)
        outcome = yield from _search(graph, graph.start, budget)
        # A draw on the way to a card opens other lines, which could crowd the winning one out.
        if outcome is Outcome.PAUSED and cycles(rules):
            outcome = yield from _search(graph, graph.start, budget, draws_first=True)
            if outcome is not Outcome.WON:
                outcome = yield from _search(graph, graph.start, budget)
        if outcome is Outcome.WON:
            break
    else:
        return _without_a_win(referee, piles, graph, outcome)

    best, wanted = _first_move(referee, piles, graph)
    graph.note_wins(graph.path_to(graph.best))
    others, outcomes = [], dict[int, Outcome]()
    for move in () if first_only else legal:
        if (state := graph.after(move)) not in outcomes:
            outcomes[state] = yield from _outcome_of(move, graph, graphs[-1])
        if move is not best:
            option = _option(referee, move, outcomes[state], beside_a_win=True)
            others.append(option._replace(idle=move is DRAW and state == graph.start))
    others.sort(key=lambda option: (option.chance, option.move.target == "f"), reverse=True)
    return Option(best, 1.0, exact=True, for_the_win=True, wanted=wanted), *others


def _without_a_win(
    referee: Referee, piles: Piles, graph: Graph, outcome: Outcome
) -> tuple[Option, ...]:
    """There may still be cards to bank or to turn, and a win may come into sight on the way."""
    if graph.is_face_down(graph.best):
        outcome = Outcome.PAUSED
    options = [
        _option(referee, move, outcome, beside_a_win=False) for move in referee.legal_moves(piles)
    ]
    if not graph.makes_headway(graph.best):
        return tuple(option._replace(idle=True) for option in options)
    first, wanted = _first_move(referee, piles, graph)
    options.sort(key=lambda option: option.move is not first)
    return options[0]._replace(wanted=wanted), *options[1:]


def _first_move(referee: Referee, piles: Piles, graph: Graph) -> tuple[Move, Wanted | None]:
    line = graph.path_to(graph.best)
    bank = dominant_bank(referee, piles, thorough=graph.thorough)
    if bank or len(line) == 1:
        return bank or DRAW, None
    return move_to(referee, piles, graph, line[1])


def _outcome_of(move: Move, graph: Graph, thorough: Graph) -> Work[Outcome]:
    """Only a thorough search can prove a loss."""
    outcome = yield from _search(graph, graph.after(move), _MOVES_AFTER_EACH)
    if outcome is Outcome.WON:
        graph.note_wins(graph.path_to(graph.best))
    elif outcome is Outcome.EXHAUSTED and graph is not thorough:
        outcome = yield from _outcome_of(move, thorough, thorough)
    return outcome


def _search(graph: Graph, state: int, budget: int, *, draws_first: bool = False) -> Work[Outcome]:
    for outcome in graph.search_in_slices(state, budget, draws_first=draws_first):
        if outcome is Outcome.PAUSED:
            yield
    return outcome


def _option(referee: Referee, move: Move, outcome: Outcome, *, beside_a_win: bool) -> Option:
    if outcome is Outcome.PAUSED:
        chance = undecided_chance(referee.rules, beside_a_win=beside_a_win)
        return Option(move, chance, for_the_win=True)
    return Option(move, float(outcome is Outcome.WON), exact=True, for_the_win=True)
