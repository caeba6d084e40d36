"""A game as the formats see it: a flat list of moves, each naming the one that it follows."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from ..engine.errors import NotationError, quoted
from ..engine.piles import Piles
from ..engine.rules import Rules
from .build import NONE_FILLED, Filled

MAX_MOVES = 200_000
MAX_COMMENT = 10_000


class SavedMove(NamedTuple):
    # The move that this follows, counted from 1 and listed before it; 0 is the start.
    # Of those that follow one move, the first listed is the continuation.
    parent: int
    move: str
    comment: str = ""
    # Undone together with the move before, as in a Finish.
    joined: bool = False
    # Laid out to be looked at, and never played.
    shown: bool = False
    # A branch that was tried before the continuation was.
    earlier: bool = False
    # Where it stood in a text, for messages.
    line: int = 0
    # Arrows and highlights, as text that is yet to be checked against the table.
    marks: str = ""


class Saved(NamedTuple):
    rules: Rules
    seed: int | None
    start: Piles
    moves: Sequence[SavedMove] = ()
    # The move after which the game stands.
    current: int = 0
    # The comment and the marks on the start.
    comment: str = ""
    marks: str = ""
    filled: Filled = NONE_FILLED

    @property
    def opening(self) -> Saved:
        """How the game starts, with no move and no note."""
        return Saved(self.rules, self.seed, self.start, filled=self.filled)


def single_line(moves: Iterable[str], joined: Container[int]) -> list[SavedMove]:
    return [SavedMove(n - 1, move, joined=n in joined) for n, move in enumerate(moves, 1)]


def line_length(moves: Sequence[SavedMove]) -> int:
    """How many of the first moves make one line. As a game lists them, that is its current one."""
    return next((n for n, move in enumerate(moves) if move.parent != n), len(moves))


def check_size(moves: int) -> None:
    if moves > MAX_MOVES:
        raise NotationError(
            f"This game is too large: the limit is {MAX_MOVES:,} moves, with all its branches"
        )


def read_comment(text: object) -> str:
    if not isinstance(text, str):
        raise NotationError(f'A comment is text, or "" for none, not {quoted(text)}')
    if len(text) > MAX_COMMENT:
        raise NotationError(f"A comment has at most {MAX_COMMENT:,} characters")
    check_whole_characters("A comment", text)
    return str(text)


def check_whole_characters(what: str, text: str) -> None:
    """No file or record can store half of one."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        half = quoted(text[error.start])
        raise NotationError(f"{what} cannot hold {half}, which is half a character") from None
