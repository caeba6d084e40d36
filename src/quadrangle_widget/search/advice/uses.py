"""What a card on the table is good for, beyond the moves of a plan."""

from __future__ import annotations

from ...engine.cards import Card
from ...engine.piles import Piles, height_of, hidden, hidden_stock, slots_of
from ...engine.referee import Referee
from .claims import Copy
from .steps import copies_in

# A card is wanted soon if at most this many must be banked before it.
_SOON = 2


def wait_of(piles: Piles, card: Card) -> int:
    """How many cards must be banked before this one can be."""
    height = height_of(card, piles.base)
    tops = (piles.heights[slot] for slot in slots_of(card.suit, piles))
    return min((height - top for top in tops if top <= height), default=0)


def is_wanted_soon(piles: Piles, card: Card) -> bool:
    return 0 < wait_of(piles, card) <= _SOON


def waiting_guest(referee: Referee, piles: Piles, host: Card, moved: set[Copy]) -> Copy | None:
    """A card that will need this host: first one in the waste, then in a column, then a hidden one.

    Not one that is `moved` or can be banked, nor one that could go there now and is left lying.
    """
    guests = [
        card
        for card, hosts in referee.hosts.items()
        if host in hosts and not referee.can_bank(piles, card)
    ]
    copies = copies_in(piles)
    in_waste, found = copies["w"][: len(piles.waste)], list[Copy]()
    if any(pile[-1].card in guests and pile[-1] not in moved for pile in [in_waste] if pile):
        return None
    found += in_waste[::-1] + ([] if hidden_stock(piles) else copies["w"][len(in_waste) :])
    for number, column in enumerate(piles.columns, 1):
        found += [
            copy
            for copy in copies[number][:-1]
            if not (copy.place and column[copy.place - 1] in referee.hosts[copy.card])
        ]
    found += [Copy(card, "s", 0) for card in hidden(piles)]
    return next((copy for copy in found if copy.card in guests and copy not in moved), None)
