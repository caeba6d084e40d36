"""Moves and their notation."""

from __future__ import annotations

import re

from .cards import Card, Interned, find_card, plain
from .errors import NotationError, quoted

# A column counted from 1, or "w", "r", "s" or "f".
Place = int | str

DASH = r"->|[-‐‑–—−→]"
# What chess writes after a move to judge it.
GLYPH = r"[!?]{1,2}|\$[0-9]{1,3}"
_DASH = re.compile(DASH)
_GROUP = re.compile(r"(.+)[X×]([1-9][0-9]?)")
_COLUMN = re.compile(r"[1-9][0-9]?")
_LONGEST = 40


class Move(Interned):
    """One move. It is also its own notation, so `"3-f" in position.legal_moves` works.

    `source` is a column number, `"w"`, `"r"`, `"f"`, or `"s"` for a draw. `target` is a column
    number, `"f"`, or `"w"` for a draw. `size` counts the cards of a group, and `card` is the
    card taken back from a foundation, or None.

    >>> move = qw.Move("2-4x3")
    >>> move.source, move.target, move.size
    (2, 4, 3)
    """

    __slots__ = ("card", "size", "source", "target")
    source: Place
    target: Place
    size: int
    card: Card | None

    def __new__(cls, text: str) -> Move:
        if known := known_move(text):
            return known
        source, target, size, back = read_parts(text)
        if isinstance(source, Card) or isinstance(target, Card):
            raise NotationError(
                f"{quoted(text)} names a card, which only a position can find: "
                "use position.move(text)"
            )
        return move_of(source, target, size or 1, back)


def known_move(text: object) -> Move | None:
    """The move that is written exactly so, if it has been met before. This spares the reading."""
    return _BY_TEXT.get(text) if isinstance(text, str) else None


def move_of(source: Place, target: Place, size: int = 1, card: Card | None = None) -> Move:
    text = f"{source}{card or ''}-{target}" + (f"x{size}" if size > 1 else "")
    if source == "s":
        text = "draw"
    if known := _BY_TEXT.get(text):
        return known
    move = str.__new__(Move, text)
    for name, value in (("source", source), ("target", target), ("size", size), ("card", card)):
        object.__setattr__(move, name, value)
    return _BY_TEXT.setdefault(text, move)


def read_parts(text: object) -> tuple[Place, Place, int | None, Card | None]:
    """Source, target, group size if given, and the card taken back. Either end may be a Card."""
    if isinstance(text, str) and len(text) <= _LONGEST:
        if plain(text) == "DRAW":
            return "s", "w", None, None
        ends = [end.strip() for end in _DASH.split(plain(text))]
        if len(ends) == 2:
            group = _GROUP.fullmatch(ends[1])
            back = find_card(ends[0][1:]) if ends[0].startswith("F") else None
            source = "f" if back else _read_place(ends[0], ("W", "R"))
            target = _read_place(group[1].strip() if group else ends[1], ("F",))
            if source and target:
                return source, target, int(group[2]) if group else None, back
    raise NotationError(
        f"{quoted(text)} is not a move: write draw, or FROM-TO as in 3-f, w-5, r-2, 2-4x3, "
        "f7S-4 or 9S-10S"
    )


def is_move_text(text: object) -> bool:
    if known_move(text):
        return True
    try:
        read_parts(text)
    except NotationError:
        return False
    return True


def _read_place(text: str, letters: tuple[str, ...]) -> Place | None:
    if text in letters:
        return text.lower()
    return int(text) if _COLUMN.fullmatch(text) else find_card(text)


_BY_TEXT: dict[str, Move] = {}
DRAW = move_of("s", "w")
