"""A paired match: two versions of the hints play the same deals."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .hint_games import Played

Pair = tuple[Played, Played]

# A few deals in which the two agree say little, so this many are added in which each wins alone.
_DOUBTS = 1
# A group may seem worse by chance, the more so as there are several. It is so beyond this many
# standard errors.
_CLEARLY = 2.5


class Lead(NamedTuple):
    """The first player's share of wins less the second's, and its standard error."""

    lead: float
    error: float

    def __str__(self) -> str:
        ends = (100 * (self.lead + errors * self.error) for errors in (0, -1.96, 1.96))
        return "{:+.1f} points ({:+.1f} to {:+.1f})".format(*ends)


def lead_in(pairs: Sequence[Pair]) -> Lead:
    """Each player's luck averages zero, so whatever it explains of the results is only noise."""
    gaps = [first.won - second.won for first, second in pairs] + [1, -1] * _DOUBTS
    terms = [(1, first.luck, second.luck) for first, second in pairs] + [(1, 0, 0)] * 2 * _DOUBTS
    weights = np.linalg.lstsq(terms, gaps, rcond=None)[0]
    left = np.array(gaps) - np.array(terms) @ weights
    return Lead(weights[0], np.sqrt(left @ left / max(len(gaps) - 3, 1) / len(gaps)))


class Match:
    """It is won by a lead over all the deals that is clear, with no group clearly behind."""

    def __init__(self, groups: Mapping[str, Sequence[Pair]]) -> None:
        self._groups = {**groups, "all": [pair for pairs in groups.values() for pair in pairs]}
        self._leads = {name: lead_in(pairs) for name, pairs in self._groups.items()}

    @property
    def is_won(self) -> bool:
        is_behind = any(lead < -_CLEARLY * error for lead, error in self._leads.values())
        return self._leads["all"].lead > 1.96 * self._leads["all"].error and not is_behind

    def __str__(self) -> str:
        lines = []
        for name, pairs in self._groups.items():
            new, old = np.mean([(first.won, second.won) for first, second in pairs], 0)
            won = f"{new:.1%} against {old:.1%} of {len(pairs):,}"
            how = "with luck off, " * any(game.turns for pair in pairs for game in pair)
            lines.append(f"{name}: {won}; {how}{self._leads[name]}")
        return "\n".join(lines)
