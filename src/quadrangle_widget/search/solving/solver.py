"""The solver. It peeks: it sees the order of the stock and the reserve."""

from __future__ import annotations

import math
import time
from dataclasses import dataclass

from ...engine.errors import counted, quoted
from ...engine.moves import Move
from ...kernel import WinSearch
from ...position import Position, Status, Word, guesses_in
from ..caveats import peeking_caveat
from .simplify import simplify

DEFAULT_SECONDS = 10.0
DEFAULT_MEMORY_MB = 512
_LEAST_MEMORY_MB = 8


class Verdict(Word):
    """What a search has shown. "unwinnable" is always a proof. Each member equals its text.

    >>> qw.Verdict.UNKNOWN == "unknown"
    True
    """

    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found: the `verdict`, the winning `moves` if any, and the search's cost.

    `shortest` is True when the shortest way was asked for, and `moves` is proved to be one.
    `filled` counts the cards that it saw which nobody named. With others there, all may differ.

    >>> end = qw.Position.build("corona", columns=["KS", "QS"], rest="banked")
    >>> solution = qw.solve(end)
    >>> solution.verdict, solution.moves
    ('winnable', (Move('2-f'), Move('1-f')))
    """

    verdict: Verdict
    moves: tuple[Move, ...]
    nodes: int
    seconds: float
    shortest: bool = False
    filled: int = 0

    def __repr__(self) -> str:
        length = (
            f" in {counted(len(self.moves), 'move')}" if self.verdict == Verdict.WINNABLE else ""
        )
        fewest = ", the fewest" if self.shortest else ""
        caveat = f". {peeking_caveat(self.filled)[:-1]}" if self.filled else ""
        return f"<Solution, seeing the hidden cards: {self.verdict}{length}{fewest}{caveat}>"


def read_limits(
    timeout: float | None, max_nodes: int | None, default_seconds: float
) -> tuple[float, float]:
    for name, value in (("timeout", timeout), ("max_nodes", max_nodes)):
        if value is not None:
            _check_at_least(name, value, 0)
    if timeout is None:
        timeout = default_seconds if max_nodes is None else math.inf
    return timeout, math.inf if max_nodes is None else max_nodes


def check_memory(memory_mb: float) -> None:
    _check_at_least("memory_mb", memory_mb, _LEAST_MEMORY_MB)


def _check_at_least(name: str, value: float, least: int) -> None:
    try:
        valid = not isinstance(value, bool) and value >= least
    except TypeError:
        valid = False
    if not valid:
        raise ValueError(f"{name} is a number from {least} up, not {quoted(value)}")


class Solver:
    """A search that can be put down and taken up again."""

    def __init__(self, position: Position, memory_mb: float = DEFAULT_MEMORY_MB) -> None:
        self.position = position
        self.seconds = 0.0
        self._status = position.status
        self._chunk = 16
        self._search = WinSearch(position.referee, position.piles, memory_mb)

    @property
    def verdict(self) -> Verdict:
        if self._status == Status.WON or self._search.line is not None:
            return Verdict.WINNABLE
        lost = self._status == Status.STUCK or self._search.proved_lost
        return Verdict.UNWINNABLE if lost else Verdict.UNKNOWN

    @property
    def nodes(self) -> int:
        return self._search.nodes

    @property
    def line(self) -> list[Move]:
        """The win as it was found, detours and all."""
        return self._search.line or []

    def advance(self, seconds: float, nodes: float = math.inf) -> None:
        """Search for this long, or until `nodes` in all."""
        search = self._search
        if self.verdict == Verdict.UNKNOWN and not search.nodes and min(seconds, nodes) > 0:
            search.search(0)  # the first search loads the kernel, which is not to count
        # Short chunks keep to the time.
        pace = min(seconds / 4, 0.01)
        began = now = time.perf_counter()
        while self.verdict == Verdict.UNKNOWN and search.nodes < nodes and now - began < seconds:
            search.search(math.ceil(min(search.nodes + self._chunk, nodes)))
            last, now = now, time.perf_counter()
            self._chunk = 2 * self._chunk if now - last < pace / 2 else max(self._chunk // 2, 4)
        self.seconds += now - began

    def solution(self) -> Solution:
        moves: tuple[Move, ...] = ()
        if self.verdict == Verdict.WINNABLE:
            moves = simplify(self.position.referee, self.position.piles, self.line)
        cost = self._search.nodes, self.seconds
        return Solution(self.verdict, moves, *cost, filled=guesses_in(self.position))
