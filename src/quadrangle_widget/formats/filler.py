"""Dealing the cards that nobody named, so that they keep out of the way.

Stored lessons and partial position text depend on every choice made here: none may change.
"""

from __future__ import annotations

from ..engine.cards import Card, card_of
from ..engine.piles import Piles
from ..engine.referee import Referee
from .sketch import Sketch


def deal_rest(referee: Referee, piles: Piles, sketch: Sketch, cards: list[Card]) -> Piles:
    """Fill the unnamed columns and reserve, and put what is left under the stock."""
    if not cards:
        return piles
    rules = referee.rules
    free = [index for index in range(rules.columns) if index + 1 not in sketch.columns]
    sizes = [rules.depth] * len(free)
    if rules.reserve and sketch.reserve is None:
        sizes.append(rules.reserve)

    tops = _quiet_tops(referee, piles, cards, len(sizes))
    cards = list(cards)
    for top in tops:
        cards.remove(top)
    dealt = [[top] for top in tops] + [[] for _ in sizes[len(tops) :]]
    for row in range(1, max(sizes, default=0)):
        for pile, size in zip(dealt, sizes, strict=True):
            if cards and row < size:
                pile.insert(0, cards.pop())

    columns = list(piles.columns)
    for index, pile in zip(free, dealt, strict=False):
        columns[index] = tuple(pile)
    reserve = tuple(dealt[-1]) if len(dealt) > len(free) else piles.reserve
    return piles._replace(columns=tuple(columns), reserve=reserve, stock=piles.stock + tuple(cards))


def _quiet_tops(referee: Referee, piles: Piles, cards: list[Card], count: int) -> list[Card]:
    """Top cards that cannot move or be built on: not later either, if there are enough."""
    hosts = referee.hosts
    open_piles = (*piles.columns, piles.waste, piles.reserve)
    showing = {column[-1] for column in piles.columns if column}
    in_play = {pile[-1] for pile in open_piles if pile}
    if referee.rules.take_back:
        in_play.update(referee.foundation_tops(piles))
    named = {card for pile in (*open_piles, piles.stock) for card in pile}

    wanted_now = {host for card in in_play for host in hosts[card]}
    wanted_later = {host for card in named for host in (*hosts[card], _next_up(card))}
    immobile = [c for c in cards if not referee.can_bank(piles, c) and showing.isdisjoint(hosts[c])]
    quiet = [card for card in immobile if card not in wanted_now]
    remote = [c for c in quiet if c not in wanted_later | named and named.isdisjoint(hosts[c])]

    best: list[Card] = []
    for pool in (remote, quiet, immobile):
        # Alternate ranks never build on each other, so those orders pack the most in.
        for parity in (None, 0, 1):
            chosen: list[Card] = []
            for card in sorted(pool, key=lambda c: (c.rank - piles.base.rank) % 13 % 2 == parity):
                if not any(card in hosts[other] or other in hosts[card] for other in chosen):
                    chosen.append(card)
                    if len(chosen) >= count:
                        return chosen[:count]
            best = max(best, chosen, key=len)
    others = list(cards)
    for card in best:
        others.remove(card)
    return (best + sorted(others, key=lambda card: card not in immobile))[:count]


def _next_up(card: Card) -> Card:
    return card_of(card.rank + 1, card.suit)
