"""Look deeper: a rollout of the position now, a slice at a time. It never peeks."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.piles import masked
from ..game import Game, Node
from ..search.advice.options import Work
from ..search.rollouts.rollout import TRIALS
from ..search.rollouts.trials import trial
from . import job
from .job import Job, Sliced


class RolloutStatus(NamedTuple):
    """`rows` has a result for each move from each trial so far, of the `wanted`."""

    node: Node
    moves: tuple[Move, ...]
    rows: tuple[tuple[float, ...], ...]
    wanted: int


class RolloutJob(Job):
    status: RolloutStatus | None = None
    _trials: Sliced[None] | None = None

    @property
    def busy(self) -> bool:
        return self._trials is not None and not self._trials.is_done

    def start(self, node: Node, moves: Sequence[Move]) -> None:
        """Asked again about the same moves, it adds more trials."""
        old = self.status
        rows = old.rows if old and old.node is node and set(old.moves) == set(moves) else ()
        moves = old.moves if old and rows else tuple(moves)
        self.status = RolloutStatus(node, moves, rows, len(rows) + TRIALS)
        self._trials = Sliced(self._play(self.status))

    def stop(self) -> None:
        """The trials so far stay on show."""
        if status := self.status:
            self.status = status._replace(wanted=len(status.rows)) if status.rows else None
        self._trials = None

    def work(self, game: Game) -> None:
        if trials := self._trials:
            trials.run(job.SLICE)

    def follow(self, game: Game) -> None:
        if self.status and self.status.node is not game.node:
            self.leave()

    def forget(self, nodes: Collection[Node]) -> None:
        self.leave()

    def leave(self) -> None:
        self.status = self._trials = None

    def _play(self, status: RolloutStatus) -> Work[None]:
        referee, piles = status.node.position.referee, masked(status.node.position.piles)
        for number in range(len(status.rows), status.wanted):
            row = yield from trial(referee, piles, status.moves, 0, number)
            if self.status is not status:  # a cell has moved meanwhile
                return
            self.status = status = status._replace(rows=(*status.rows, row))
            yield
