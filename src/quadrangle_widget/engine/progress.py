"""Whether a game can go on, and whether banking alone ends it. Nothing here peeks."""

from __future__ import annotations

import heapq
from functools import lru_cache
from itertools import count

from .cards import Card, card_of
from .lines import Steps, distinct_moves, line_of, table_key
from .moves import Move
from .piles import Pile, Piles, height_of, is_won, slots_of
from .referee import Referee, moved_cards

# Past this many positions the question is left to the kernel. Every move waits for the answer, and
# where cards can come back from the foundations no limit is enough.
STUCK_LIMIT = 1_200
_FINISH_LIMIT = 400


@lru_cache(maxsize=64)
def is_stuck(referee: Referee, piles: Piles) -> bool | None:
    """Whether no line banks another card or shows a new one. None if a short search cannot tell."""
    if is_won(piles) or (piles.stock and not piles.redealt):
        return False
    return not _might_go_on(referee, piles) or _goes_nowhere(referee, piles)


def finishing_line(referee: Referee, piles: Piles) -> list[Move] | None:
    """The moves that win by banking alone, if there are any and no card is face down."""
    if piles.stock or len(piles.reserve) > 1 or is_won(piles):
        return None
    # Which twin goes first can matter, so this backtracks.
    pending: list[tuple[Piles, Steps]] = [(piles, None)]
    seen: set[Piles] = set()
    while pending and len(seen) < _FINISH_LIMIT:
        here, before = pending.pop()
        if is_won(here):
            return line_of(before)
        if here not in seen:
            seen.add(here)
            banks = _banks(referee, here)
            steps = [(referee.apply(here, move), (move, before)) for move in banks]
            # Banking evenly looks best, so the lowest card is tried first.
            pending += sorted(steps, key=lambda step: -sum(h * h for h in step[0].heights))
    return None


def _banks(referee: Referee, piles: Piles) -> list[Move]:
    """The banking moves worth trying. Once no fill can follow, only rival twins are a choice."""
    banks = [move for move in referee.legal_moves(piles) if move.target == "f"]
    if not banks or referee.fill_source(piles):
        return banks
    left = [card for pile in (*piles.columns, piles.waste, piles.reserve) for card in pile]
    for move in sorted(banks, key=lambda m: height_of(moved_cards(piles, m)[0], piles.base)):
        card = moved_cards(piles, move)[0]
        height = height_of(card, piles.base)
        if left.count(card) == sum(piles.heights[s] == height for s in slots_of(card.suit, piles)):
            return [move]
    return banks


def _goes_nowhere(referee: Referee, start: Piles) -> bool | None:
    """Digs for the nearest wanted card, since most positions do have a way on."""
    banked, hidden = sum(start.heights), len(start.reserve[:-1])
    wanted = {card for card in referee.hosts if referee.can_bank(start, card)}
    order = count()
    queue = [(0, next(order), start)]
    seen = {table_key(start)}
    while queue:
        if len(seen) > STUCK_LIMIT:
            return None
        here = heapq.heappop(queue)[2]
        for move in distinct_moves(referee, here):
            there = referee.apply(here, move)
            if sum(there.heights) > banked or len(there.reserve[:-1]) < hidden:
                return False
            if (key := table_key(there)) not in seen:
                seen.add(key)
                cost = _digging(there, wanted) + banked - sum(there.heights)
                heapq.heappush(queue, (cost, next(order), there))
    return True


def _digging(piles: Piles, wanted: set[Card]) -> int:
    """How many cards cover the nearest card that a foundation wants."""
    nearest = 104
    for pile in (*piles.columns, piles.waste):
        for depth, card in enumerate(pile[: -nearest - 1 : -1]):
            if card in wanted:
                nearest = depth
                break
    return nearest


def _might_go_on(referee: Referee, piles: Piles) -> bool:
    """Play an easier game, in which a host once uncovered takes any number of cards for ever.

    A group that can move comes apart, and so uncovers each of its cards. If even that reaches no
    wanted card, the real game is stuck, however many ways there are to shuffle cards about.
    """
    if () in piles.columns:
        return True
    columns = [list(column) for column in piles.columns]
    # With a redeal left, any card of the waste or stock may come up.
    loose = piles.stock or referee.can_redeal(piles)
    talon: list[Pile] = [(card,) for card in piles.waste + piles.stock] if loose else [piles.waste]
    others = [list(pile) for pile in (*talon, piles.reserve[-1:])]
    hosts = {column[-1] for column in columns}
    returnable = set(referee.foundation_tops(piles)) if referee.rules.take_back else set()

    def has_host(card: Card) -> bool:
        return not hosts.isdisjoint(referee.hosts[card])

    def goes_with_a_group(column: list[Card]) -> bool:
        return any(has_host(column[-size]) for size in referee.group_sizes(column))

    moved = True
    while moved:
        moved = False
        for index, pile in enumerate(columns + others):
            in_column = index < len(columns)
            while pile:
                if referee.can_bank(piles, pile[-1]):
                    return True
                if not (has_host(pile[-1]) or (in_column and goes_with_a_group(pile))):
                    break
                hosts.add(pile.pop())
                moved = True
                if in_column:
                    if not pile:
                        return True
                    hosts.add(pile[-1])
        for card in [card for card in returnable if has_host(card)]:
            returnable.remove(card)
            hosts.add(card)
            moved = True
            if card.rank != piles.base.rank:
                returnable.add(card_of(card.rank - 1, card.suit))
    return len(piles.reserve) > 1 and not others[-1]
