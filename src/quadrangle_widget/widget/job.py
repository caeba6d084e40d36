"""Work that a board does a slice at a time, so that the player can play on meanwhile."""

from __future__ import annotations

import time
from collections.abc import Collection
from typing import ClassVar, Generic, TypeVar

from ..game import Game, Node
from ..search.advice.options import Work

_T = TypeVar("_T")

# Seconds.
SLICE = 0.06


class Job:
    """A session makes one of each kind when it is first asked for, and lends it the ticks."""

    # What a frame shows of it. It is replaced whole, and never changed.
    status: object = None
    # Whether it follows changes that leave the game where it stands, as when a branch is removed.
    shows_the_line: ClassVar[bool] = False

    @property
    def busy(self) -> bool:
        return False

    @property
    def helps_every_game(self) -> bool:
        """Whether it stays on for the next game, and so makes that a helped one."""
        return False

    @property
    def shows_the_best_moves(self) -> bool:
        """Whether every move that is made meanwhile is made on a hint."""
        return False

    def work(self, game: Game) -> None:
        """Work for one slice."""

    def follow(self, game: Game) -> None:
        """The game has moved, or another has come onto the table."""

    def forget(self, nodes: Collection[Node]) -> None:
        """The cards at these nodes are no longer what they were."""

    def leave(self) -> None:
        """The game is leaving the table."""

    def give_up(self) -> None:
        """Stop for good and free the memory: something has failed, or the board is closing."""
        self.leave()


class Sliced(Generic[_T]):
    """Work that is taken up where it was put down."""

    result: _T

    def __init__(self, work: Work[_T]) -> None:
        self._work, self.is_done = work, False

    def run(self, seconds: float) -> bool:
        """True once there is a `result`. It always gets somewhere, however short the time."""
        until = time.monotonic() + seconds
        try:
            while not self.is_done:
                next(self._work)
                if time.monotonic() >= until:
                    break
        except StopIteration as done:
            self.result, self.is_done = done.value, True
        return self.is_done
