"""95% confidence intervals."""

from __future__ import annotations

import math
import statistics
from collections.abc import Sequence

from ..search.rollouts.estimates import paired_difference

Estimate = tuple[float, float, float]
NOTHING = (math.nan, math.nan, math.nan)


def share(hits: int, tries: int) -> Estimate:
    """A proportion with the ends of its Wilson interval."""
    from scipy.stats import binomtest

    if not tries:
        return NOTHING
    low, high = binomtest(hits, tries).proportion_ci(method="wilson")
    return hits / tries, float(low), float(high)


def mean(values: Sequence[float], least: float = -math.inf, most: float = math.inf) -> Estimate:
    """A mean with the ends of its Student interval, cut to what a value can be."""
    from scipy.stats import ttest_1samp

    if len(values) < 2:
        return (values[0], math.nan, math.nan) if values else NOTHING
    centre = statistics.fmean(values)
    if min(values) == max(values):  # SciPy warns of values that do not vary
        return centre, centre, centre
    low, high = ttest_1samp(values, 0).confidence_interval()
    return centre, float(max(low, least)), float(min(high, most))


def paired_shares(only_first: int, only_second: int, pairs: int) -> tuple[Estimate, float]:
    """The difference of two proportions on the same deals, and McNemar's exact p-value."""
    from scipy.stats import binomtest

    if not pairs:
        return NOTHING, math.nan
    differ = only_first + only_second
    p_value = float(binomtest(only_first, differ).pvalue) if differ else 1.0
    return paired_difference(only_first, only_second, pairs), p_value
