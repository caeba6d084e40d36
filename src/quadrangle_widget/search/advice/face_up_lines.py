"""The best line among the face-up cards. It is given masked piles and turns nothing up."""

from __future__ import annotations

import heapq

from ...engine.lines import distinct_moves, table_key
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, is_won
from ...engine.referee import Referee
from ..evaluation.heuristic import heuristic, remaining, reveals
from ..kernel.compiled import ready_kernel
from ..kernel.packing import supports
from ..kernel.tree import Tree

# Positions searched for a move while there is a stock, and once there is none to fall back on.
_KERNEL_NODES = (100, 200)
_GENERAL_NODES = (120, 200)
_WIN = 10**6


def best_line(referee: Referee, piles: Piles) -> list[Move]:
    """Empty when the table is best left as it is."""
    if not supports(referee.rules):
        return general_line(referee, piles, _GENERAL_NODES[not piles.stock])[1]
    tree = Tree(referee, piles, fair=True, limit=1 << 12)
    tree.search(ready_kernel(), _KERNEL_NODES[not piles.stock])
    return tree.line_to(tree.best)


def general_line(referee: Referee, start: Piles, budget: int) -> tuple[int, list[Move]]:
    """The best heuristic within reach, and the line to it. A line ends on progress or is empty."""
    best: tuple[int, list[Move]] = (heuristic(referee, start), [])
    queue: list[tuple[int, int, Piles, list[Move]]] = [(0, 0, start, [])]
    seen = {table_key(start)}
    spent = 0
    while queue and spent < budget:
        _, _, here, line = heapq.heappop(queue)
        left = remaining(referee, here)
        for move in distinct_moves(referee, here):
            if move is DRAW or move.card:
                continue
            spent += 1
            there = referee.apply(here, move)
            if (key := table_key(there)) in seen:
                continue
            seen.add(key)
            value = heuristic_after(referee, here, move, there) - len(line) // 2
            if value > best[0] and (move.target == "f" or remaining(referee, there) < left):
                best = value, [*line, move]
            if not reveals(here, move, there):
                heapq.heappush(queue, (-value, spent, there, [*line, move]))
    return best


def heuristic_after(referee: Referee, before: Piles, move: Move, after: Piles) -> int:
    """A blind fill is valued as the space that it fills."""
    if is_won(after):
        return _WIN
    blind = len(after.stock) < len(before.stock)
    return heuristic(referee, referee.carry(before, move) if blind else after)
