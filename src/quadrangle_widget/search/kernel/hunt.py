"""The kernel's search for a win, within a memory cap."""

from __future__ import annotations

import random
from array import array

from ...engine.moves import Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from . import layout as L
from .compiled import ready_run
from .tree import STATE_BYTES, Tree, learned_weights

# How far each weight is shaken for a fresh attempt, as a share of itself.
_SHAKE = 0.5


class KernelHunt:
    """Resumable. When memory is full it starts again with shaken weights, so it never gives up."""

    def __init__(self, referee: Referee, piles: Piles, memory_mb: float) -> None:
        # A tenth is kept back for the arrays' own slack.
        self._tree = Tree(referee, piles, fair=False, limit=int(memory_mb * 9e5) // STATE_BYTES)
        self._attempts = 0
        self.line: list[Move] | None = None
        self.proved_lost = False

    @property
    def nodes(self) -> int:
        return self._tree.spent

    def search(self, budget: int) -> None:
        """Go on until `nodes` reaches `budget` or there is a verdict."""
        while (outcome := self._tree.search(ready_run(), budget)) == L.FULL:
            self._attempts += 1
            fraction = random.Random(self._attempts).random
            shaken = (w + int(w * _SHAKE * (2 * fraction() - 1)) for w in learned_weights(False))
            self._tree.clear(array("i", shaken), width=64)
        if outcome == L.WON:
            self.line = self._tree.line_to(self._tree.best)
        self.proved_lost = outcome == L.EXHAUSTED
