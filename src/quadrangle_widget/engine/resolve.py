"""Turn move text that may name cards into the move it means in a position."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol

from .cards import Card
from .errors import IllegalMoveError, NotationError, Refusal, quoted
from .moves import DASH, GLYPH, Move, Place, known_move, move_of, read_parts
from .piles import Pile, Piles, foundations
from .referee import Referee, pile_at
from .refusals import buried, why_not
from .typed_text import visible


class HasMove(Protocol):
    """A hint, or anything else that carries a move."""

    @property
    def move(self) -> Move: ...


Playable = str | HasMove

_INSIDE_A_MOVE = re.compile(rf" (?={DASH}|[xX×][0-9])|(?<=[-‐‑–—−→>]) ")
_JUDGEMENT = re.compile(rf"(?<=\w) ?(?:{GLYPH})(?=$|[ ,;|.])")
# Separators, and a move's number as in "12." or "12)".
_BETWEEN_MOVES = re.compile(r"(?:^|[ ,;|])[0-9]{1,6}[.:)]+(?![0-9]+(?:$|[ ,;|]))|[ ,;|]|\.$")


def split_line(moves: Playable | Iterable[Playable]) -> list[str]:
    """The moves of a line given as a sequence, or as text, numbered or not."""
    if isinstance(moves, Move):
        return [moves]
    if isinstance(moves, str):
        if known_move(moves):
            return [moves]
        closed_up = _INSIDE_A_MOVE.sub("", " ".join(visible(moves).split()))
        closed_up = _JUDGEMENT.sub("", closed_up)
        return [move for move in _BETWEEN_MOVES.split(closed_up) if move]
    if isinstance(moves, Iterable):
        return [move_text(move) for move in moves]
    if isinstance(move := move_text(moves), Move):
        return [move]
    raise NotationError(f"{quoted(moves)} is not a move or a list of moves")


def move_text(given: Any) -> str:
    """The move that a hint carries. Anything else is left for the reader of moves to judge."""
    carried = None if isinstance(given, str) else getattr(given, "move", None)
    text: str = carried if isinstance(carried, Move) else given
    return text


def in_line(error: ValueError, moves: Sequence[str], number: int) -> None:
    """Have an error say which move of a line it is about."""
    if len(moves) > 1:
        error.args = (f"Move {number} of {len(moves)}, {quoted(moves[number - 1])}: {error}",)


def checked(referee: Referee, piles: Piles, text: str) -> Move:
    """The legal move that the text means; anything else raises."""
    if type(text) is Move and not why_not(referee, piles, text):
        return text
    found = resolve(referee, piles, text)
    if isinstance(found, Refusal):
        raise IllegalMoveError(found.message, found.code)
    return found


def resolve(referee: Referee, piles: Piles, text: str) -> Move | Refusal:
    """The legal move that the text means, or why there is none."""
    if move := known_move(text):
        return why_not(referee, piles, move) or move
    meant = _readings(referee, piles, text)
    if isinstance(meant, Refusal):
        return meant
    legal = [move for move in meant if not why_not(referee, piles, move)]
    # A twin on a foundation is meant only when no other one can make the move.
    legal = [move for move in legal if not move.card] or legal
    if len(legal) > 1:
        raise NotationError(f"{quoted(text)} is ambiguous: write {' or '.join(legal)}")
    # A card that is uncovered is more likely meant than a twin with others on it.
    likeliest = legal[0] if legal else min(meant, key=lambda move: move.size > 1)
    return why_not(referee, piles, likeliest) or likeliest


def legal_readings(referee: Referee, piles: Piles, text: str) -> list[Move]:
    """Every legal move that the text could mean."""
    meant = _readings(referee, piles, text)
    return (
        [] if isinstance(meant, Refusal) else [m for m in meant if not why_not(referee, piles, m)]
    )


def _readings(referee: Referee, piles: Piles, text: str) -> list[Move] | Refusal:
    source, target, size, back = read_parts(text)
    sources = [(source, size or 1, back)]
    targets = [target]
    if isinstance(source, Card):
        sources = list(lifts_of(referee, piles, source, size))
        if not sources:
            return _out_of_play(referee, piles, source, size)
    if isinstance(target, Card):
        targets = [n for n, column in enumerate(piles.columns, 1) if column[-1:] == (target,)]
        if not targets:
            message = f"{target.label} is not on top of a column, so nothing can go on it"
            return Refusal("not-in-play", message)
    return [move_of(place, to, count, card) for place, count, card in sources for to in targets]


def lift_sizes(referee: Referee, column: Pile) -> list[int]:
    """How many cards may be picked up: a whole column even if it is no run, to be told so."""
    whole = [len(column)] if referee.moves_groups else []
    return sorted({1, *referee.group_sizes(column), *whole}) if column else []


def lifts_of(
    referee: Referee, piles: Piles, card: Card, size: int | None = None
) -> Iterator[tuple[Place, int, Card | None]]:
    """Where a card can be picked up, and with how many. Of two in one run, the upper is meant."""
    for place in _open_places(piles):
        pile = pile_at(piles, place)
        sizes = lift_sizes(referee, pile if isinstance(place, int) else pile[-1:])
        if found := [n for n in sizes if pile[-n] == card and size in (None, n)]:
            yield place, found[0], None
    if size in (None, 1) and referee.rules.take_back and card in referee.foundation_tops(piles):
        yield "f", 1, card


def _open_places(piles: Piles) -> list[Place]:
    return [*range(1, len(piles.columns) + 1), "w", "r"]


def _out_of_play(referee: Referee, piles: Piles, card: Card, size: int | None) -> Refusal:
    if any(lifts_of(referee, piles, card)):
        return Refusal("one-card", f"{card.label} does not head a group of {size} that can move")
    # The reserve is left out: a refusal must not tell what lies face down.
    for place in _open_places(piles)[:-1]:
        if card in pile_at(piles, place):
            return buried(referee, card, place)
    if not referee.rules.take_back and any(card in pile for pile in foundations(piles)):
        return Refusal("no-take-back", f"{card.label} cannot leave: a banked card never comes back")
    return Refusal("not-in-play", f"{card.label} is not in play: only a pile's top card moves")
