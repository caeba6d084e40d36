"""The chance that a player gives away in a game, and whether that is changing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ..engine.errors import counted
from ..search.analysis.decisions import in_points, points
from ..search.rollouts.estimates import student
from .analyses import AnalysedGame

# With fewer games than this on either side, no change is claimed.
FEWEST_GAMES = 5
# Games that happen to cost alike do not show that a player is as steady as that.
_LEAST_SPREAD = 0.05
_MOST_STRETCHES = 6


class Trend(NamedTuple):
    """The later half of the games less the earlier, and its 95% interval. Below 0 is better."""

    change: float
    low: float
    high: float


class Mean(NamedTuple):
    """The chance given away in a whole game. Games count by how much of each was one's own."""

    cost: float
    error: float
    games: float

    @property
    def interval(self) -> tuple[float, float]:
        reach = student(max(self.games - 1, 1)) * self.error
        return max(self.cost - reach, 0), self.cost + reach


def mean_of(games: Sequence[AnalysedGame]) -> Mean | None:
    """None unless the player's own moves come to a game, or nearly."""
    pairs = [(game.figures.own_cost, game.figures.own_share) for game in games]
    if (total := sum(share for _, share in pairs)) < 0.5:
        return None
    mean = sum(cost for cost, _ in pairs) / total
    count = total**2 / sum(share**2 for _, share in pairs)
    if count < 2:
        return Mean(mean, math.inf, count)
    squares = sum((cost - mean * share) ** 2 for cost, share in pairs)
    error = math.sqrt(squares * count / (count - 1)) / total
    return Mean(mean, max(error, _LEAST_SPREAD / math.sqrt(count)), count)


def halves_of(games: Sequence[AnalysedGame]) -> tuple[Mean, Mean] | None:
    earlier, later = mean_of(games[: len(games) // 2]), mean_of(games[len(games) // 2 :])
    if earlier and later and round(min(earlier.games, later.games)) >= FEWEST_GAMES:
        return earlier, later
    return None


def trend_of(games: Sequence[AnalysedGame]) -> Trend | None:
    if not (halves := halves_of(games)):
        return None
    earlier, later = halves
    change = later.cost - earlier.cost
    reach = student(min(earlier.games, later.games) - 1) * math.hypot(earlier.error, later.error)
    return Trend(change, change - reach, change + reach)


def stretches_of(games: Sequence[AnalysedGame]) -> list[tuple[range, Mean]]:
    """The games in a few equal stretches, each with its games' numbers from 1."""
    count = min(len(games) // FEWEST_GAMES, _MOST_STRETCHES)
    cuts = [len(games) * part // count for part in range(count + 1)] if count > 1 else []
    means = ((range(a + 1, b + 1), mean_of(games[a:b])) for a, b in pairwise(cuts))
    return [(numbers, mean) for numbers, mean in means if mean and mean.error < math.inf]


def apart(games: Sequence[AnalysedGame]) -> tuple[list[AnalysedGame], list[AnalysedGame]]:
    """The games without help, and those with."""
    return [game for game in games if not game.helped], [game for game in games if game.helped]


def cost_in_words(games: Sequence[AnalysedGame]) -> str:
    """Of games that were all played with help, or all without."""
    if not (mean := mean_of(games)):
        return f"In {_which(games)}, too few of the moves were your own to judge."
    if games[0].helped:
        return f"In {_which(games)}, your own moves gave away {_a_game(mean)}."
    luck = sum(game.figures.luck for game in games) / len(games)
    cards = f"{'gave you' if luck > 0 else 'cost you'} {in_points(abs(luck))} a game"
    said = f"The luck of the cards {cards if points(luck) else 'was even'}."
    return f"In {_which(games)}, your moves gave away {_a_game(mean)}. {said}"


def trend_in_words(games: Sequence[AnalysedGame]) -> tuple[str, str]:
    """The verdict, and what it rests on."""
    halves, trend = halves_of(games), trend_of(games)
    if not (halves and trend):
        needed = 2 * FEWEST_GAMES
        wanted = f"{needed} games" if len(games) < needed else "more moves of your own"
        return "Too early to see a trend.", f"It takes {wanted}."
    first = len(games) // 2
    said = (
        f"In your latest {_which(games[first:])} you gave away {_a_game(halves[1])}, "
        f"and {points(halves[0].cost)} in the {first:,} before."
    )
    if trend.low <= 0 <= trend.high:
        doubt = f"anything from {in_points(-trend.low)} better to {points(trend.high)} worse"
        return "No clear change yet.", f"{said} The true change may be {doubt}."
    least, most = sorted(abs(points(end)) for end in (trend.low, trend.high))
    verdict = "You are improving." if trend.change < 0 else "You have been giving more away."
    return verdict, f"{said} The true change is likely {least} to {counted(most, 'point')}."


def _which(games: Sequence[AnalysedGame]) -> str:
    return f"{counted(len(games), 'game')} {'with' if games[0].helped else 'without'} help"


def _a_game(mean: Mean) -> str:
    return f"{in_points(mean.cost)} of winning chance a game"
