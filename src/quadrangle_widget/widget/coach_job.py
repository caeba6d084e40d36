"""The board's use of hints and chances, a slice at a time. None of it peeks."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

from ..engine.piles import Piles, masked
from ..engine.referee import Referee
from ..game import Node
from ..game.tree import STATE_LOCK, MoveTree
from ..position import Position
from ..search.advice.chances import chances_from, win_chance
from ..search.advice.hints import Hint, hints, hints_from
from ..search.advice.options import Work
from ..search.advice.ranking import Ranking, rank
from ..search.analysis.decisions import Judgement, judge
from ..search.evaluation.odds import is_trained

SLICE = 0.06
# A game takes about 200 moves. Of a far longer line, this many around the present are judged.
MOST_MOVES = 400
_MOST_KEPT = 5 * MOST_MOVES


@dataclass(frozen=True)
class CoachStatus:
    """What is known so far of the current line. A node that is not listed is still to come."""

    line: tuple[Node, ...]
    chances: Mapping[Node, float] = field(default_factory=dict)
    judgements: Mapping[Node, Judgement] = field(default_factory=dict)
    # For the node at which the game stands.
    node: Node | None = None
    hints: tuple[Hint, ...] = ()
    exact: bool = False

    @property
    def busy(self) -> bool:
        return len(self.chances) < len(self.line)


class CoachJob:
    """`status` is None while the coach is off. Hints come from here even then."""

    def __init__(self) -> None:
        self.status: CoachStatus | None = None
        self._rankings: dict[Node, Ranking] = {}
        self._judgements: dict[Node, Judgement] = {}
        self._begun: tuple[Node, Work[Ranking]] | None = None

    def switch(self, on: bool, tree: MoveTree) -> None:
        self.status = CoachStatus(()) if on else None
        self.follow(tree)

    def forget(self) -> None:
        self.status = self._begun = None
        self._rankings, self._judgements = {}, {}

    def ranking(self, node: Node, until: float) -> Ranking | None:
        """None if the time, by `time.monotonic`, ran out. The next call goes on from there."""
        if (known := self._rankings.get(node)) is not None:
            return known
        # A cell and a click may ask at once, so the work is taken out while it runs.
        with STATE_LOCK:
            begun, self._begun = self._begun, None
        position = node.position
        work = begun[1] if begun and begun[0] is node else rank(*_seen(position))
        try:
            next(work)
            while time.monotonic() < until:
                next(work)
        except StopIteration as done:
            if len(self._rankings) >= _MOST_KEPT:
                self._rankings, self._judgements = {}, {}
            ranking: Ranking = done.value
            self._rankings[node] = ranking
            return ranking
        self._begun = node, work
        return None

    def hints(self, node: Node, seconds: float) -> tuple[Hint, ...] | None:
        """None if they take longer than this."""
        if not is_trained(node.position.rules):
            return hints(node.position)
        ranking = self.ranking(node, time.monotonic() + seconds)
        return None if ranking is None else hints_from(*_seen(node.position), ranking)

    def work(self, tree: MoveTree) -> None:
        """Rank for one slice: the present first, then back through the line, then ahead."""
        if (status := self.status) is None or not status.busy:
            return
        until, now = time.monotonic() + SLICE, tree.node.number
        for node in sorted(
            status.line, key=lambda node: (node.number > now, abs(node.number - now))
        ):
            if node not in self._rankings:
                self.ranking(node, until)
                if time.monotonic() >= until:
                    break
        self.follow(tree)

    def follow(self, tree: MoveTree) -> None:
        """Bring `status` up to date, with no search."""
        if self.status is None:
            return
        with STATE_LOCK:
            here, length = tree.node, len(tree.line)
            first = max(0, min(here.number - MOST_MOVES // 2, length - 1 - MOST_MOVES))
            line = tuple(tree.line[first : first + MOST_MOVES + 1])
        ranked = {node: found for node in line if (found := self._rankings.get(node)) is not None}
        chances = {node: win_chance(node.position.piles, ranked[node]) for node in ranked}
        judged = self._judgements
        for node in ranked:
            if node.move and node.parent in ranked and node not in judged:
                before = node.parent
                judged[node] = judge(
                    node.number, before.position, node.move, ranked[before], ranked[node]
                )
        judgements = {node: judged[node] for node in line if node in judged}
        now = ranked.get(here)
        best = hints_from(*_seen(here.position), now) if now else ()
        exact = now is not None and chances_from(here.position.piles, now).exact
        if self.status is not None:
            self.status = CoachStatus(line, chances, judgements, here, best, exact)


def _seen(position: Position) -> tuple[Referee, Piles]:
    return position.referee, masked(position.piles)
