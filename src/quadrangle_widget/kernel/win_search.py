"""The search for a win, within a memory cap. It peeks."""

from __future__ import annotations

import traceback
from collections.abc import Iterator

from ..engine.moves import Move
from ..engine.piles import Piles
from ..engine.referee import Referee
from .attempts import Attempt, attempts_for
from .core import beam
from .core.beam import ROOT, Beam, Scoring
from .core.moves import MOST_MOVES
from .outcome import Outcome
from .packing import has_short_cuts, pack, pack_rules, pruning_for, unpack_line
from .weight_files import weights_for
from .workspace import Workspace

# WebAssembly has 4 GB of addresses.
_MOST_MB = 4_000
# The network and the queues take the first megabytes, and then a node with its hash slots takes
# at most this many bytes. Where the memory fills, these two decide what is found.
_FIXED_MB, NODE_BYTES = 3.6, 200
# In one call. Python sees a Ctrl-C only between calls.
_MOST_TRIES = 20_000


class WinSearch:
    """Resumable. When an attempt's nodes or the memory run out, it starts again another way.

    It begins with short cuts, if the rules have any, and only without them can it prove a loss.
    """

    def __init__(
        self,
        referee: Referee,
        piles: Piles,
        memory_mb: float,
        *,
        attempts: Iterator[Attempt] | None = None,
        thorough: bool = False,
    ) -> None:
        self._referee, self._piles = referee, piles
        self._capacity = int((min(memory_mb, _MOST_MB) - _FIXED_MB) * 1e6 / NODE_BYTES)
        self._attempts = attempts or attempts_for(referee.rules)
        self._thorough = thorough or not has_short_cuts(referee.rules)
        self._space: Workspace[Beam] | None = None
        self._attempt_ends = 0.0
        self.nodes = 0
        self.line: list[Move] | None = None
        self.proved_lost = False

    def search(self, budget: int) -> None:
        """Go on until `nodes`, the moves tried, reaches `budget` or there is a verdict."""
        try:
            while self.line is None and not self.proved_lost and self._take_turn(budget):
                pass
        except BaseException as error:
            # A notebook keeps the last traceback, whose frames would hold on to all the memory.
            # If this search goes on, it is with a new attempt.
            self._space = None
            traceback.clear_frames(error.__traceback__)
            raise

    def _take_turn(self, budget: int) -> bool:
        """One call of the kernel. False if it ended at the budget."""
        space = self._space = self._space or self._open()
        tries = max(0, int(min(budget, self._attempt_ends, self.nodes + _MOST_TRIES)) - self.nodes)
        space.make_room(space.search.stored + tries + MOST_MOVES + 1)
        outcome = Outcome(space.run(beam.go_on, tries, space.room))
        self.nodes = space.search.spent
        if outcome is Outcome.WON:
            self.line, self._space = self._winning_line(space.search), None
        elif outcome is Outcome.EXHAUSTED and self._thorough:
            self.proved_lost, self._space = True, None
        elif outcome is Outcome.PAUSED and self.nodes < self._attempt_ends:
            return self.nodes < budget
        else:
            self._thorough |= outcome is Outcome.EXHAUSTED
            self._begin(space)
        return True

    def _open(self) -> Workspace[Beam]:
        space = Workspace(Beam, self._capacity)
        space.use_network(weights_for(self._referee.rules).network)
        space.search.rules = pack_rules(self._referee, self._piles.base.rank, fair=False)
        space.search.start, space.search.spent = pack(self._piles), self.nodes
        if not space.make_room(2 * MOST_MOVES):
            raise MemoryError("There is no memory left for a search")
        self._begin(space)
        return space

    def _begin(self, space: Workspace[Beam]) -> None:
        nodes, *scoring, skips_draws = next(self._attempts)
        space.search.scoring = Scoring(*scoring)
        space.search.pruning = pruning_for(
            self._referee, self._piles.base.rank, thorough=self._thorough, skips_draws=skips_draws
        )
        space.run(beam.begin)
        self._attempt_ends = self.nodes + nodes

    def _winning_line(self, search: Beam) -> list[Move]:
        codes, number, nodes = [], search.best, search.nodes
        while number != ROOT:
            node = nodes[number]
            codes.append(node.move)
            number = node.parent
        return list(unpack_line(self._referee, self._piles, codes[::-1]))
