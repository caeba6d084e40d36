"""What every search through the referee needs."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from .moves import Move
from .piles import Piles
from .referee import Referee

# A line's last move and the steps before it. Lines that begin alike share their beginning.
Steps = tuple[Move, "Steps"] | None


def line_of(steps: Steps) -> list[Move]:
    moves = []
    while steps:
        move, steps = steps
        moves.append(move)
    return moves[::-1]


def table_key(piles: Piles) -> Hashable:
    """Equal for tables that differ only in the order of their columns."""
    return (tuple(sorted(piles.columns)), *piles[1:])


def distinct_moves(referee: Referee, piles: Piles) -> Iterator[Move]:
    """The legal moves, less those that only choose another space or swap a column with one."""
    columns = piles.columns
    space = columns.index(()) + 1 if () in columns else 0
    for move in referee.legal_moves(piles):
        if space and isinstance(move.target, int) and not columns[move.target - 1]:
            whole = isinstance(move.source, int) and len(columns[move.source - 1]) == move.size
            if whole or move.target != space:
                continue
        yield move
