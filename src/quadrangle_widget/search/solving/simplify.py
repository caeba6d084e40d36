"""Clean a winning line of detours, and have the referee replay it."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.moves import Move
from ...engine.piles import Piles, is_won
from ...engine.referee import Referee
from ..detours import tables_along, without_detours


def simplify(referee: Referee, start: Piles, line: Sequence[Move]) -> tuple[Move, ...]:
    moves = without_detours(referee, start, line)
    tables = tables_along(referee, start, moves)
    if not (tables and is_won(tables[-1])):
        raise RuntimeError("The solver found a line that the referee refuses: please report this")
    return tuple(moves)
