"""Means with 95% intervals, from the results of trials."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from ..advice.wording import percent
from ..evaluation.calibration import LEAST_CHANCE

# With fewer trials than this, nothing is claimed.
FEWEST_TRIALS = 4
# Trials that agree exactly still rest on the network, which cannot see a gap as small as this.
_LEAST_GAP = 0.005
_NORMAL = statistics.NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    """A chance of winning, and its 95% interval."""

    chance: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{percent(self.chance)} ({percent(self.low)} to {percent(self.high)})"


class Gap(NamedTuple):
    """One move's chance less another's on the same shuffles, and its 95% interval."""

    gap: float
    low: float
    high: float

    @property
    def too_close(self) -> bool:
        """Whether it is too close to call."""
        return self.low <= 0 <= self.high or abs(self.gap) < _LEAST_GAP

    def __str__(self) -> str:
        said = "{:+.1f} points ({:+.1f} to {:+.1f})".format(
            *(round(100 * end, 1) + 0 for end in self)
        )
        return f"too close to call: {said}" if self.too_close else said


def estimate_of(
    results: Sequence[float], *, is_all_known: bool = False, to_the_end: bool = False
) -> Estimate:
    """Only with every card known is a result of 0 or 1 a proof."""
    if is_all_known and results[0] in (0, 1):
        return Estimate(results[0], results[0], results[0])
    ends = _share(results.count(1), len(results)) if to_the_end else _mean(results)
    return Estimate(*(min(max(end, LEAST_CHANCE), 1 - LEAST_CHANCE) for end in ends))


def gap_between(
    first: Sequence[float], second: Sequence[float], *, to_the_end: bool = False
) -> Gap:
    pairs = list(zip(first, second, strict=True))
    if to_the_end:
        wins = [(one == 1) - (other == 1) for one, other in pairs]
        return Gap(*paired_difference(wins.count(1), wins.count(-1), len(wins)))
    return Gap(*(min(max(end, -1.0), 1.0) for end in _mean([one - other for one, other in pairs])))


def paired_difference(only_first: int, only_second: int, pairs: int) -> tuple[float, float, float]:
    """Of two shares, with Bonett and Price's interval, which stays sound when few pairs differ."""
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    centre = first - second
    reach = _NORMAL * math.sqrt((first + second - centre**2) / (pairs + 2))
    return (only_first - only_second) / pairs, max(centre - reach, -1), min(centre + reach, 1)


def _share(wins: int, games: int) -> tuple[float, float, float]:
    """With Wilson's interval, which is still wide when every game went the same way."""
    padded = games + _NORMAL**2
    centre = (wins + _NORMAL**2 / 2) / padded
    reach = _NORMAL * math.sqrt(wins * (games - wins) / games + _NORMAL**2 / 4) / padded
    return wins / games, centre - reach, centre + reach


def _mean(values: Sequence[float]) -> tuple[float, float, float]:
    centre, count = statistics.fmean(values), len(values)
    if count < FEWEST_TRIALS:
        return centre, -math.inf, math.inf
    reach = student(count - 1) * statistics.stdev(values) / math.sqrt(count)
    return centre, centre - reach, centre + reach


def student(freedom: float) -> float:
    """The 97.5th percentile of Student's t, by its series, since SciPy is only an extra."""
    z = _NORMAL
    first = (z**3 + z) / 4
    second = (5 * z**5 + 16 * z**3 + 3 * z) / 96
    third = (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    return z + first / freedom + second / freedom**2 + third / freedom**3
