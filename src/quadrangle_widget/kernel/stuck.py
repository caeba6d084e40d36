"""The whole proof that a game is stuck: the referee's, and a longer search where that gives up."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache

from ..engine import progress
from ..engine.piles import Piles, masked
from ..engine.referee import Referee
from .backends.choice import is_compiled
from .backends.machine import KernelError
from .graph import Graph
from .outcome import Outcome

# A hint's search for the win tries no more than this, so whatever it proves is proved here too.
MOVES_FOR_A_PROOF = 30_000


@lru_cache(maxsize=64)
def is_stuck(referee: Referee, piles: Piles) -> bool:
    """True only when it is proved that no line banks another card or shows a new one."""
    if (answer := progress.is_stuck(referee, piles)) is not None:
        return answer
    # Every move waits for the answer, so a kernel that is slow or fails leaves it unproved.
    with suppress(KernelError, MemoryError):
        return is_compiled() and _goes_nowhere(referee, masked(piles))
    return False


def _goes_nowhere(referee: Referee, piles: Piles) -> bool:
    graph = Graph(referee, piles, uses_network=False, thorough=True)
    for outcome in graph.search_in_slices(graph.start, MOVES_FOR_A_PROOF):
        if graph.makes_headway(graph.best) or graph.is_face_down(graph.best):
            return False
        if outcome is Outcome.EXHAUSTED:
            return True
    return False
