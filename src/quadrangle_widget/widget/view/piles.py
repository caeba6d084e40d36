"""The piles of a frame, and the tables by which the page shows a move ahead of Python."""

from __future__ import annotations

from ...engine.cards import SUIT_NAMES, spoken
from ...engine.piles import ladder, shown_slots
from ...position import Position
from ..protocol.frames import Pile, PileKind
from .card_ids import CardIds


def write_hosts(position: Position, ids: CardIds) -> dict[str, str]:
    showing = {card for cards in ids.layout.values() for _, card in cards}
    return {str(card): " ".join(position.referee.hosts[card]) for card in sorted(showing)}


def write_piles(position: Position, ids: CardIds) -> list[Pile]:
    def pile(name: str, kind: PileKind, label: str) -> Pile:
        cards = [(identity, str(card)) for identity, card in ids.layout.get(name, ())]
        return {"name": name, "kind": kind, "label": label, "cards": cards}

    stock, reserve = position.piles.stock, position.piles.reserve
    can_redeal = not stock and position.referee.can_draw(position.piles)
    draw = position.rules.draw
    piles: list[Pile] = [
        {**pile("s", "stock", "Stock"), "hidden": len(stock), "redeal": can_redeal, "draw": draw},
        pile("w", "waste", "Waste"),
    ]
    if position.rules.reserve:
        piles.append({**pile("r", "reserve", "Reserve"), "hidden": len(reserve[:-1])})
    for number, (suit, _) in enumerate(shown_slots(position.piles), 1):
        cards = ladder(position.base, suit)
        label = f"Foundation {number}, {SUIT_NAMES[suit]}, from the {spoken(cards[0])}"
        foundation = pile(f"f{number}", "foundation", label)
        piles.append({**foundation, "base": str(cards[0]), "ladder": " ".join(cards)})
    numbers = range(1, position.rules.columns + 1)
    return piles + [pile(str(number), "column", f"Column {number}") for number in numbers]


def write_fills(position: Position) -> list[str]:
    return [source[0] for source in position.rules.fill]
