"""The search for a win through the referee. It is slow, and it serves any rules."""

from __future__ import annotations

import heapq
import random
from collections.abc import Hashable

from ...engine.lines import Steps, distinct_moves, line_of, table_key
from ...engine.moves import Move
from ...engine.piles import Piles, is_won
from ...engine.referee import Referee
from ..evaluation.heuristic import heuristic

# An upper estimate of the tuples that hold a table, its key and its line.
_STATE_BYTES = 1_600


class GeneralSearch:
    """Best first among tables with the same stock, in ever wider sweeps. Resumable.

    No table is dropped, so running out of them is a proof. When memory is full it starts
    again with noise on the scores.
    """

    def __init__(self, referee: Referee, piles: Piles, memory_mb: float) -> None:
        self._referee, self._start = referee, piles
        self._limit = int(memory_mb * 1e6) // _STATE_BYTES
        self._rng = random.Random(0)
        self._noise = 0
        self.nodes = 0
        self.line: list[Move] | None = None
        self.proved_lost = False
        self._begin()

    def search(self, budget: int) -> None:
        """Go on until `nodes` reaches `budget` or there is a verdict."""
        while self.nodes < budget and self.line is None:
            if not self._waiting:
                self.proved_lost = True
                return
            if len(self._seen) > self._limit:
                self._noise = 15
                self._begin()
            elif self._quota and self._layers[self._layer]:
                self._quota -= 1
                self._waiting -= 1
                self._expand(*heapq.heappop(self._layers[self._layer])[2:])
            else:
                self._next_layer()

    def _begin(self) -> None:
        # With redeals the stock grows again, so there is one layer.
        drawn = 0 if self._referee.rules.redeals else len(self._start.stock)
        self._layers: list[list[tuple[int, int, Piles, Steps]]] = [[] for _ in range(drawn + 1)]
        self._seen: set[Hashable] = {table_key(self._start)}
        self._layers[0].append((0, 0, self._start, None))
        self._waiting, self._layer, self._width, self._quota = 1, 0, 6, 6

    def _next_layer(self) -> None:
        self._layer = (self._layer + 1) % len(self._layers)
        if self._layer == 0:
            self._width = min(3 * self._width, self._limit)
        self._quota = self._width * (8 if self._layer == len(self._layers) - 1 else 1)

    def _expand(self, here: Piles, steps: Steps) -> None:
        referee, last = self._referee, len(self._layers) - 1
        for move in distinct_moves(referee, here):
            self.nodes += 1
            there = referee.apply(here, move)
            if (key := table_key(there)) in self._seen:
                continue
            if is_won(there):
                self.line = line_of((move, steps))
                return
            self._seen.add(key)
            cost = int(self._noise * self._rng.random()) - heuristic(referee, there)
            layer = self._layers[last and last - len(there.stock)]
            heapq.heappush(layer, (cost, self.nodes, there, (move, steps)))
            self._waiting += 1
