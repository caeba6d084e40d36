"""A whole game judged by what could be seen: its chances, its mistakes and its luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ...engine.errors import counted, quoted
from ...engine.explain import named, played_headline
from ...extras import require
from ...game import Game
from ..advice.chances import require_training
from ..advice.options import finish
from ..advice.wording import percent
from ..progress_line import ProgressLine
from . import charts
from .decisions import Judgement, Mistake, costliest_first, points, summary
from .verdict_cache import Line
from .whole_line import judge_line

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_MISTAKES_SHOWN = 5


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
        """A row for each move. It needs the `experiments` extra.

        Each `chance` is the one before, less `cost`, plus `luck` and what a second look `revised`.
        """
        require("experiments", "pandas")
        import pandas as pd

        rows = []
        for number, (cost, luck, revised, mistake, _) in enumerate(self._judgements, 1):
            before, move = self._played.positions[number - 1], self._played.moves[number - 1]
            words = played_headline(before.referee, before.piles, move)
            better = (mistake.better, mistake.reason, mistake.theme) if mistake else ("", "", "")
            figures = self.chances[number], cost, luck
            rows.append((number, str(move), words, *figures, *map(str, better), revised))
        columns = "number move words chance cost luck better reason theme revised"
        return pd.DataFrame(rows, columns=columns.split())

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The chances, with a dot after each mistake. It needs the `experiments` extra."""
        return charts.plot(self.chances, self.mistakes, ax)

    def __repr__(self) -> str:
        rows = (
            f"{number}. {played} ({cost}). Better: {better}. {reason}"
            for number, played, cost, better, reason in self._rows()
        )
        return "\n".join([self._summary(), *rows])

    def _repr_html_(self) -> str:
        return charts.html(self._summary(), self.chances, self.mistakes, list(self._rows()))

    def _summary(self) -> str:
        first, last = percent(self.chances[0]), percent(self.chances[-1])
        moves = counted(len(self._played.moves), "move")
        said = summary(self.chances[0], self.chances[-1], self._judgements)
        return " ".join([f"From {first} to {last} in {moves}.", *said]).strip()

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

    The costliest mistakes are rolled out first, and named only if that bears them out.
    Work that takes more than two seconds shows its `progress`. Ctrl-C stops it, and a second call
    takes up what the first had done. House rules that have no `chances` raise a ValueError.

    >>> game = qw.Game("quadrangle", seed=7)
    >>> game.play(["draw"] * 5)
    >>> len(qw.analyse(game).chances)
    6
    """
    if not isinstance(game, Game):
        raise TypeError(f"analyse needs a Game, such as w.game, not {quoted(game)}")
    require_training(game.rules)
    played = Line.of(game)
    with ProgressLine(progress) as line:
        chances, judgements = finish(judge_line(played, line.show))
    luck = sum((judgement.luck for judgement in judgements), 0.0)
    return Analysis(chances, costliest_first(judgements), luck, played, judgements)
