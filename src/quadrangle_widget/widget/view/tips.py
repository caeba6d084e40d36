"""Tips for a newcomer: the aim, and then each rule at a table where it matters."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...engine.cards import Card, rank_word
from ...engine.explain import fill_after
from ...engine.moves import DRAW, Move
from ...engine.referee import moved_cards
from ...formats.marks import Spot, face_up
from ...position import Position
from ...records.tips import EXPERIENCED, game_tip
from .descriptions import how_it_differs
from .rulebook import next_higher

_ACE, _KING = 1, 13


class Tip(NamedTuple):
    """`spots` are ringed on the table. `touch_text` is the text for a touch screen.

    `example` is a move that it speaks of, which gets an arrow.
    """

    name: str
    headline: str
    text: str
    spots: tuple[Spot, ...] = ()
    touch_text: str = ""
    example: Move | None = None


def next_tip(position: Position, seen: frozenset[str]) -> Tip | None:
    rules = position.rules
    if EXPERIENCED not in seen and "aim" not in seen:
        return _aim(position)
    if (name := game_tip(rules.name)) not in seen:
        move, example = _example(position)
        text = f"{how_it_differs(rules, position.base)} {example}".strip()
        return Tip(name, f"{rules.title} is new to you.", text, example=move)
    if EXPERIENCED in seen:
        return None
    tips = (tip_of(position) for name, tip_of in _RULES.items() if name not in seen)
    return next(filter(None, tips), None)


def _aim(position: Position) -> Tip:
    rules, (move, example) = position.rules, _example(position)
    text = (
        f"Each takes one suit, from the {rank_word(position.base)} upwards. "
        f"In the columns, a card goes on {next_higher(rules)}. {example}"
    )
    return Tip(
        "aim",
        f"Move all {52 * rules.packs} cards to the ringed piles, the foundations.",
        text.strip(),
        tuple(_top(position, f"f{number}") for number in range(1, 4 * rules.packs + 1)),
        example=move,
    )


def _example(position: Position) -> tuple[Move | None, str]:
    for move, card, host in _builds(position):
        if host.rank == card.rank + 1:
            return move, f"Here the {card.label} can go on the {host.label}."
    return None, ""


def _moving(position: Position) -> Tip:
    groups = ", or a whole column that is in order" if position.rules.whole_columns else ""
    if position.rules.partial_runs:
        groups = ", or a card with others in order on it"
    how = "Drag a card, or {0} it and then its place."
    how += " For a new card, {0} the ringed pile, the stock." * bool(position.stock)
    stock = (("s", -1),) if position.stock else ()
    headline = f"Only an uncovered card moves{groups}."
    return Tip("moving", headline, how.format("click"), stock, how.format("tap"))


def _base(position: Position) -> Tip | None:
    for move, card in _card_moves(position):
        if move.target == "f" and card.rank == position.base:
            whose = "this deal's" if position.rules.base == "turned" else "the"
            text = (
                f"Each one starts from {whose} base, the {rank_word(card.rank)}. "
                "To move a card to a foundation is to bank it."
            )
            spots = (_top(position, move.source),)
            return Tip("base", f"The {card.label} can start a foundation.", text, spots)
    return None


def _wrap(position: Position) -> Tip | None:
    headline = "The ranks wrap round."
    for move, card, host in _builds(position):
        if (card.rank, host.rank) == (_KING, _ACE):
            text = f"Below an ace comes the king, so the {card.label} can go on the {host.label}."
            spots = _top(position, move.source), _top(position, move.target)
            return Tip("wrap", headline, text, spots)
    for move, card in _card_moves(position):
        if move.target == "f" and card.rank == _ACE != position.base:
            text = f"On a foundation the ace follows the king, so the {card.label} can be banked."
            return Tip("wrap", headline, text, (_top(position, move.source),))
    return None


def _fill(position: Position) -> Tip | None:
    for move, card in _card_moves(position):
        if fill := fill_after(position.referee, position.piles, move):
            comes = f"the {fill.card.label} from" if fill.card else "the next card of"
            text = f"Move the {card.label}, and {comes} the {fill.source} takes its place."
            spots = _top(position, move.source), _top(position, fill.source[0])
            return Tip("fill", "An emptied column is refilled at once.", text, spots)
    return None


def _space(position: Position) -> Tip | None:
    if () not in position.columns:
        return None
    number = position.columns.index(()) + 1
    text = "Any card that can move may go there."
    return Tip("space", f"Column {number} stays empty.", text, ((str(number), -1),))


def _reserve(position: Position) -> Tip | None:
    for move, card in _card_moves(position):
        if move.source == "r":
            text = "Its top card is in play, and each one that you take shows the next."
            spots = (_top(position, "r"),)
            return Tip("reserve", f"The {card.label} can leave the reserve.", text, spots)
    return None


def _one_pass(position: Position) -> Tip | None:
    if position.rules.redeals or not (position.waste and position.stock):
        return None
    text = (
        "Its cards go to the waste, where only the top one can be played. "
        f"The next will cover the {position.waste[-1].label}."
    )
    return Tip("one pass", "You go through the stock only once.", text, (_top(position, "w"),))


def _redeal(position: Position) -> Tip | None:
    if position.stock or DRAW not in position.legal_moves:
        return None
    how = "{} its place to turn the waste over. The cards come round in the same order."
    return Tip(
        "redeal", "The stock is empty.", how.format("Click"), (("s", -1),), how.format("Tap")
    )


# In the order in which they are shown, where several matter at once.
_RULES: dict[str, Callable[[Position], Tip | None]] = {
    "moving": _moving,
    "one pass": _one_pass,
    "base": _base,
    "fill": _fill,
    "wrap": _wrap,
    "reserve": _reserve,
    "space": _space,
    "redeal": _redeal,
}


def _card_moves(position: Position) -> Iterator[tuple[Move, Card]]:
    """Those of one card that is not banked."""
    for move in position.legal_moves:
        if move is not DRAW and move.size == 1 and not move.card:
            yield move, moved_cards(position.piles, move)[0]


def _builds(position: Position) -> Iterator[tuple[Move, Card, Card]]:
    """The moves onto another card, with that card."""
    for move, card in _card_moves(position):
        if isinstance(move.target, int) and (column := position.column(move.target)):
            yield move, card, column[-1]


def _top(position: Position, pile: object) -> Spot:
    return str(pile), len(face_up(position.piles).get(str(pile), ())) - 1
