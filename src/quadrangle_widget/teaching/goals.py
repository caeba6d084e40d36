"""Goals written as text, so that a lesson file needs no code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

from ..engine.cards import Card
from ..engine.errors import NotationError, quoted
from ..engine.piles import is_won
from ..formats.sketch import read_cards
from ..position import Position

Goal = Callable[[Position], object]

_LONGEST = 500
_FORMS = (
    "win, bank CARDS, banked NUMBER, uncover CARDS, place CARD on CARD, draw NUMBER, "
    "empty waste, empty stock or empty reserve"
)


def read_goal(text: str, start: Position) -> Goal:
    """Parts joined by "and" must all hold. Cards are counted against the start, as twins abound."""
    if len(text) > _LONGEST:
        raise NotationError(f"A goal has at most {_LONGEST} characters")
    parts = [_read_part(part, start) for part in " ".join(text.lower().split()).split(" and ")]
    return lambda position: all(part(position) for part in parts)


def _read_part(text: str, start: Position) -> Goal:
    verb, _, rest = text.partition(" ")
    number = int(rest) if re.fullmatch(r"[0-9]{1,3}", rest) else None
    if text == "win":
        return lambda position: is_won(position.piles)
    if verb == "bank" and (cards := read_cards(rest)):
        return _more(_banked, cards, start)
    if verb == "uncover" and (cards := read_cards(rest)):
        return _more(lambda position: [*_on_top(position), *_banked(position)], cards, start)
    if verb == "place" and len(pair := rest.split(" on ")) == 2:
        return _more(_pairs, [(Card(pair[1]), Card(pair[0]))], start)
    if verb == "banked" and number is not None:
        return lambda position: position.banked >= number
    if verb == "draw" and number is not None:
        return lambda position: len(start.stock) - len(position.stock) >= number
    if verb == "empty" and rest in ("waste", "stock", "reserve"):
        return lambda position: not getattr(position, rest)
    raise NotationError(f"{quoted(text)} is not a goal: write {_FORMS}, joined by 'and'")


def _more(
    find: Callable[[Position], Iterable[object]], wanted: Iterable[object], start: Position
) -> Goal:
    before = Counter(find(start))
    needed = Counter({item: before[item] + more for item, more in Counter(wanted).items()})
    return lambda position: not needed - Counter(find(position))


def _banked(position: Position) -> list[Card]:
    return [card for pile in position.foundations for card in pile]


def _on_top(position: Position) -> list[Card]:
    return [pile[-1] for pile in (*position.columns, position.waste, position.reserve) if pile]


def _pairs(position: Position) -> list[tuple[Card, Card]]:
    return [pair for column in position.columns for pair in pairwise(column)]
