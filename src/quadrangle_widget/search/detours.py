"""Taking the wasted moves out of a line. What is left leads to the same table, if not in the same
order of columns.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..engine.lines import table_key
from ..engine.moves import DRAW, Move, Place, move_of
from ..engine.piles import Piles
from ..engine.referee import Referee
from ..engine.refusals import why_not


def tables_along(referee: Referee, start: Piles, moves: Iterable[Move]) -> list[Piles]:
    """The table before each move and after the last. Empty if a move is illegal."""
    tables = [start]
    for move in moves:
        if why_not(referee, tables[-1], move):
            return []
        tables.append(referee.apply(tables[-1], move))
    return tables


def without_detours(referee: Referee, start: Piles, line: Sequence[Move]) -> list[Move]:
    """An illegal line gives none."""
    moves, tables = list(line), tables_along(referee, start, line)
    while tables:
        length = len(moves)
        moves, tables = _without_cycles(moves, tables)
        for first in range(len(moves) - 2, -1, -1):
            _move_once(referee, moves, tables, first)
        if len(kept := _without_a_swap(moves, tables)) < len(moves):
            # Spaces are filled from the left, so under some rules their numbers do matter.
            replayed = tables_along(referee, start, kept)
            if replayed and table_key(replayed[-1]) == table_key(tables[-1]):
                moves, tables = kept, replayed
        if len(moves) == length:
            return moves
    return []


def _without_cycles(moves: list[Move], tables: list[Piles]) -> tuple[list[Move], list[Piles]]:
    last_seen = {table: index for index, table in enumerate(tables)}
    kept = [last_seen[tables[0]]]
    while kept[-1] < len(moves):
        kept.append(last_seen[tables[kept[-1] + 1]])
    return [moves[index] for index in kept[:-1]], [tables[index] for index in kept]


def _without_a_swap(moves: list[Move], tables: list[Piles]) -> list[Move]:
    """To move a whole column to a space only changes their numbers, so later moves can do that."""
    for index, move in enumerate(moves):
        before, after = tables[index : index + 2]
        if isinstance(move.source, int) and isinstance(move.target, int):
            is_to_space = not before.columns[move.target - 1]
            if is_to_space and not after.columns[move.source - 1]:
                other: dict[Place, Place] = {move.source: move.target, move.target: move.source}
                rest = (
                    move_of(
                        other.get(it.source, it.source),
                        other.get(it.target, it.target),
                        it.size,
                        it.card,
                    )
                    for it in moves[index + 1 :]
                )
                return [*moves[:index], *rest]
    return moves


def _move_once(referee: Referee, moves: list[Move], tables: list[Piles], first: int) -> None:
    """Where a card is parked and then moved on, try one move, at the later time or the earlier."""
    if (last := _moved_on(tables, moves, first)) is None:
        return
    parked, target, between = moves[first], moves[last].target, moves[first + 1 : last]
    direct = move_of(parked.source, target, parked.size, parked.card)
    for shorter in (
        [between] if target == parked.source else [[*between, direct], [direct, *between]]
    ):
        replayed = tables_along(referee, tables[first], shorter)
        if replayed and replayed[-1] == tables[last + 1]:
            moves[first : last + 1] = shorter
            tables[first : last + 2] = replayed
            return


def _moved_on(tables: list[Piles], moves: list[Move], first: int) -> int | None:
    """When the cards that move `first` put on a column are next picked up."""
    if first >= len(moves) or not isinstance(column := moves[first].target, int):
        return None
    length = len(tables[first + 1].columns[column - 1])
    for index in range(first + 1, len(moves)):
        move = moves[index]
        if move is not DRAW and move.source == column:
            left = len(tables[index].columns[column - 1]) - move.size
            if left < length:
                return index if move.size == moves[first].size else None
    return None
