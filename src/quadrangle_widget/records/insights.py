"""`insights`: what a player's games say of their play."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ..engine.errors import counted
from ..engine.rules import Rules, as_rules
from ..extras import require
from ..search.advice.chances import require_training
from ..search.advice.options import finish
from ..search.advice.themes import Theme
from ..search.analysis.decisions import in_points
from ..search.progress_line import ProgressLine
from ..search.solving.solver import read_limits
from . import database, unsaved
from .analyses import Analyses, Figures, analyse_next, count_waiting, names_for, read_analyses
from .trend import Trend, apart, cost_in_words, mean_of, stretches_of, trend_in_words, trend_of

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

_THEMES_SHOWN = 3


class Insights:
    """What `insights` found. A chance is from 0 to 1; in words it is in points, of 100.

    >>> found = qw.insights("pluto")
    >>> found.cost, found.trend, dict(found.themes), found.waiting
    (None, None, {}, 0)
    """

    def __init__(self, rules: Rules, found: Analyses) -> None:
        self._rules, self._found = rules, found
        self._unaided, self._helped = apart(found.games)

    @property
    def cost(self) -> float | None:
        """The chance given away in a game without help, on average. None if there is none."""
        return mean.cost if (mean := mean_of(self._unaided)) else None

    @property
    def trend(self) -> Trend | None:
        """That cost in the later half of those games less the earlier: `change`, `low`, `high`.

        Only a `high` below 0 shows progress. It is None with fewer than ten games.
        """
        return trend_of(self._unaided)

    @property
    def themes(self) -> Mapping[Theme, float]:
        """What the mistakes of each theme cost in the latest 100 games, the costliest first."""
        return dict(self._found.themes)

    @property
    def waiting(self) -> int:
        """How many games are still to be analysed, if the time ran out."""
        return self._found.waiting

    def to_frame(self) -> pd.DataFrame:
        """A row for each game, the first first. It needs the `experiments` extra.

        `cost` and `luck` are as in `analyse`. `hinted` counts the moves that were not the player's
        own; the others decided `own_share` of the game, and cost `own_cost`.
        """
        require("experiments", "pandas")
        import pandas as pd

        rows = [(*game[:-1], *game.figures) for game in self._found.games]
        columns = ["started", "seed", "status", "helped", "moves", *Figures._fields]
        frame = pd.DataFrame(rows, columns=columns)
        return frame.assign(started=pd.to_datetime(frame.started, unit="s", utc=True).dt.floor("s"))

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Each game's cost, and the mean of each stretch. It needs the `experiments` extra."""
        require("experiments", "matplotlib")
        from matplotlib import pyplot, ticker

        if ax is None:
            _, ax = pyplot.subplots(figsize=(6.4, 3), layout="constrained")
        games, green = self._found.games, "#3d9b6d"
        numbers = [number for number, game in enumerate(games, 1) if not game.helped]
        others = [number for number, game in enumerate(games, 1) if game.helped]
        for listed, label, face in ((numbers, "Without help", green), (others, "With", "none")):
            costs = [100 * games[number - 1].figures.cost for number in listed]
            ax.scatter(listed, costs, 16, face, edgecolors=green, label=label, clip_on=False)
        for place, (stretch, mean) in enumerate(stretches_of(self._unaided)):
            ends = numbers[stretch[0] - 1] - 0.5, numbers[stretch[-1] - 1] + 0.5
            low, high = (100 * end for end in mean.interval)
            label = "" if place else "Mean without help, 95% interval"
            ax.fill_between(ends, low, high, color="grey", alpha=0.2, linewidth=0, label=label)
            ax.hlines(100 * mean.cost, *ends, color="grey")
        ax.set(xlabel="Game", ylabel="Points given away", ylim=(0, None))
        ax.xaxis.set_major_locator(ticker.MaxNLocator(integer=True))
        ax.spines[["top", "right"]].set_visible(False)
        ax.legend(frameon=False, fontsize="small", ncols=3, loc=(0, 1))
        return ax

    def __repr__(self) -> str:
        lines = [f"{self._rules.title}: {counted(len(self._found.games), 'game')} analysed."]
        lines += [f"{self.waiting:,} more to analyse."] * bool(self.waiting)
        for games in filter(None, (self._unaided, self._helped)):
            lines.append(cost_in_words(games))
            lines += [" ".join(trend_in_words(games))] * bool(mean_of(games))
        if themes := self._found.themes[:_THEMES_SHOWN]:
            listed = ", ".join(f"{theme} ({in_points(cost)})" for theme, cost in themes)
            lines.append(f"The costliest themes: {listed}.")
        return "\n".join(lines)


def insights(
    game: Rules | str = "quadrangle", *, timeout: float | None = None, progress: bool = True
) -> Insights:
    """The chance that this player gave away in each finished game, its trend, and its themes.

    Games that are new are analysed first, the latest first, and the results are kept. That takes
    about a second each, so give a `timeout` in seconds if there are thousands. Ctrl-C loses
    nothing. It never peeks. House rules have their own games, and raise a ValueError if they have
    no `chances`.

    >>> w = qw.SolitaireWidget("chameleon", seed=7)
    >>> while w.status == "playing":
    ...     w.game.play(w.position.legal_moves[-1])
    >>> qw.insights("chameleon").to_frame().status.tolist()
    ['stuck']
    """
    require_training(rules := as_rules(game))
    seconds = read_limits(timeout, None, float("inf"))[0]
    analyse_waiting(rules, seconds, progress=progress)
    return Insights(rules, read_analyses(rules))


def analyse_waiting(
    rules: Rules, seconds: float, *, progress: bool, most: int | None = None
) -> None:
    unsaved.write_all()
    until = time.monotonic() + seconds
    waiting = database.read(lambda db: count_waiting(db, names_for(rules)), 0)
    waiting = min(waiting, most or waiting)
    with ProgressLine(progress) as line:
        for number in range(1, waiting + 1):
            line.show(f"Analysing game {number:,} of {waiting:,}")
            if time.monotonic() >= until or not finish(analyse_next(rules)):
                break
