"""The kernel's search for a win, within a memory cap."""

from __future__ import annotations

import math
import random
from array import array
from collections.abc import Iterator
from itertools import count

from ...engine.moves import Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from . import layout as L
from .compiled import ready_kernel
from .tree import STATE_BYTES, Tree
from .weight_files import shipped

# The most that is added to or taken from a weight, once the learned ones have had their turns.
_SHAKE = 100


def _attempts() -> Iterator[tuple[array[int], bool, float]]:
    """Weights, whether they were learned blind to the stock, and the nodes to spend with them.

    A deal that one score misses for ever is often easy for another, so each gets a short turn
    first. Only the long turns are likely to end in a proof.
    """
    sighted = shipped("sighted").numbers
    yield sighted, False, 120_000
    blind = shipped("blind").numbers
    yield blind, True, 150_000
    # The first stage holds the plain score.
    plain = sighted[: L.STAGE] * L.STAGES
    yield array("i", (w // 3 + p for w, p in zip(sighted, plain, strict=True))), False, 60_000
    yield blind, True, 1_000_000
    yield sighted, False, math.inf
    for attempt in count():
        fraction, is_blind = random.Random(attempt).random, attempt % 2 == 0
        shake = [int(_SHAKE * (2 * fraction() - 1)) for _ in range(L.STAGE)]
        shakes = [0] * L.STAGE + shake * (L.STAGES - 1)
        shaken = map(sum, zip(blind if is_blind else sighted, shakes, strict=True))
        yield array("i", shaken), is_blind, 400_000


class KernelSearch:
    """Resumable. When an attempt's nodes or the memory run out, it starts again another way."""

    def __init__(self, referee: Referee, piles: Piles, memory_mb: float) -> None:
        # Kept back: the queues, the weights, and the slack that growing arrays leave.
        room = int((memory_mb - 2) * 8.5e5) // STATE_BYTES
        self._tree = Tree(referee, piles, fair=False, limit=room)
        self._attempts = _attempts()
        self._until = next(self._attempts)[2]
        self.line: list[Move] | None = None
        self.proved_lost = False

    @property
    def nodes(self) -> int:
        return self._tree.spent

    def search(self, budget: int) -> None:
        """Go on until `nodes` reaches `budget` or there is a verdict."""
        while True:
            outcome = self._tree.search(ready_kernel(), int(min(budget, self._until)))
            if outcome != L.FULL and (outcome != L.PAUSED or self.nodes < self._until):
                break
            weights, blind, nodes = next(self._attempts)
            self._tree.clear(weights, blind)
            self._until = self.nodes + nodes
        if outcome == L.WON:
            self.line = self._tree.line_to(self._tree.best)
        self.proved_lost = outcome == L.EXHAUSTED
