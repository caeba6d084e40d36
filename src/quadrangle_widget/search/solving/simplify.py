"""Clean a winning line of detours, and have the referee replay it."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.moves import DRAW, Move, move_of
from ...engine.piles import Piles, is_won
from ...engine.referee import Referee
from ...engine.refusals import why_not


def simplify(referee: Referee, start: Piles, line: Sequence[Move]) -> tuple[Move, ...]:
    moves = list(line)
    while True:
        length = len(moves)
        moves = _without_detours(referee, start, _without_cycles(referee, start, moves))
        if len(moves) == length:
            break
    tables = _replay(referee, start, moves)
    if tables is None or not is_won(tables[-1]):
        raise RuntimeError("The solver found a line that the referee refuses: please report this")
    return tuple(moves)


def _replay(referee: Referee, start: Piles, moves: Sequence[Move]) -> list[Piles] | None:
    """The table before each move and after the last, or None if a move is illegal."""
    tables = [start]
    for move in moves:
        if why_not(referee, tables[-1], move):
            return None
        tables.append(referee.apply(tables[-1], move))
    return tables


def _without_cycles(referee: Referee, start: Piles, moves: list[Move]) -> list[Move]:
    tables = _replay(referee, start, moves) or [start]
    last_seen = {table: index for index, table in enumerate(tables)}
    kept, index = [], last_seen[start]
    while index < len(tables) - 1:
        kept.append(moves[index])
        index = last_seen[tables[index + 1]]
    return kept


def _without_detours(referee: Referee, start: Piles, moves: list[Move]) -> list[Move]:
    """Where a card is parked and then moved on, try leaving it where it was until then."""
    tables = _replay(referee, start, moves) or [start]
    for first in range(len(moves) - 2, -1, -1):
        parked = moves[first]
        if not isinstance(parked.target, int) or (last := _moved_on(tables, moves, first)) is None:
            continue
        shorter = moves[first + 1 : last]
        if moves[last].target != parked.source:
            shorter.append(move_of(parked.source, moves[last].target, parked.size, parked.card))
        replayed = _replay(referee, tables[first], shorter)
        if replayed and replayed[-1] == tables[last + 1]:
            moves[first : last + 1] = shorter
            tables[first : last + 2] = replayed
    return moves


def _moved_on(tables: list[Piles], moves: list[Move], first: int) -> int | None:
    """When the cards that move `first` put down are next picked up."""
    column = int(moves[first].target)
    length = len(tables[first + 1].columns[column - 1])
    for index in range(first + 1, len(moves)):
        move = moves[index]
        if move is not DRAW and move.source == column:
            left = len(tables[index].columns[column - 1]) - move.size
            if left < length:
                return index if move.size == moves[first].size else None
    return None
