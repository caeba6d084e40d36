"""Ranks the moves once no card is left to turn, by searching for the win itself."""

from __future__ import annotations

from collections.abc import Collection

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden_count
from ...engine.referee import Referee
from ...kernel import MOVES_FOR_A_PROOF, Graph, Outcome, cycles, has_short_cuts, is_stuck
from ..detours import without_detours
from ..evaluation.calibration import undecided_chance
from ..evaluation.headway import is_reversible
from .options import Option, Work
from .plans import line_by, state_after_first

# Moves tried from the position. Each other legal move gets as many, while they last.
MOVES_FROM_HERE = MOVES_FOR_A_PROOF
_MOVES_FOR_THE_OTHERS, _LEAST_AFTER_EACH = 60_000, 2_000
# Where short cuts have found no win, a search without them gets this share of the moves.
_THOROUGH_SHARE = 3


def is_endgame(piles: Piles) -> bool:
    """A last hidden card is the one that is nowhere else."""
    return hidden_count(piles) <= 1


def rank(
    referee: Referee, piles: Piles, others: Collection[Move] | None = None
) -> Work[tuple[Option, ...]]:
    """A win that is found is found again after its first move, and so is kept to the end."""
    has_cuts, budget = has_short_cuts(referee.rules), MOVES_FROM_HERE
    graph = Graph(referee, piles, uses_network=False, goes_straight=True, thorough=not has_cuts)
    outcome = yield from _search_from_start(referee, graph, budget)
    if outcome is Outcome.PAUSED:
        graph = Graph(referee, piles, uses_network=False, thorough=not has_cuts)
        outcome = yield from _search_from_start(referee, graph, budget)
    thorough = Graph(referee, piles, uses_network=False, thorough=True) if has_cuts else graph
    if outcome is not Outcome.WON and has_cuts:
        graph, budget = thorough, budget // _THOROUGH_SHARE
        outcome = yield from _search_from_start(referee, graph, budget)
    if outcome is not Outcome.WON:
        return (yield from _without_a_win(referee, piles, graph, outcome, budget))

    line = graph.path_to(graph.best)
    best = Option((yield from _plan(referee, piles, graph, budget)), 1.0, True, True)
    graph.note_win(line)
    legal = referee.legal_moves(piles)
    wanted = [move for move in legal if move != best.move and (others is None or move in others)]
    options = yield from _beside_a_win(referee, piles, wanted, graph, thorough)
    return best, *sorted(options, key=lambda option: (-option.chance, len(option.plan)))


def _search_from_start(referee: Referee, graph: Graph, budget: int) -> Work[Outcome]:
    outcome = yield from _search(graph, graph.start, budget)
    # A draw on the way to a card opens other lines, which could crowd the winning one out.
    if outcome is Outcome.PAUSED and cycles(referee.rules):
        outcome = yield from _search(graph, graph.start, budget, draws_first=True)
        if outcome is not Outcome.WON:
            outcome = yield from _search(graph, graph.start, budget)
    return outcome


def _without_a_win(
    referee: Referee, piles: Piles, graph: Graph, outcome: Outcome, budget: int
) -> Work[tuple[Option, ...]]:
    """There may still be cards to bank or to turn, and a win may come into sight on the way."""
    if graph.is_face_down(graph.best):
        outcome = Outcome.PAUSED
    elif not graph.makes_headway(graph.best) and is_stuck(referee, piles):
        outcome = Outcome.EXHAUSTED
    legal = referee.legal_moves(piles)
    options = [_option(referee, piles, (move,), outcome, beside_a_win=False) for move in legal]
    if not graph.makes_headway(graph.best):
        return tuple(option._replace(idle=True) for option in options)
    best = options[0]._replace(plan=(yield from _plan(referee, piles, graph, budget)))
    return best, *(option for option in options if option.move != best.move)


def _plan(referee: Referee, piles: Piles, graph: Graph, budget: int) -> Work[tuple[Move, ...]]:
    """The shortest line to the best state, if the search after its first move does as well.

    Otherwise it keeps the search's own first step, after which that is certain.
    """
    standing, own_line = graph.standing, graph.path_to(graph.best)
    own, end = own_line[:2][-1], own_line[-1]
    line = without_detours(referee, piles, graph.line(piles, graph.start, end))
    if not line:  # only a last hidden card is left to be drawn
        return (DRAW,)
    state = state_after_first(referee, piles, graph, line)
    if state == own or (state == graph.start and line[0].target == "f"):
        return tuple(line)
    outcome = yield from _search(graph, state, budget)
    if graph.standing > standing or (
        outcome is Outcome.WON and not is_reversible(referee, piles, graph.piles(state))
    ):
        return tuple(line)
    first, *rest = line_by(referee, piles, graph, own, end)
    kept = [first, *without_detours(referee, referee.apply(piles, first), rest)]
    return tuple([first, *rest] if first is DRAW else kept)


def _beside_a_win(
    referee: Referee, piles: Piles, moves: list[Move], graph: Graph, thorough: Graph
) -> Work[list[Option]]:
    options, left = [], _MOVES_FOR_THE_OTHERS
    for move in moves:
        budget = max(min(left, MOVES_FROM_HERE), _LEAST_AFTER_EACH)
        # Only a thorough search can prove a loss.
        for searched, share in ((graph, 1), (thorough, _THOROUGH_SHARE)):
            outcome = yield from _search(searched, state := searched.after(move), budget // share)
            left -= searched.spent
            if outcome is not Outcome.EXHAUSTED or searched is thorough:
                break
        rest = []
        if outcome is Outcome.WON:
            win = searched.note_win(searched.path_to(searched.best))
            rest = searched.line(referee.apply(piles, move), state, win)
        option = _option(referee, piles, (move, *rest), outcome, beside_a_win=True)
        options.append(option._replace(idle=move is DRAW and state == searched.start))
    return options


def _search(graph: Graph, state: int, budget: int, *, draws_first: bool = False) -> Work[Outcome]:
    for outcome in graph.search_in_slices(state, budget, draws_first=draws_first):
        if outcome is Outcome.PAUSED:
            yield
    return outcome


def _option(
    referee: Referee, piles: Piles, plan: tuple[Move, ...], outcome: Outcome, *, beside_a_win: bool
) -> Option:
    if outcome is Outcome.PAUSED:
        chance = undecided_chance(referee.rules, piles, beside_a_win=beside_a_win)
        return Option(plan, chance, for_the_win=True)
    return Option(plan, float(outcome is Outcome.WON), exact=True, for_the_win=True)
