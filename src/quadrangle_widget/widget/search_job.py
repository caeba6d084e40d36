"""The board's use of the solver, a slice at a time. All of it peeks, and is labelled so."""

from __future__ import annotations

from ..engine.rules import Rules
from ..game import Game
from ..search.analysis.review import Review, review_so_far
from ..search.analysis.verdict_cache import Line, VerdictCache
from ..search.kernel.compiled import compile_in_background
from ..search.kernel.tree import supports
from ..search.solving.solver import Solver, Verdict
from .protocol.controls import Json

# The light works while the player plays on. For an errand the player is waiting.
_LIGHT_SLICE, _ERRAND_SLICE = 0.01, 0.08
_SECONDS_A_POSITION = 5.0
# A deal gets both: without numba the seconds alone would not reach the end of any game.
_SECONDS_A_DEAL, _NODES_A_DEAL = 0.4, 10_000
_MEMORY_MB = 256
# House rules may have no winnable deal at all.
MOST_DEALS = 200


class SearchJob:
    """`errand` is what the player is waiting for: "solution", "rewind", "review" or "deal"."""

    def __init__(self) -> None:
        self.light = False
        self.errand: str | None = None
        self.review: Review | None = None
        self.verdicts = VerdictCache(_SECONDS_A_POSITION, memory_mb=_MEMORY_MB)
        self.deals_tried = 0
        self._candidate: tuple[Game, Solver] | None = None

    def start(self, errand: str | None, rules: Rules) -> None:
        self.stop()
        self.errand = errand
        if supports(rules):
            compile_in_background()

    def stop(self) -> None:
        self.errand, self._candidate, self.deals_tried = None, None, 0
        self.verdicts.rest()

    def forget(self) -> None:
        self.stop()
        self.verdicts = VerdictCache(_SECONDS_A_POSITION, memory_mb=_MEMORY_MB)

    def is_busy(self, game: Game) -> bool:
        if self.errand or not self.light:
            return bool(self.errand)
        return self.verdicts.question(Line.of(game), thorough=False) is not None

    def work(self, game: Game) -> bool:
        """Search for one slice. True when there is nothing more to find out."""
        played = Line.of(game)
        position = self.verdicts.question(played, thorough=self.errand in ("rewind", "review"))
        if position:
            self.verdicts.study(position, _ERRAND_SLICE if self.errand else _LIGHT_SLICE)
        elif self.errand == "review":
            self.review = review_so_far(self.verdicts, played)
        return position is None

    def find_deal(self, rules: Rules) -> Game | None:
        """Search for one slice, and give the game once a deal is shown to be winnable."""
        if self._candidate is None:
            game = Game(rules)
            self._candidate = game, Solver(game.position, _MEMORY_MB)
        game, solver = self._candidate
        solver.advance(_ERRAND_SLICE)
        if solver.verdict == Verdict.WINNABLE:
            self.forget()
            self.verdicts.learn(game.position, solver.line)
            return game
        tried = solver.seconds > _SECONDS_A_DEAL and solver.nodes > _NODES_A_DEAL
        if tried or solver.verdict == Verdict.UNWINNABLE:
            self._candidate = None
            self.deals_tried += 1
        return None

    def lamp(self, game: Game) -> Json | None:
        if not self.light:
            return None
        self.verdicts.bounds(Line.of(game))
        now, start = self.verdicts.verdict(game.position), self.verdicts.verdict(game.start)
        if now == Verdict.UNKNOWN:
            text = "Searching…" if self.verdicts.is_open(game.position) else "Not known"
        elif now == Verdict.WINNABLE:
            text = "Winnable"
        else:
            was = {Verdict.WINNABLE: "No longer winnable", Verdict.UNWINNABLE: "Never was winnable"}
            text = was.get(start, "Not winnable")
        return {"verdict": str(now), "text": text, "note": "sees hidden cards"}
