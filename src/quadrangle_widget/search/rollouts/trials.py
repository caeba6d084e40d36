"""One trial: each move is played on from the same shuffle, for a few cards, with luck taken off.

Where no network's chance can be believed, each is played to the end instead.
"""

from __future__ import annotations

import random
from collections.abc import Sequence

from ...engine.moves import DRAW, Move
from ...engine.near_games import is_trained
from ...engine.piles import Piles, hidden, hidden_count, hidden_stock, masked, with_hidden
from ...engine.referee import Referee
from ...kernel import Graph, cycles
from ..advice.best_tables import BestTables
from ..advice.chances import win_chance
from ..advice.endgame import is_endgame
from ..advice.options import Work
from ..advice.plans import forced_move
from ..advice.ranking import leads_on, rank
from ..evaluation.calibration import LEAST_CHANCE, chance_of
from ..evaluation.headway import draw_is_free
from ..evaluation.odds import luck_of, luck_of_move

# A trial ends after this many cards, at the chance there. Each further card adds more noise.
_CARDS = 6
# Where the stock cycles, each card of the reserve begins a long turn, and adds far more.
_CARDS_OF_THE_RESERVE = 2


def trial(
    referee: Referee, seen: Piles, moves: Sequence[Move], seed: int, number: int
) -> Work[tuple[float, ...]]:
    """A result for each move. It may fall outside 0 to 1, as only their mean is a chance."""
    cards = list(hidden(seen))
    random.Random(f"rollout {seed} {number}").shuffle(cards)
    piles, results = with_hidden(seen, tuple(cards)), []
    if not is_trained(referee.rules):
        for move in moves:
            results.append((yield from _play_to_the_end(referee, referee.apply(piles, move))))
        return tuple(results)
    last = _cards_to_come(referee, piles)
    last -= _CARDS_OF_THE_RESERVE if cycles(referee.rules) else _CARDS
    for move in moves:
        result = yield from _play_on(referee, referee.apply(piles, move), last)
        results.append(result - luck_of_move(referee, piles, move))
    return tuple(results)


def _play_to_the_end(referee: Referee, piles: Piles) -> Work[float]:
    """By the hints: 1 for a win, 0 if the start is proved lost, and otherwise nearly 0."""
    passed = set[Piles]()
    while piles not in passed:
        ranking = yield from rank(referee, masked(piles), ())
        if not ranking or ranking[0].exact:
            return win_chance(piles, ranking) or LEAST_CHANCE * bool(passed)
        if not leads_on(ranking):
            break
        passed.add(piles)
        # A search that settles nothing may yet see a win after its first move.
        for move in ranking[0].plan[: 1 if ranking[0].for_the_win else None]:
            piles = referee.apply(piles, move)
        yield
    return LEAST_CHANCE


def _cards_to_come(referee: Referee, piles: Piles) -> int:
    """A stock that cycles is looked through first in any case, so it does not count."""
    return hidden_count(piles) - len(hidden_stock(piles)) * cycles(referee.rules)


def _play_on(referee: Referee, piles: Piles, last: int) -> Work[float]:
    """A turn at a time, and choosing as the hints do, from the masked piles alone."""
    rules, luck = referee.rules, 0.0
    while not is_endgame(piles):
        if cycles(rules) and draw_is_free(rules, piles):
            move = forced_move(referee, masked(piles)) or DRAW
            piles, luck = referee.apply(piles, move), luck + luck_of_move(referee, piles, move)
            continue
        graph = Graph(referee, seen := masked(piles), uses_network=True)
        tables = BestTables(referee, graph)
        yield from tables.search(graph.start)
        if not graph.is_stop(graph.best):
            break
        best, *_ = yield from tables.ranked(graph.start, looks=1)
        if _cards_to_come(referee, piles) <= last:
            return chance_of(rules, best.score, seen) - luck
        table, ahead = graph.piles(best.state), tables.ahead(best.state)
        reserve = piles.reserve[: len(table.reserve)]
        table = table._replace(stock=hidden_stock(piles) or table.stock, reserve=reserve)
        if draw_is_free(rules, piles):
            card, piles = piles.stock[0], referee.apply(piles, DRAW)
            ahead = None if graph.is_face_down(best.state) else ahead
        elif graph.is_face_down(best.state):
            card, piles = table.reserve[-1], table
        else:
            card, piles = table.stock[0], referee.apply(table, DRAW)
        luck += luck_of(rules, ahead, card, seen) if ahead else 0
    return win_chance(piles, (yield from rank(referee, masked(piles), ()))) - luck
