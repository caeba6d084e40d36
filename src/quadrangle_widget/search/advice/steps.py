"""A plan as a player follows it: which card each move picks up, covers and uncovers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from ...engine.explain import Fill, fill_after
from ...engine.moves import DRAW, Move, Place
from ...engine.piles import Pile, Piles, hidden_stock
from ...engine.referee import Referee
from .claims import Copy


class Traced(NamedTuple):
    """A move other than a draw. `card` is picked up with `riders` on it; `filler` is the fill."""

    step: int  # its index in the plan
    move: Move
    card: Copy
    riders: list[Copy]
    onto: Copy | None
    uncovers: Copy | None
    fill: Fill | None
    filler: Copy | None


def steps_of(piles: Piles, plan: Sequence[Move]) -> list[tuple[Move, ...]]:
    """Each move is a step, but through a stock that has been seen a series of draws is one."""
    steps: list[tuple[Move, ...]] = []
    for is_known_draw, group in groupby(plan, lambda it: it is DRAW and not hidden_stock(piles)):
        moves = tuple(group)
        steps += [moves] if is_known_draw else [(move,) for move in moves]
    return steps


def copies_in(piles: Piles) -> dict[Place, list[Copy]]:
    """Of each column, the reserve, and the waste with the stock after it."""
    named: dict[Place, Pile] = dict(enumerate(piles.columns, 1))
    named |= {"w": piles.waste + piles.stock, "r": piles.reserve}
    return {
        pile: [Copy(card, pile, place) for place, card in enumerate(cards)]
        for pile, cards in named.items()
    }


def traced(referee: Referee, piles: Piles, plan: Sequence[Move]) -> Iterator[Traced]:
    """It ends where a card from the stock fills a space."""
    copies = copies_in(piles)

    def lift(pile: Place, size: int, table: Piles) -> list[Copy]:
        end = len(table.waste) if pile == "w" else len(copies[pile])
        cards, copies[pile][end - size : end] = copies[pile][end - size : end], []
        return cards

    for step, move in enumerate(plan):
        source, target, fill = move.source, move.target, fill_after(referee, piles, move)
        if move is not DRAW:
            carried = referee.carry(piles, move)
            cards = [Copy(move.card, "f", step)] if move.card else lift(source, move.size, piles)
            under = (
                copies[source][: len(carried.waste)] if source == "w" else copies.get(source, [])
            )
            uncovers = under[-1] if under and source != "r" else None
            onto = copies[target][-1] if copies.get(target) else None
            copies.get(target, []).extend(cards)
            filler = lift(fill.source[0], 1, carried)[0] if fill and fill.card else None
            if fill and filler:
                copies[fill.column].append(filler)
            yield Traced(step, move, cards[0], cards[1:], onto, uncovers, fill, filler)
        if fill and not fill.card:
            return
        piles = referee.apply(piles, move)
