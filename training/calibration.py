"""Fits a game's chances to what happens when the hints are followed, and checks them by tenths."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quadrangle_widget.engine.near_games import Steps
from quadrangle_widget.search.evaluation.calibration import (
    BEND,
    BESIDE_A_WIN,
    LEAST_CHANCE,
    UNDECIDED,
    bend_at,
    conditions,
    has_a_good_redeal,
)

from .hint_games import Deal, Played

Numbers = NDArray[np.float64]
Calibration = dict[str, list[float]]

# How hard an offset and a slope are drawn towards no change, in games. A game's positions share one
# result, so without that a few games could turn the order of the scores round.
_FIRMNESS = 0.5, 3.0
# A change of rule is met in few games, and the network has allowed for it already.
_FIRMER_FOR_A_STEP = 3
# A tenth that fewer games pass through says nothing.
_FEWEST_GAMES = 20


def fit(games: Sequence[tuple[Deal, Played]], old: Calibration | None = None) -> Calibration:
    """From games of one named game and its variants, by weights that have no calibration.

    Given an `old` one, it fits only what the variants need, and the game's own chances stay.
    """
    kept = {name: entry for name, entry in (old or {}).items() if not _is_of_a_step(name)}
    turns = [(deal.rules, turn) for deal, played in games for turn in played.turns]
    amounts = [conditions(rules, turn.hidden_stock, turn.reserve) for rules, turn in turns]
    names = sorted({name for row in amounts for name, amount in row.items() if amount})
    scores = np.array([_score_behind(turn.chance) for _, turn in turns])
    offsets = np.array([[row.get(name, 0) for name in names] for row in amounts])
    terms = np.column_stack([offsets, offsets * scores[:, None], list(map(bend_at, scores))])
    by_name = [_FIRMER_FOR_A_STEP if _is_of_a_step(name) else 1 for name in names]
    firmness = np.append(np.outer(_FIRMNESS, by_name), _FIRMNESS[0])
    moves = np.array([turn.moves for _, turn in turns], float)
    results = np.array([result for _, played in games for result in played.results_less_luck])
    fixed = np.array([kept.get(name, (0, 0)) for name in names], float)
    weights = np.append(fixed.T, kept.get(BEND, 0))
    is_free = np.array([name not in kept for name in (*names, *names, BEND)])
    known, counts = scores + terms @ weights, moves * len(games) / moves.sum()
    weights[is_free] = _regression(terms[:, is_free], known, results, counts, firmness[is_free])
    *pairs, bend = weights.round(4).tolist()
    fitted = {name: pairs[place :: len(names)] for place, name in enumerate(names)}
    undecided = [(deal, made, it.won) for deal, it in games for made in it.undecided]
    beside = [(deal, *other) for deal, it in games for other in it.beside_a_win]
    for name, shares in {UNDECIDED: _shares(undecided), BESIDE_A_WIN: _shares(beside)}.items():
        # No named game has a good redeal.
        fitted[name] = [kept.get(name, shares)[0], shares[1]]
    return kept | fitted | {BEND: [bend]}


def _is_of_a_step(name: str) -> bool:
    return name.split()[0] in Steps._fields


def _score_behind(chance: float) -> float:
    plain = min(max((chance - LEAST_CHANCE) / (1 - 2 * LEAST_CHANCE), 1e-6), 1 - 1e-6)
    return math.log(plain / (1 - plain))


def _regression(
    terms: Numbers, scores: Numbers, results: Numbers, counts: Numbers, firmness: Numbers
) -> Numbers:
    """Logistic, by Newton's method. Its steps are limited, since results may lie outside 0 to 1."""
    weights = np.zeros(len(firmness))
    for _ in range(40):
        chances = 1 / (1 + np.exp(-scores - terms @ weights))
        curvature = (terms.T * (counts * chances * (1 - chances))) @ terms + np.diag(firmness)
        slope = terms.T @ (counts * (results - chances)) - firmness * weights
        step = np.linalg.solve(curvature, slope)
        weights += step / max(1, 4 * abs(step).max())
    return weights


def _shares(cases: list[tuple[Deal, int, bool]]) -> list[float]:
    """Won, without a good redeal left and with one. A win and a loss are added to each."""
    results = [True, False], [True, False]
    for (rules, *_), made, won in cases:
        results[has_a_good_redeal(rules, made)].append(won)
    return [round(sum(kind) / len(kind), 2) for kind in results]


class Tenth(NamedTuple):
    """The mean chance given, the share then won with luck off, and half its 95% interval."""

    given: float
    won: float
    reach: float

    @property
    def beyond_error(self) -> float:
        return max(abs(self.given - self.won) - self.reach, 0)

    def __str__(self) -> str:
        return f"{self.given:.1%} given, {self.won:.1%} ± {self.reach:.1%} won"


def tenths(games: Sequence[Played]) -> list[Tenth]:
    """Of every position with a hidden card, by the chance that was given there."""
    given, won, counts = np.zeros((3, len(games), 10))
    for game, played in enumerate(games):
        for turn, result in zip(played.turns, played.results_less_luck, strict=True):
            place = game, int(10 * turn.chance)
            given[place] += turn.moves * turn.chance
            won[place] += turn.moves * result
            counts[place] += turn.moves
    is_common = (counts > 0).sum(0) >= _FEWEST_GAMES
    given, won, counts = (each[:, is_common] for each in (given, won, counts))
    total = counts.sum(0)
    # A game's positions share one result, so the error is reckoned by games.
    gaps = won - given
    reach = 1.96 * np.sqrt(((gaps - gaps.sum(0) / total * counts) ** 2).sum(0)) / total
    return [*map(Tenth._make, np.array([given.sum(0) / total, won.sum(0) / total, reach]).T)]
