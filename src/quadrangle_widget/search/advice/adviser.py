"""The move to play next where the network has no say. Its functions take masked piles.

The adviser remembers nothing, yet following it never loops: it gives a shuffle only as a step
on a way that it will itself follow to progress, and `remaining` can fall only so often.
"""

from __future__ import annotations

from functools import lru_cache

from ...engine.lines import distinct_moves, table_key
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, height_of, is_won, slots_of
from ...engine.progress import finishing_line, is_stuck, way_on
from ...engine.referee import Referee, moved_cards, referee_for
from ..evaluation.heuristic import gains, is_progress, remaining
from .face_up_lines import best_line, heuristic_after

_LONGEST_SET_UP = 8
_WIDEST_SEARCH = 1_500

Line = tuple[Move, ...]


@lru_cache(maxsize=256)
def advice(referee: Referee, piles: Piles) -> Line:
    """The move to play, then for a set-up move the rest of the way to what it sets up."""
    # With cards in the stock, "stuck" would rest on their order.
    if is_won(piles) or (not piles.stock and is_stuck(referee, piles)):
        return ()
    if finish := finishing_line(referee, piles):
        return (finish[0],)
    if line := _followed_to_progress(referee, piles):
        return line
    if referee.can_draw(piles) and is_progress(referee, piles, DRAW):
        return (DRAW,)
    if line := _nearest_progress(referee, piles):
        return line
    if referee.can_draw(piles):
        return (DRAW,)
    # Too many shuffles to list: dig for a wanted card, taking none back.
    strict = referee_for(referee.rules.replace(take_back=False), piles.base.rank)
    return tuple(way_on(strict, piles) or ())


def _followed_to_progress(referee: Referee, piles: Piles) -> Line:
    """Play the preferred move again and again; give the line only if it gets somewhere."""
    line: list[Move] = []
    passed = set()
    while len(line) < _LONGEST_SET_UP and piles not in passed:
        passed.add(piles)
        move = _preferred(referee, piles)
        if move is None:
            break
        line.append(move)
        if is_progress(referee, piles, move):
            return tuple(line)
        piles = referee.apply(piles, move)
    return ()


@lru_cache(maxsize=256)
def _preferred(referee: Referee, piles: Piles) -> Move | None:
    """The best move short of a draw, or None if the table is best left."""
    for move in referee.legal_moves(piles):
        if move.target == "f" and _is_plainly_good(referee, piles, move):
            return move
    # A draw of one onto an empty waste buries nothing, and what it shows may change the plan.
    if piles.stock and not (piles.waste or piles.redealt) and referee.rules.draw == 1:
        return None
    line = best_line(referee, piles)
    table = piles
    for move in line:
        if gains(referee, table, move):
            return line[0]
        table = referee.apply(table, move)
    return None


def _is_plainly_good(referee: Referee, piles: Piles, move: Move) -> bool:
    """A base card, or one that no card in play needs as a host, banked with no fill."""
    if not isinstance(move.source, int) or len(piles.columns[move.source - 1]) == 1:
        return False
    card = moved_cards(piles, move)[0]
    height = height_of(card, piles.base)
    slots = slots_of(card.suit, piles) if referee.rules.build == "suit" else None
    return all(piles.heights[slot] >= height for slot in slots or range(len(piles.heights)))


def _nearest_progress(referee: Referee, start: Piles) -> Line:
    """The shortest way through shuffles to progress, or else to the most cards banked.

    Only whole levels are searched, so one step on the same way is found again, one shorter.
    """
    left = remaining(referee, start)
    seen = {table_key(start)}
    level: list[tuple[Piles, Line]] = [(start, ())]
    fullest = level[0]
    while level:
        if len(seen) > _WIDEST_SEARCH:
            return ()
        found, following = [], []
        for here, line in level:
            for move in distinct_moves(referee, here):
                if move is DRAW:
                    continue
                there = referee.apply(here, move)
                if is_won(there) or remaining(referee, there) < left:
                    found.append((heuristic_after(referee, here, move, there), (*line, move)))
                elif (key := table_key(there)) not in seen:
                    seen.add(key)
                    following.append((there, (*line, move)))
        if found:
            return max(found)[1]
        fullest = max([fullest, *following], key=lambda step: sum(step[0].heights))
        level = following
    return fullest[1]
