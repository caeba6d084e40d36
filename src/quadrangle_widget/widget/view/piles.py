"""The cards' part of a frame: the piles, and what may be done with the cards on them."""

from __future__ import annotations

from ...engine.cards import SUIT_NAMES, card_of, spoken
from ...engine.explain import fill_after
from ...engine.moves import DRAW, Move
from ...engine.piles import foundations, shown_slots
from ...engine.referee import moved_cards
from ...position import Position
from ..protocol.frames import Mark, Pile, PileKind, Play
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
    piles: list[Pile] = [
        {**pile("s", "stock", "Stock"), "hidden": len(stock), "redeal": can_redeal},
        pile("w", "waste", "Waste"),
    ]
    if position.rules.reserve:
        piles.append({**pile("r", "reserve", "Reserve"), "hidden": len(reserve[:-1])})
    for number, (suit, _) in enumerate(shown_slots(position.piles), 1):
        base = card_of(position.base, suit)
        label = f"Foundation {number}, {SUIT_NAMES[suit]}, from the {spoken(base)}"
        piles.append({**pile(f"f{number}", "foundation", label), "base": str(base)})
    numbers = range(1, position.rules.columns + 1)
    return piles + [pile(str(number), "column", f"Column {number}") for number in numbers]


def write_plays(position: Position, ids: CardIds) -> dict[str, Play]:
    """For each card that can be picked up: its targets, and the fill that moving it forces."""
    plays: dict[str, Play] = {}
    for name, cards in ids.layout.items():
        if cards and (not name.startswith("f") or position.rules.take_back):
            plays[str(cards[-1][0])] = {"to": {}}
        if name.isdecimal() and len(cards) > 1 and position.rules.whole_columns:
            plays[str(cards[0][0])] = {"to": {}}
    for move in position.legal_moves:
        for identity in () if move is DRAW else lifted_by(position, ids, move):
            plays[str(identity)]["to"][target_of(position, move)] = str(move)
    for name, cards in ids.layout.items():
        if name.isdecimal() and cards and str(cards[0][0]) in plays and (tag := fill_tag(position)):
            plays[str(cards[0][0])]["fill"] = tag
    return plays


def fill_tag(position: Position) -> str | None:
    """What to show by a column that is about to be emptied."""
    source = position.referee.fill_source(position.piles)
    if source is None:
        return None
    if source == "stock":
        return "then a blind fill"
    return f"then {getattr(position, source)[-1].label} fills here"


def lifted_by(position: Position, ids: CardIds, move: Move) -> list[int]:
    """The cards by which a move can be made: two if both foundations of a suit show its card."""
    if move.card:
        tops = (cards[-1] for name, cards in ids.layout.items() if name[0] == "f" and cards)
        return [identity for identity, card in tops if card is move.card]
    return [ids.layout[str(move.source)][-move.size][0]]


def target_of(position: Position, move: Move) -> str:
    if move.target != "f":
        return str(move.target)
    card = moved_cards(position.piles, move)[0]
    below = () if card.rank == position.base else (card_of(card.rank - 1, card.suit),)
    slots = zip(shown_slots(position.piles), foundations(position.piles), strict=True)
    return next(
        f"f{number}"
        for number, ((suit, _), pile) in enumerate(slots, 1)
        if suit == card.suit and pile[-1:] == below and len(pile) < 13
    )


def write_mark(position: Position, ids: CardIds, move: Move) -> Mark:
    """A move to point out: its card, its two piles and its fill."""
    if move is DRAW:
        return {"card": None, "to": "s", "fill": None}
    fills = fill_after(position.referee, position.piles, move)
    return {
        "card": lifted_by(position, ids, move)[-1],
        "to": target_of(position, move),
        "fill": fill_tag(position) if fills else None,
    }
