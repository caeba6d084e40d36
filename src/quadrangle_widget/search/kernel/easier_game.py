"""Plays an easier game to see where the real one may jam, and marks how far that gets.

A jam is a chain of cards that wait for each other, which no one card's features show. In the
easier game a card that has left its pile is out of the way for good. It has three stages: banking
alone, then building too, then filling spaces from the waste too. It is played once with the cards
that show, and once with the whole stock at hand.
"""

from __future__ import annotations

from . import layout as L
from .layout import (
    AT_HAND,
    HOST,
    HOSTS_FREE,
    NO_CARD,
    NO_FACE,
    NO_SUIT,
    REACHED,
    SPACES,
    TAKEN,
    TOPS,
    WASTE,
    Ints,
)

_FILLING = 2


def mark_easier_game(cells: Ints, at: int, work: Ints, end: int) -> int:
    for with_stock in range(2):
        _set_out(cells, at, work, with_stock)
        for stage in range(3):
            if stage != _FILLING:
                _play(cells, at, work, stage)
            while stage == _FILLING and work[SPACES] and work[TOPS + work[L.COLUMNS]] != NO_CARD:
                work[SPACES] -= 1
                work[HOSTS_FREE + (work[TOPS + work[L.COLUMNS]] >> 1)] += 1
                _lift(cells, at, work, work[L.COLUMNS])
                _play(cells, at, work, stage)
            end = _mark_stage(cells, at, work, end, 3 * with_stock + stage)
            if with_stock and stage != _FILLING:
                end = _mark_stuck_columns(cells, at, work, end, stage)
    return end


def _set_out(cells: Ints, at: int, work: Ints, with_stock: int) -> None:
    """TAKEN counts a face's copies that are banked, and AT_HAND those that could be as well."""
    for suit in range(4):
        high = work[REACHED + 2 * suit] = cells[at + L.HEIGHT + 2 * suit]
        low = work[REACHED + 2 * suit + 1] = cells[at + L.HEIGHT + 2 * suit + 1]
        for height in range(low, 14):
            face = 4 * height + suit
            work[TAKEN + face] = work[AT_HAND + face] = 1 if height < high else 0
            work[HOSTS_FREE + face] = 0
        # Round the corner, a base card is a host.
        work[HOSTS_FREE + suit] = 0
    if with_stock:
        for index in range(L.STOCK + cells[at + L.DRAWN], L.STOCK + work[L.STOCK_SIZE]):
            work[AT_HAND + (work[index] >> 1)] += 1
        for suit in range(4):
            _build_up(work, suit)
    work[SPACES] = 0
    for column in range(work[L.COLUMNS]):
        card = work[TOPS + column] = cells[at + L.TOP + column]
        if card == NO_CARD:
            work[SPACES] += 1
        else:
            work[HOSTS_FREE + (card >> 1)] += 1
    work[TOPS + work[L.COLUMNS]] = cells[at + L.TOP + WASTE]


def _build_up(work: Ints, suit: int) -> None:
    for copies in range(2):
        face = 4 * work[REACHED + 2 * suit + copies] + suit
        while work[AT_HAND + face] > copies:
            face += 4
        work[REACHED + 2 * suit + copies] = face >> 2


def _play(cells: Ints, at: int, work: Ints, stage: int) -> None:
    """Take cards from each pile in turn, the waste first, until none can go."""
    waste = work[L.COLUMNS]
    last_taken_from = -1
    while True:
        for pile in range(waste, -1, -1):
            if pile == last_taken_from:
                return
            card = work[TOPS + pile]
            while card != NO_CARD:
                face = card >> 1
                if work[REACHED + (card & 6) + work[TAKEN + face]] >= face >> 2:
                    work[TAKEN + face] += 1
                elif stage and work[HOSTS_FREE + work[HOST + face]]:
                    work[HOSTS_FREE + work[HOST + face]] -= 1
                    if pile == waste:
                        work[HOSTS_FREE + face] += 1
                else:
                    break
                card = _lift(cells, at, work, pile)
                last_taken_from = pile
        if last_taken_from < 0:
            return


def _lift(cells: Ints, at: int, work: Ints, pile: int) -> int:
    """Put a pile's top card at hand, and give the next."""
    card = work[TOPS + pile]
    work[AT_HAND + (card >> 1)] += 1
    if work[REACHED + (card & 6) + work[AT_HAND + (card >> 1)] - 1] == card >> 3:
        _build_up(work, (card >> 1) & 3)
    card = work[TOPS + pile] = cells[at + card]
    if pile != work[L.COLUMNS]:
        work[SPACES if card == NO_CARD else HOSTS_FREE + (card >> 1)] += 1
    return card


def _mark_stage(cells: Ints, at: int, work: Ints, end: int, stage: int) -> int:
    for suit in range(4):
        reached = work[REACHED + 2 * suit] * 14 + work[REACHED + 2 * suit + 1]
        work[end + suit] = (L.N_REACHED + stage * 196 + reached) * 64 + NO_FACE + suit
    card = work[TOPS + work[L.COLUMNS]]
    left = 0
    end += 4
    if card != NO_CARD:
        work[end] = (L.N_JAM + stage * 13 + _gap(work, card)) * 64 + NO_FACE + ((card >> 1) & 3)
        end += 1
    while card != NO_CARD and left < 23:
        left += 1
        card = cells[at + card]
    work[end] = (L.N_LEFT + (stage * 24 + left) * 13 + min(work[SPACES], 12)) * 64 + NO_SUIT
    return end + 1


def _mark_stuck_columns(cells: Ints, at: int, work: Ints, end: int, stage: int) -> int:
    for column in range(work[L.COLUMNS]):
        card = work[TOPS + column]
        if card != NO_CARD:
            depth = 0
            under = cells[at + card]
            while under != NO_CARD and depth < 3:
                depth += 1
                under = cells[at + under]
            stuck = L.N_STUCK + (stage * 13 + _gap(work, card)) * 4 + depth
            work[end] = stuck * 64 + NO_FACE + ((card >> 1) & 3)
            end += 1
    return end


def _gap(work: Ints, card: int) -> int:
    return (card >> 3) - work[REACHED + (card & 6) + work[TAKEN + (card >> 1)]]
