"""A whole game judged by what could be seen: its chances, its mistakes and its luck."""

from __future__ import annotations

import sys
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...engine.errors import counted, quoted
from ...engine.explain import played_headline
from ...engine.piles import masked
from ...extras import require
from ...game import Game
from ..advice.chances import percent, require_training, win_chance
from ..advice.comparisons import named
from ..advice.options import finish
from ..advice.ranking import Ranking, ranking_of
from . import charts
from .decisions import Judgement, Mistake, costliest_first, judge, points, summary
from .verdict_cache import Line

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MISTAKES_SHOWN = 5
_QUIET_SECONDS, _SECONDS_BETWEEN_REPORTS = 2.0, 0.25


@dataclass(frozen=True, repr=False)
class Analysis:
    """What `analyse` found. In a notebook it shows as a graph and a table.

    chances: the chance of winning at each of `game.positions`.
    mistakes: the moves that cost a point or more, costliest first.
    luck: what the turned cards added to the chance, in all. Bad luck is negative.

    >>> game = qw.Game(qw.Position.build("corona", columns=["KS", "QS"], rest="banked"))
    >>> game.play("2-f 1-f")
    >>> analysis = qw.analyse(game)
    >>> analysis.chances, analysis.mistakes, analysis.luck
    ((1.0, 1.0, 1.0), (), 0.0)
    """

    chances: tuple[float, ...]
    mistakes: tuple[Mistake, ...]
    luck: float
    _played: Line = field(compare=False)
    _judgements: Sequence[Judgement]

    def to_frame(self) -> pd.DataFrame:
        """A row for each move, with the chance after it. It needs the `experiments` extra."""
        require("experiments", "pandas")
        import pandas as pd

        rows = []
        for number, (cost, luck, mistake) in enumerate(self._judgements, 1):
            before, move = self._played.positions[number - 1], self._played.moves[number - 1]
            words = played_headline(before.referee, before.piles, move)
            better = (str(mistake.better), mistake.reason) if mistake else ("", "")
            rows.append((number, str(move), words, self.chances[number], cost, luck, *better))
        columns = ["number", "move", "words", "chance", "cost", "luck", "better", "reason"]
        return pd.DataFrame(rows, columns=columns)

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The chances, with a dot after each mistake. It needs the `experiments` extra."""
        return charts.plot(self.chances, self.mistakes, ax)

    def __repr__(self) -> str:
        rows = (
            f"{number}. {played} ({cost}). {better}: {reason}"
            for number, played, cost, better, reason in self._rows()
        )
        return "\n".join([self._summary(), *rows])

    def _repr_html_(self) -> str:
        return charts.html(self._summary(), self.chances, self.mistakes, list(self._rows()))

    def _summary(self) -> str:
        first, last = percent(self.chances[0]), percent(self.chances[-1])
        moves = counted(len(self._played.moves), "move")
        return f"From {first} to {last} in {moves}. {summary(self.mistakes, self.luck)}"

    def _rows(self) -> Iterator[tuple[str, ...]]:
        for mistake in self.mistakes[:_MISTAKES_SHOWN]:
            before = self._played.positions[mistake.number - 1]
            played, better = (
                named(before.referee, before.piles, move)
                for move in (mistake.played, mistake.better)
            )
            yield str(mistake.number), played, f"−{points(mistake.cost)}", better, mistake.reason


def analyse(game: Game, *, progress: bool = True) -> Analysis:
    """Judge each move of `game.history` by what could be seen when it was made. It never peeks.

    Work that takes more than two seconds shows its `progress`. Ctrl-C stops it, and a second call
    takes up what the first had done. As with `chances`, house rules raise a ValueError.

    >>> game = qw.Game("quadrangle", seed=7)
    >>> game.play(["draw"] * 5)
    >>> len(qw.analyse(game).chances)
    6
    """
    if not isinstance(game, Game):
        raise TypeError(f"analyse needs a Game, such as w.game, not {quoted(game)}")
    require_training(game.rules)
    played = Line.of(game)
    rankings, judgements = list[Ranking](), []
    with closing(_counted_off(len(played.moves), progress)) as numbers:
        for number in numbers:
            position = played.positions[number]
            rankings.append(ranking_of(position.referee, masked(position.piles)))
            if number:
                before, move = played.positions[number - 1], played.moves[number - 1]
                judgements.append(finish(judge(number, before, move, *rankings[-2:])))
    chances = tuple(
        win_chance(position.piles, ranking)
        for position, ranking in zip(played.positions, rankings, strict=True)
    )
    luck = sum((judgement.luck for judgement in judgements), 0.0)
    return Analysis(chances, costliest_first(judgements), luck, played, judgements)


def _counted_off(moves: int, progress: bool) -> Generator[int, None, None]:
    """From 0 to `moves`, on a line of the terminal once the wait is long."""
    report, due = "", time.monotonic() + _QUIET_SECONDS
    try:
        for number in range(moves + 1):
            if progress and time.monotonic() >= due:
                report = f"Analysing move {number} of {moves}"
                print(f"\r{report}", end="", file=sys.stderr, flush=True)
                due = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            yield number
    finally:
        if report:
            print(f"\r{' ' * len(report)}\r", end="", file=sys.stderr, flush=True)
