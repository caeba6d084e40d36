"""Cards that nobody named, and whose places are therefore our guess.

A table's *marked* piles hold a `Guess` for each. The referee moves one as it does the card.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from .cards import PACK, Card
from .piles import Pile, Piles


class Guess(Card):
    """It equals the card, but is not the same object."""

    __slots__ = ()

    def __new__(cls, text: str) -> Guess:
        return _GUESSES[Card(text)]


def is_guess(card: Card) -> bool:
    return type(card) is Guess


def loose_cards(piles: Piles) -> Pile:
    """All that are not banked. Saved games count them in this order: never change it."""
    return (*chain(*piles.columns), *piles.waste, *piles.stock, *piles.reserve)


def with_loose_cards(piles: Piles, cards: Iterable[Card]) -> Piles:
    """Piles of the same sizes, with these cards in them."""
    left: Iterator[Card] = iter(cards)
    sized = (*piles.columns, piles.waste, piles.stock, piles.reserve)
    *columns, waste, stock, reserve = (tuple(islice(left, len(pile))) for pile in sized)
    return piles._replace(columns=tuple(columns), waste=waste, stock=stock, reserve=reserve)


def unmarked(piles: Piles) -> Piles:
    return with_loose_cards(piles, map(Card, loose_cards(piles)))


def count_guesses(cards: Iterable[Card]) -> int:
    return sum(map(is_guess, cards))


def _guess_of(card: Card) -> Guess:
    guess = str.__new__(Guess, card)
    for name in Card.__slots__:
        object.__setattr__(guess, name, getattr(card, name))
    return guess


_GUESSES = {card: _guess_of(card) for card in PACK}
