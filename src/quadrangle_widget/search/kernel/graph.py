"""The arrays that `explore` works in, behind methods that speak of piles and moves."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from functools import cache

from ...engine.cards import Card
from ...engine.moves import Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from . import layout as L
from .compiled import PLAIN, ready_kernel
from .explore import MOST_STATES, Arrays
from .layout import Ints
from .network import PackedNetwork
from .packing import faces_of, pack, pack_move, unpack, unpack_move
from .table import safe_bank
from .weight_files import shipped

# How far a long search goes between two chances to do something else.
_SLICE = 1_000


@cache
def packed_network() -> PackedNetwork:
    return PackedNetwork(shipped("network").numbers)


class Graph:
    """The states within reach of some piles. Each is a number, and safe banks are made in each.

    If `fair`, the network judges them and no card is turned up. Otherwise the goal is the win.
    """

    def __init__(self, referee: Referee, piles: Piles, *, fair: bool) -> None:
        self._kernel, self._piles = ready_kernel(), piles
        cells, work = pack(referee, piles, fair=fair)
        slots = self._zeros("i", 128 if fair else 4096)
        work[L.SLOTS], work[L.EDGES_USED], work[L.SORTS] = len(slots), 1, 1
        nodes, edges, queue = self._zeros("i", L.NODE), self._zeros("i", 1), self._zeros("q", 1)
        if self._kernel is PLAIN:
            packed = packed_network() if fair else None
            self._arrays = Arrays(list(cells), nodes, slots, edges, queue, list(work), packed, [])
        else:
            network, sums = shipped("network").numbers, self._zeros("i", L.SUMS)
            self._arrays = Arrays(cells, nodes, slots, edges, queue, work, network, sums)
        self._work, self._nodes = self._arrays.work, nodes
        self.start = self.after(None)

    @property
    def states(self) -> range:
        return range(1, self._work[L.STORED] + 1)

    @property
    def best(self) -> int:
        """Of the last search: the win, or else the state with the highest score."""
        return self._work[L.BEST]

    @property
    def spent(self) -> int:
        """The moves that the last search tried."""
        return self._work[L.SPENT]

    @property
    def safe_bank(self) -> Move | None:
        """A bank from the piles as given that cannot hurt."""
        code = safe_bank(self._arrays.cells, 0, self._work)
        return unpack_move(code) if code >= 0 else None

    def after(self, move: Move | None) -> int:
        self._make_room(0)
        return self._kernel.reach(self._arrays, 0, pack_move(move) if move else -1)

    def search(self, state: int, budget: int) -> int:
        """Try about `budget` moves, going on with the last search if `state` is 0.

        Returns PAUSED, WON or EXHAUSTED.
        """
        self._make_room(budget - (0 if state else self.spent))
        return self._kernel.explore(self._arrays, state, budget)

    def search_in_slices(self, state: int, budget: int) -> Iterator[int]:
        """As `search`, giving the outcome so far after each slice."""
        outcome = self.search(state, min(_SLICE, budget))
        yield outcome
        while outcome == L.PAUSED and self.spent < budget:
            outcome = self.search(0, min(self.spent + _SLICE, budget))
            yield outcome

    def look_ahead(self, move: Move, budget: int) -> tuple[dict[Card, float], int]:
        """For each card that a move may turn up, the best score that follows; and the work done.

        The graph is of no further use.
        """
        self._make_room(budget)
        judged = self._kernel.look_ahead(self._arrays, pack_move(move), budget)
        faces, work = faces_of(self._piles.base.rank), self._work
        return {card: work[L.OUTCOMES + faces[card]] / L.ONE for card in self._piles.stock}, judged

    def score(self, state: int) -> float:
        """If fair, the log of the odds of winning by a draw from that state."""
        return self._nodes[state * L.NODE + L.SCORE] / L.ONE

    def rank(self, state: int) -> tuple[int, int]:
        """The order that searches go by, highest first. It does not depend on the way there."""
        return self._nodes[state * L.NODE + L.SCORE], self._nodes[state * L.NODE + L.KEY] >> 2

    def children(self, state: int) -> Sequence[int]:
        """Empty if no search has got to its moves."""
        node = state * L.NODE
        return self._arrays.edges[self._nodes[node + L.EDGES] : self._nodes[node + L.EDGES_END]]

    def path_to(self, state: int) -> list[int]:
        """The states from where the last search began, that one included."""
        path = []
        while state:
            path.append(state)
            state = self._nodes[state * L.NODE + L.PARENT]
        return path[::-1]

    def note_wins(self, states: Sequence[int]) -> None:
        """Later searches end as soon as they reach one of these."""
        for state in states:
            self._nodes[state * L.NODE + L.WINS] = 1

    def piles(self, state: int) -> Piles:
        """Its columns may be in any order."""
        return unpack(self._arrays.cells[state * L.CELLS : (state + 1) * L.CELLS], self._piles)

    def _make_room(self, moves: int) -> None:
        """The kernel never checks, so each call is first given all the room that it could use."""
        arrays, more = self._arrays, moves + L.MAX_MOVES + 2
        states = self._work[L.STORED] + more
        if states >= MOST_STATES:
            raise OverflowError(f"A graph holds fewer than {MOST_STATES} states")
        for held, code, wanted in (
            (arrays.cells, "b", states * L.CELLS),
            (arrays.nodes, "i", states * L.NODE),
            (arrays.queue, "q", states),
            (arrays.edges, "i", self._work[L.EDGES_USED] + more),
        ):
            if len(held) < wanted:
                held.extend(self._zeros(code, wanted - len(held) + wanted // 4))

    def _zeros(self, code: str, length: int) -> Ints:
        # Plain Python reads and writes a list much faster than an array.
        return [0] * length if self._kernel is PLAIN else array(code, [0]) * length
