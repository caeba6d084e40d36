"""The tree of states that `beam` grows from a position."""

from __future__ import annotations

from array import array

from ...engine.moves import Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from . import layout as L
from .compiled import Kernel
from .packing import pack, set_sight, unpack_move
from .weight_files import shipped

# Its cells, its links, and up to four slots of the hash table.
STATE_BYTES = L.CELLS + 4 * L.LINKS + 4 * 4
FIRST_WIDTH = 8


class Tree:
    """The kernel's arrays. They start small and grow to hold at most `limit` states."""

    def __init__(self, referee: Referee, piles: Piles, *, fair: bool, limit: int) -> None:
        start, self.work = pack(referee, piles, fair=fair)
        self.work[L.WIDTH] = FIRST_WIDTH
        self.weights = shipped("blind" if fair else "sighted").numbers
        self.cells = start * 2
        self.links = array("i", [0]) * (2 * L.LINKS)
        self.slots = array("i")
        self.buckets = array("i", [0]) * (L.BUCKETS * (1 if fair else len(piles.stock) + 1))
        self._limit = limit
        self._grow()

    @property
    def spent(self) -> int:
        """How many states have been generated, repeats included."""
        return self.work[L.SPENT]

    @property
    def best(self) -> int:
        """The winning state if there is one, or else that with the highest score."""
        return self.work[L.BEST]

    def search(self, kernel: Kernel, budget: int) -> int:
        """Go on until `spent` reaches `budget`. Returns PAUSED, WON, EXHAUSTED or FULL."""
        while True:
            arrays = self.cells, self.links, self.slots, self.buckets, self.work, self.weights
            outcome = kernel.run(arrays, budget)
            if outcome != L.FULL or not self._grow():
                return outcome

    def clear(self, weights: array[int], blind: bool) -> None:
        """Drop every state but the start, to search again with other weights."""
        self.weights = weights
        self.work[L.STORED], self.work[L.WIDTH] = 0, FIRST_WIDTH
        set_sight(self.work, blind=blind)

    def line_to(self, state: int) -> list[Move]:
        line = []
        while state > 1:
            line.append(unpack_move(self.links[state * L.LINKS + L.MOVE]))
            state = self.links[state * L.LINKS + L.PARENT]
        return line[::-1]

    def _grow(self) -> bool:
        held = len(self.cells) // L.CELLS
        # Small steps keep each pause short, and the block of zeros that is copied in small.
        more = min(max(held, 1024), 1 << 16, self._limit - held)
        if more <= 0:
            return False
        self.cells.frombytes(bytes(more * L.CELLS))
        self.links.frombytes(bytes(more * L.LINKS * self.links.itemsize))
        if len(self.slots) < 2 * (held + more):
            del self.slots[:]
            self.slots = array("i", [-1]) * (1 << (2 * (held + more) - 1).bit_length())
        self.work[L.ROOM], self.work[L.SLOTS] = held + more, len(self.slots)
        return True
