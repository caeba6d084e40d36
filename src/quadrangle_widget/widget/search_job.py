"""The board's use of the solver, a slice at a time. All of it peeks, and is labelled so."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from ..engine.rules import Rules
from ..game import Game
from ..search.analysis.review import Review, review_so_far
from ..search.analysis.verdict_cache import Line, VerdictCache
from ..search.solving.solver import Solver, Verdict
from .job import Job

# What the player is waiting for.
Task = Literal["solution", "rewind", "review", "deal"]

# The light works while the player plays on. For a task the player is waiting.
_LIGHT_SLICE, _TASK_SLICE = 0.01, 0.08
_SECONDS_A_POSITION = 5.0
# A deal gets both: in plain Python the seconds alone would not reach the end of any game.
_SECONDS_A_DEAL, _NODES_A_DEAL = 0.4, 10_000
_MEMORY_MB = 256
# House rules may have no winnable deal at all.
MOST_DEALS = 200


@dataclass(frozen=True)
class Light:
    """The verdicts on the position now and on the start, and whether the first may yet come."""

    now: Verdict
    start: Verdict
    searching: bool


@dataclass(frozen=True)
class SearchStatus:
    task: Task | None = None
    light: Light | None = None
    review: Review | None = None
    # Whether there is searching to do.
    busy: bool = False


class SearchJob(Job):
    status: SearchStatus

    def __init__(self) -> None:
        self.status = SearchStatus()
        self.verdicts = VerdictCache(_SECONDS_A_POSITION, memory_mb=_MEMORY_MB)
        self._deals_tried = 0
        self._candidate: tuple[Game, Solver] | None = None
        self._then: Callable[[Game | None], None] | None = None

    @property
    def busy(self) -> bool:
        return self.status.busy

    @property
    def helps_every_game(self) -> bool:
        return self.status.light is not None

    def start(
        self, task: Task, game: Game, then: Callable[[Game | None], None] | None = None
    ) -> None:
        """`then` is called once there is no more to find out, with any deal that was found."""
        self.stop()
        self._then = then
        self._update(game, task, bool(self.status.light))

    def switch_light(self, on: bool, game: Game) -> None:
        self._update(game, self.status.task, on, self.status.review)
        if not (on or self.status.task):
            self.verdicts.rest()

    def stop(self) -> None:
        """Drop the task. The light stays as it is."""
        light = self.status.light
        self._candidate, self._deals_tried, self._then = None, 0, None
        self.status = SearchStatus(light=light, busy=light is not None)
        self.verdicts.rest()

    def leave(self) -> None:
        self.stop()

    def give_up(self) -> None:
        self.status = SearchStatus()
        self._forget()

    def follow(self, game: Game) -> None:
        """The game has moved: a search for where it stood is dropped, and a review begins again."""
        status = self.status
        reviewing = status.task == "review" or status.review is not None
        task: Task | None = "review" if reviewing else "deal" if status.task == "deal" else None
        if status.task or status.light or task:
            self._update(game, task, bool(status.light))

    def work(self, game: Game) -> None:
        then, found = self._then, None
        if self.status.task == "deal":
            found = self._find_deal(game.rules)
            if is_done := bool(found) or self._deals_tried >= MOST_DEALS:
                self.stop()
        else:
            is_done = self._study(game)
        if is_done and then:
            then(found)

    def _forget(self) -> None:
        self.stop()
        self.verdicts = VerdictCache(_SECONDS_A_POSITION, memory_mb=_MEMORY_MB)

    def _study(self, game: Game) -> bool:
        """True once there is nothing more to find out for the task."""
        task, review, played = self.status.task, self.status.review, Line.of(game)
        position = self.verdicts.question(played, thorough=task in ("rewind", "review"))
        if position:
            self.verdicts.study(position, _TASK_SLICE if task else _LIGHT_SLICE)
        elif task == "review":
            review = review_so_far(self.verdicts, played)
        if game.position is not played.positions[-1]:  # a cell has moved meanwhile
            return False
        self._update(game, task if position else None, bool(self.status.light), review)
        return task is not None and not position

    def _find_deal(self, rules: Rules) -> Game | None:
        """Search for one slice, and give the game once a deal is shown to be winnable."""
        if self._candidate is None:
            game = Game(rules)
            self._candidate = game, Solver(game.position, _MEMORY_MB)
        game, solver = self._candidate
        solver.advance(_TASK_SLICE)
        if solver.verdict == Verdict.WINNABLE:
            self._forget()
            self.verdicts.learn(game.position, solver.line)
            return game
        tried = solver.seconds > _SECONDS_A_DEAL and solver.nodes > _NODES_A_DEAL
        if tried or solver.verdict == Verdict.UNWINNABLE:
            self._candidate = None
            self._deals_tried += 1
        return None

    def _update(
        self, game: Game, task: Task | None, lit: bool, review: Review | None = None
    ) -> None:
        light, busy, verdicts = None, task is not None, self.verdicts
        if lit:
            played = Line.of(game)
            busy |= verdicts.question(played, thorough=False) is not None
            start, now = played.positions[0], played.positions[-1]
            light = Light(verdicts.verdict(now), verdicts.verdict(start), verdicts.is_open(now))
        self.status = SearchStatus(task, light, review, busy)
