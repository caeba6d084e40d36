"""Which cards can be banked without ever costing the game. Nothing here peeks."""

from __future__ import annotations

from .cards import Card
from .moves import Move
from .piles import Piles, height_of, slots_of
from .referee import Referee, moved_cards


def safe_banks(referee: Referee, piles: Piles) -> list[Move]:
    """Harmless banking moves, one after another, for as long as there are any."""
    line = []
    while move := next(
        (m for m in referee.legal_moves(piles) if m.target == "f" and is_safe(referee, piles, m)),
        None,
    ):
        line.append(move)
        piles = referee.apply(piles, move)
    return line


def is_safe(referee: Referee, piles: Piles, move: Move) -> bool:
    # Left in play, a card could hold a column until a better one is drawn to fill it. Putting off
    # the move that empties the column does as well, unless spaces stay open between draws.
    if _draws_change_fills(referee, piles) and referee.rules.fill != ("waste", "stock"):
        return False
    card = moved_cards(piles, move)[0]
    if not isinstance(move.source, int):
        return _leaves_order(referee, piles, move) and _is_spare(referee, piles, card)
    under = piles.columns[move.source - 1][:-1]
    if not under and (referee.fill_source(piles) or _draws_change_fills(referee, piles)):
        return False
    can_return = referee.rules.take_back and (not under or under[-1] in referee.hosts[card])
    return _is_spare(referee, piles, card, can_return=can_return)


def _draws_change_fills(referee: Referee, piles: Piles) -> bool:
    return referee.can_draw(piles) and not {"waste", "stock"}.isdisjoint(referee.rules.fill)


def _leaves_order(referee: Referee, piles: Piles, move: Move) -> bool:
    """Whether taking a card from the waste or the reserve changes nothing else that comes up."""
    # When cards are drawn several at a time, one fewer changes which show after a redeal.
    regroups = referee.rules.draw > 1 and referee.can_redeal(piles)
    return not (move.source == "w" and regroups and len(piles.waste + piles.stock) > 1)


def _is_spare(referee: Referee, piles: Piles, card: Card, *, can_return: bool = False) -> bool:
    """Whether its twin loses no place by it, and no card could need it as a host."""
    # A rank at a time: where suits mix, each guest is reached by way of several hosts.
    cards, height = {card}, height_of(card, piles.base)
    while cards:
        if any(_lowest(piles, each) < height for each in cards):
            return False
        height = (height - 1) % 13
        cards = {guest for guest, hosts in referee.hosts.items() if not cards.isdisjoint(hosts)}
        # A banked card that may come back could host others in its turn.
        if can_return or not referee.rules.take_back:
            cards = {guest for guest in cards if _lowest(piles, guest) <= height}
        # The last rank goes on a base card. Any other guest may be as good as banked itself.
        if cards and height == 12:
            return False
        can_return = False
    return True


def _lowest(piles: Piles, card: Card) -> int:
    """The height of the lower foundation of a card's suit."""
    return min(piles.heights[slot] for slot in slots_of(card.suit, piles))
