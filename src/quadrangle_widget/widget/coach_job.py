"""The board's use of hints and chances, a slice at a time. None of it peeks."""

from __future__ import annotations

import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..engine.piles import masked
from ..game import Game, Node
from ..game.tree import STATE_LOCK
from ..search.advice.chances import win_chance
from ..search.advice.hints import Advised, Hint
from ..search.advice.options import Work
from ..search.advice.ranking import Ranking, rank
from ..search.analysis.decisions import Judgement, checked, judge, next_to_check
from . import job
from .job import Job, Sliced

_T = TypeVar("_T")

# A game takes about 200 moves. Of a far longer line, this many around the present are judged.
MOST_MOVES = 400
_MOST_KEPT = 5 * MOST_MOVES


@dataclass(frozen=True)
class CoachStatus:
    """What is known so far of the current line. A node that is not listed is still to come."""

    line: tuple[Node, ...]
    chances: Mapping[Node, float] = field(default_factory=dict)
    judgements: Mapping[Node, Judgement] = field(default_factory=dict)
    # The node at which the game stands, once its hints are known.
    node: Node | None = None
    hints: tuple[Hint, ...] = ()
    exact: bool = False

    @property
    def is_judged(self) -> bool:
        return len(self.chances) + len(self.judgements) == 2 * len(self.line) - 1

    @property
    def busy(self) -> bool:
        return not (self.node and self.is_judged and next_to_check(self.judgements) is None)


class CoachJob(Job):
    """`status` is None while the coach is off. Hints come from here even then."""

    status: CoachStatus | None
    shows_the_line = True

    def __init__(self) -> None:
        self.leave()

    @property
    def busy(self) -> bool:
        return bool(self.status and self.status.busy)

    @property
    def shows_the_best_moves(self) -> bool:
        return self.status is not None

    def switch(self, on: bool, game: Game) -> None:
        self.status = CoachStatus(()) if on else None
        self.follow(game)

    def leave(self) -> None:
        # Left on, the coach would make the next game a helped one unasked.
        self.status = None
        self._begun: dict[tuple[int, Node], Sliced[Any]] = {}
        self._advised: dict[Node, Advised] = {}
        # Only the best move's, which is all that the rest of the line needs.
        self._rankings: dict[Node, Ranking] = {}
        self._judgements: dict[Node, Judgement] = {}
        self._checked: dict[Node, Judgement] = {}

    def forget(self, nodes: Collection[Node]) -> None:
        self._begun = {}
        for node in nodes:
            for found in (self._advised, self._rankings, self._judgements, self._checked):
                for stale in (node, *node.branches):
                    found.pop(stale, None)

    def advised(self, node: Node, seconds: float) -> Advised | None:
        """None if it takes longer than this. The next call goes on from there."""
        return self._find(self._advised, node, self._advise(node), time.monotonic() + seconds)

    def verdict(self, node: Node, seconds: float) -> Judgement | None:
        """Of the move that led to a node, with any mistake checked. None as for `advised`."""
        until = time.monotonic() + seconds
        return self._judgement(node, until) and self._check(node, until)

    def work(self, game: Game) -> None:
        """The present first, then back through the line, then ahead, and last the checks."""
        if (status := self.status) is None:
            return
        until, here = time.monotonic() + job.SLICE, game.node
        behind = [node for node in reversed(status.line) if node.number <= here.number]
        if self.advised(here, job.SLICE):
            for node in (*behind, *status.line[len(behind) :]):
                is_first = node is status.line[0]
                if node in self._rankings and (is_first or node in self._judgements):
                    continue
                (self._ranking if is_first else self._judgement)(node, until)
                if time.monotonic() >= until:
                    break
        self.follow(game)
        while (status := self.status) and status.is_judged:
            if not (
                (doubtful := next_to_check(status.judgements)) and self._check(doubtful, until)
            ):
                break
            self.follow(game)

    def follow(self, game: Game) -> None:
        """Bring `status` up to date, with no search."""
        if self.status is None:
            return
        with STATE_LOCK:
            here, length = game.node, len(game.tree.line)
            first = max(0, min(here.number - MOST_MOVES // 2, length - 1 - MOST_MOVES))
            line = tuple(game.tree.line[first : first + MOST_MOVES + 1])
        ranked = {node: found for node in line if (found := self._rankings.get(node)) is not None}
        chances = {node: win_chance(node.position.piles, ranked[node]) for node in ranked}
        known = ((node, self._checked.get(node) or self._judgements.get(node)) for node in line[1:])
        status = CoachStatus(line, chances, {node: found for node, found in known if found})
        if now := self._advised.get(here):
            exact = not now.ranking or now.ranking[0].exact
            status = CoachStatus(line, chances, status.judgements, here, now.hints, exact)
        if self.status is not None:
            self.status = status

    def _advise(self, node: Node) -> Work[Advised]:
        referee, piles = node.position.referee, masked(node.position.piles)
        ranking = yield from rank(referee, piles)
        self._rankings[node] = ranking[:1]
        return Advised(referee, piles, ranking)

    def _ranking(self, node: Node, until: float) -> Ranking | None:
        work = rank(node.position.referee, masked(node.position.piles), ())
        return self._find(self._rankings, node, work, until)

    def _judgement(self, node: Node, until: float) -> Judgement | None:
        if not (node.parent and node.move) or (after := self._ranking(node, until)) is None:
            return None
        if (before := self._ranking(node.parent, until)) is None:
            return None
        work = judge(node.number, node.parent.position, node.move, before, after)
        return self._find(self._judgements, node, work, until)

    def _check(self, node: Node, until: float) -> Judgement | None:
        if not (node.parent and (judgement := self._judgements.get(node))):
            return None
        return self._find(self._checked, node, checked(node.parent.position, judgement), until)

    def _find(self, found: dict[Node, _T], node: Node, work: Work[_T], until: float) -> _T | None:
        """What is in `found`, or else do the work, or take it up where it was put down."""
        if (known := found.get(node)) is not None:
            return known
        # A cell and a click may ask at once, so the work is taken out while it runs.
        with STATE_LOCK:
            sliced: Sliced[_T] = self._begun.pop((id(found), node), Sliced(work))
        if sliced.run(until - time.monotonic()):
            if len(found) >= _MOST_KEPT:
                found.clear()
            found[node] = sliced.result
            return sliced.result
        # Beside the latest, two are kept: a hint, the coach and Why? may take turns.
        with STATE_LOCK:
            self._begun = dict([*self._begun.items()][-2:]) | {(id(found), node): sliced}
        return None
