"""What a ranking of moves is made of."""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple, TypeVar

from ...engine.moves import Move

_T = TypeVar("_T")
# Work that yields whenever it can be put down, so that a board stays live, and returns a result.
Work = Generator[None, None, _T]

# Chances closer than this are within the network's error.
ABOUT_EQUAL = 0.01


class Option(NamedTuple):
    """A plan, and the chance of winning after its first move. `exact` marks a proved 0 or 1.

    `for_the_win` is set where the search was for the win itself. An `idle` move leads nowhere, or
    only by a longer way to where the hints would go without it.
    """

    plan: tuple[Move, ...]
    chance: float
    exact: bool = False
    for_the_win: bool = False
    idle: bool = False

    @property
    def move(self) -> Move:
        return self.plan[0]


def finish(steps: Work[_T]) -> _T:
    while True:
        try:
            next(steps)
        except StopIteration as done:
            result: _T = done.value
            return result
