"""What a step says to a try that the rules refuse."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.errors import NotationError, quoted
from ..engine.moves import DRAW, Place, is_move_text, read_parts
from ..engine.refusals import CODES
from ..engine.resolve import lifts_of
from ..position import Position
from .item import read_replies

# No move goes there, so the notation has none, but a player may well drop a card on it.
_TO_THE_WASTE = re.compile("-[wW]$")


class IllegalTry(NamedTuple):
    """The names that each end goes by, its pile's and its card's. A mere lift has no target."""

    code: str
    source: frozenset[Place]
    target: frozenset[Place] | None
    size: int = 1


def read_refusals(refusals: object) -> dict[str, str]:
    read = {}
    for key, said in read_replies("refusals", refusals, "illegal moves"):
        is_move = isinstance(key, str) and is_move_text(_TO_THE_WASTE.sub("-f", key))
        if not (is_move or str(key).lower() in CODES):
            raise NotationError(
                f"{quoted(key)} in refusals is neither one move nor a rule's code: "
                f"write a move such as 6C-7H, or one of {', '.join(CODES)}"
            )
        read[key if is_move else key.lower()] = said
    return read


def reply_to(refusals: Mapping[str, str], tried: IllegalTry) -> str | None:
    """The reply to that very move; else to one between those piles; else to the rule it broke."""
    alike = []
    for key, said in refusals.items():
        if key not in CODES:
            source, target, size, back = read_parts(_TO_THE_WASTE.sub("-f", key))
            target = "w" if _TO_THE_WASTE.search(key) else target
            reaches = tried.code == "buried" if tried.target is None else target in tried.target
            if (back or source) in tried.source and reaches:
                if isinstance(source, Card) or (size or 1) == tried.size:
                    return said
                alike.append(said)
    return alike[0] if alike else refusals.get(tried.code)


def try_of(position: Position, text: str, code: str) -> IllegalTry:
    source, target, size, back = read_parts(text)
    if isinstance(source, Card) and not size:
        lifts = lifts_of(position.referee, position.piles, source)
        size = min((count for _, count, _ in lifts), default=1)
    lifted = _names(position, back or source, size or 1)
    onto = frozenset("w") if text == DRAW else _names(position, target, 1)
    return IllegalTry(code, lifted, onto, size or 1)


def _names(position: Position, end: Place, depth: int) -> frozenset[Place]:
    piles: dict[Place, tuple[Card, ...]] = {"w": position.waste, "r": position.reserve[-1:]}
    piles |= dict(enumerate(position.columns, 1))
    if isinstance(end, Card):
        return frozenset([end, *(name for name, pile in piles.items() if end in pile[-depth:][:1])])
    return frozenset([end, *piles.get(end, ())[-depth:][:1]])
