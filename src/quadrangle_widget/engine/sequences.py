"""Collections of cards and of moves that can be searched by text in any notation."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import Any, SupportsIndex, TypeVar

from .cards import Card, find_card
from .errors import NotationError
from .moves import Move
from .piles import Piles, foundations, shown_slots
from .referee import Referee, referee_for
from .resolve import legal_readings, move_text, resolve

_T = TypeVar("_T")


class CardTuple(tuple[Card, ...]):
    """`"10♥" in pile` is as true as `"TH" in pile`."""

    __slots__ = ()

    def __contains__(self, card: object) -> bool:
        return super().__contains__(_as_card(card))

    def count(self, card: object, /) -> int:
        return super().count(_as_card(card))

    def index(
        self, card: object, start: SupportsIndex = 0, stop: SupportsIndex = sys.maxsize, /
    ) -> int:
        return super().index(_as_card(card), start, stop)


class Foundation(CardTuple):
    """Even when empty it knows its suit, by which `Position.build` keeps the order on screen."""

    suit: str


def foundations_in(piles: Piles) -> tuple[Foundation, ...]:
    shown = tuple(map(Foundation, foundations(piles)))
    for foundation, (suit, _) in zip(shown, shown_slots(piles), strict=True):
        foundation.suit = suit
    return shown


class LegalMoves(tuple[Move, ...]):
    """`"8D-f" in moves` is true when that is a way to write one of them."""

    referee: Referee
    piles: Piles

    def __contains__(self, move: object) -> bool:
        if type(move) is Move:
            return super().__contains__(move)
        try:
            return bool(legal_readings(self.referee, self.piles, move_text(move)))
        except NotationError:
            return False

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)


def legal_moves_in(referee: Referee, piles: Piles) -> LegalMoves:
    moves = LegalMoves(referee.legal_moves(piles))
    moves.referee, moves.piles = referee, piles
    return moves


class MoveDict(dict[Move, _T]):
    """`found["8D-f"]` is the value for the move that this means in the position."""

    def __init__(self, referee: Referee, piles: Piles, values: Mapping[Move, _T]) -> None:
        super().__init__(values)
        self._table = referee.rules, piles

    def __getitem__(self, move: Any) -> _T:
        """For text that fits two moves, the error lists them."""
        try:
            meant = self._meant(move)
        except NotationError as error:
            raise KeyError(str(error)) from None
        return super().__getitem__(meant)

    def __contains__(self, move: object) -> bool:
        try:
            return super().__contains__(self._meant(move))
        except NotationError:
            return False

    def get(self, move: Any, default: Any = None, /) -> Any:
        return super().get(self._meant(move)) if move in self else default

    def _meant(self, move: Any) -> Any:
        rules, piles = self._table
        found = resolve(referee_for(rules, piles.base.rank), piles, move_text(move))
        return found if isinstance(found, Move) else move


def _as_card(given: object) -> object:
    return (find_card(given) or given) if isinstance(given, str) else given
