"""Where every card lies, as one frozen value."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from .cards import PACK_ORDER, SUITS, Card, card_of

Pile = tuple[Card, ...]


class Piles(NamedTuple):
    """Piles run bottom to top, except the stock, which is in drawing order."""

    columns: tuple[Pile, ...]
    # Cards on each foundation, by suit in the order of SUITS, the higher of a pair first.
    heights: tuple[int, ...]
    waste: Pile
    stock: Pile
    reserve: Pile
    # Its rank is the base, and its suit is shown first: spades unless the base is turned.
    base: Card
    # Redeals made. With no limit it stops at 1, so that a fruitless pass repeats a position.
    redealt: int = 0


def is_won(piles: Piles) -> bool:
    return not (piles.stock or piles.waste or piles.reserve or any(piles.columns))


def height_of(card: Card, base: Card) -> int:
    """How many cards lie under this one on a foundation: 0 for the base rank."""
    return (card.rank - base.rank) % 13


def slots_of(suit: str, piles: Piles) -> range:
    """The indexes into `heights` of a suit's foundations."""
    packs = len(piles.heights) // 4
    first = SUITS.index(suit) * packs
    return range(first, first + packs)


def shown_slots(piles: Piles) -> list[tuple[str, int]]:
    """Each foundation's suit and index into `heights`, in the order on screen."""
    lead = piles.base.suit
    suits = lead + SUITS.replace(lead, "")
    return [(suit, slot) for suit in suits for slot in slots_of(suit, piles)]


def foundations(piles: Piles) -> tuple[Pile, ...]:
    """The foundations as cards, in the order on screen."""
    rank, heights = piles.base.rank, piles.heights
    return tuple(ladder(rank, suit)[: heights[slot]] for suit, slot in shown_slots(piles))


@cache
def ladder(base: int, suit: str) -> Pile:
    """A whole foundation, bottom to top."""
    return tuple(card_of(base + step, suit) for step in range(13))


def face_down(piles: Piles) -> Pile:
    """The face-down cards in pack order, which tells nothing of where they lie."""
    return tuple(sorted(piles.stock + piles.reserve[:-1], key=PACK_ORDER.__getitem__))


def hidden_stock(piles: Piles) -> Pile:
    """After a redeal the player has seen every card of the stock go by, in order."""
    return () if piles.redealt else piles.stock


def hidden(piles: Piles) -> Pile:
    """The cards that have never shown, in pack order."""
    return face_down(piles._replace(stock=()) if piles.redealt else piles)


def hidden_count(piles: Piles) -> int:
    return len(hidden_stock(piles)) + len(piles.reserve[:-1])


def turned_from_reserve(before: Piles, after: Piles) -> Pile:
    """The cards that came to its top between two tables, in order."""
    return before.reserve[max(len(after.reserve) - 1, 0) : -1][::-1]


def with_hidden(piles: Piles, cards: Pile) -> Piles:
    """The same table with these as its hidden cards: the stock's first, then the reserve's."""
    drawn = len(hidden_stock(piles))
    stock = cards[:drawn] or piles.stock
    return piles._replace(stock=stock, reserve=cards[drawn:] + piles.reserve[-1:])


def masked(piles: Piles) -> Piles:
    """One value for all the positions that look alike to a player."""
    return with_hidden(piles, hidden(piles))
