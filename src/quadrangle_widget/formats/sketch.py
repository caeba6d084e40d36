"""A sketch of a position: the cards that someone named, and where."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import TypeVar

from ..engine.cards import Card, find_card, parse_rank
from ..engine.errors import NotationError, quoted
from ..engine.guesses import Guess, is_guess
from ..engine.piles import Pile, Piles, foundations
from ..engine.sequences import Foundation

Cards = str | Iterable[str]
Columns = Iterable[Cards | None] | Mapping[int, Cards]
_T = TypeVar("_T")

_BETWEEN = re.compile(r"[\s,;|]+")
_NOTHING = (["-"], ["–"], ["—"], ["empty"], ["(empty)"], ["none"])
# Far more than any pile can hold, yet small enough to refuse at once.
_MOST = 500


@dataclass
class Sketch:
    """None stands for a pile that was not named, and () for one named as empty."""

    base: Card | int | None = None
    columns: dict[int, Pile] = field(default_factory=dict)
    # Each is a whole foundation, or just its top card.
    foundations: list[Pile] | None = None
    waste: Pile = ()
    stock: Pile = ()
    reserve: Pile | None = None
    redealt: int = 0
    # The suit in each place, "" if it is not known, when the foundations were given as a list.
    suits_shown: tuple[str, ...] = ()
    # Of a real table, which is to be followed. These count the named cards too.
    stock_size: int | None = None
    reserve_size: int | None = None
    # Whether each `Guess` in its piles is a card of a real table that is yet to be named.
    is_followed: bool = False

    @property
    def is_sized(self) -> bool:
        return (self.stock_size, self.reserve_size) != (None, None)

    @property
    def named(self) -> Pile:
        """Its cards, but for those on the foundations."""
        piles = (*self.columns.values(), self.waste, self.stock, self.reserve or ())
        return tuple(card for pile in piles for card in pile)

    def written(self, pile: Pile) -> str:
        return " ".join(
            f"{card}?" if self.is_followed and is_guess(card) else card for card in pile
        )


def sketch_of(piles: Piles, *, is_followed: bool = False) -> Sketch:
    """The sketch that names every card."""
    tops = [pile[-1:] for pile in foundations(piles) if pile]
    columns, loose = dict(enumerate(piles.columns, 1)), (piles.waste, piles.stock, piles.reserve)
    return Sketch(piles.base, columns, tops, *loose, piles.redealt, is_followed=is_followed)


def read_sketch(
    *,
    base: object,
    columns: Columns,
    foundations: Cards | Iterable[Cards] | None,
    waste: Cards,
    stock: Cards,
    reserve: Cards | None,
    redealt: int,
    stock_size: int | None,
    reserve_size: int | None,
) -> Sketch:
    if type(redealt) is not int or not 0 <= redealt <= _MOST:
        raise NotationError(f"redealt counts the redeals made, and cannot be {quoted(redealt)}")
    for name, size in (("stock_size", stock_size), ("reserve_size", reserve_size)):
        if size is not None and (type(size) is not int or not 0 <= size <= _MOST):
            raise NotationError(f"{name} counts cards, and cannot be {quoted(size)}")
    if isinstance(stock, int):
        raise NotationError(f"stock lists cards: give their number as stock_size={quoted(stock)}")
    if not isinstance(foundations, str | None):
        foundations = _listed(foundations, "a list of foundations")
    sketch = Sketch(
        None if base is None else read_base(base),
        _read_columns(columns),
        None if foundations is None else read_foundations(foundations),
        read_pile(waste),
        read_pile(stock),
        None if reserve is None else read_pile(reserve),
        redealt,
        () if isinstance(foundations, str | None) else tuple(map(_suit_of, foundations)),
        stock_size,
        reserve_size,
    )
    sketch.is_followed = any(map(is_guess, sketch.named))
    return sketch


def read_cards(cards: Cards) -> Pile:
    return tuple(map(Card, _words(cards)))


def read_pile(cards: Cards) -> Pile:
    """In a pile of a position, a card with a question mark is only a guess."""
    return tuple(map(_card_or_guess, _words(cards)))


def _card_or_guess(word: str) -> Card:
    if not (isinstance(word, str) and word.endswith("?")):
        return word if isinstance(word, Card) else Card(word)
    if not word.strip("?"):
        raise NotationError(
            "leave out the cards that do not show, and give the stock size or the reserve size"
        )
    return Guess(word[:-1])


def _words(cards: Cards) -> list[str]:
    if isinstance(cards, str):
        words = [word for word in _BETWEEN.split(cards, _MOST + 1) if word]
        if [word.lower() for word in words] in _NOTHING:
            return []
    else:
        words = _listed(cards, "a pile of cards")
    if len(words) > _MOST:
        raise NotationError(f"A pile of more than {_MOST} cards cannot be read")
    return words


def read_base(base: object) -> Card | int:
    """A rank, or the turned card itself, whose suit is then shown first."""
    return (find_card(base) if isinstance(base, str) else None) or parse_rank(base)


def _read_columns(columns: Columns) -> dict[int, Pile]:
    if isinstance(columns, str):
        raise NotationError(f"columns is a list with a pile for each column: [{quoted(columns)}]")
    numbered: Iterable[tuple[int, Cards | None]]
    if isinstance(columns, Mapping):
        numbered = _listed(columns.items(), "columns")
    else:
        numbered = enumerate(_listed(columns, "a list of columns"), 1)
    named = {number: read_pile(cards) for number, cards in numbered if cards is not None}
    for number in named:
        if type(number) is not int or abs(number) > _MOST:
            raise NotationError(f"{quoted(number)} is not a column number")
    return named


def read_foundations(given: Cards | Iterable[Cards]) -> list[Pile]:
    """Text lists top cards. A list holds, for each foundation, its top card or all its cards."""
    if isinstance(given, str):
        return [(card,) for card in read_cards(given)]
    return [
        pile for cards in _listed(given, "a list of foundations") if (pile := read_cards(cards))
    ]


def _suit_of(foundation: Cards) -> str:
    if isinstance(foundation, Foundation):
        return foundation.suit
    return next((card.suit for card in read_cards(foundation)), "")


def _listed(items: Iterable[_T], what: str) -> list[_T]:
    if not isinstance(items, Iterable):
        raise NotationError(f"{quoted(items)} is not {what}")
    return list(islice(items, _MOST + 1))
