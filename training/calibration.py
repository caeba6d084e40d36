"""Fits a game's chances to what happens when the hints are followed, and checks them by tenths."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quadrangle_widget.engine.near_games import Steps, nearest_game
from quadrangle_widget.engine.rules import Rules
from quadrangle_widget.search.evaluation.calibration import (
    BEND,
    BESIDE_A_WIN,
    LEAST_CHANCE,
    UNDECIDED,
    bend_at,
    conditions,
    curve_of,
    has_a_good_redeal,
)

from .hint_games import Deal, Played

Numbers = NDArray[np.float64]
Calibration = dict[str, list[float]]
Games = Sequence[tuple[Deal, Played]]

# How hard an offset and a slope are drawn towards no change, in games. A game's positions share one
# result, so without that a few games could turn the order of the scores round.
_FIRMNESS = 0.5, 3.0
# A change of rule is met in few games, and the network has allowed for it already.
_FIRMER_FOR_A_STEP = 3
# A tenth that fewer games pass through says nothing.
_FEWEST_GAMES = 20


def fit(games: Games) -> Calibration:
    """A named game's own entries, from games by weights that have no calibration.

    Games of its variants count too, once their changed rules are allowed for.
    """
    return _without_steps(_fit_missing_terms(games, {})) | _fit_endings(games)


def fit_variants(own: Mapping[str, Calibration], games: Games) -> dict[str, Calibration]:
    """Fits again what only variants use, for the games of one network. Their own chances stay.

    They share the terms for changed rules, which then hold better for variants that none has met.
    """
    kept = {game: _without_steps(fitted) for game, fitted in own.items()}
    shared = _fit_missing_terms(games, kept)
    for game, fitted in kept.items():
        endings = _fit_endings([it for it in games if _game_of(it[0].rules) == game])
        # No named game has a good redeal.
        fitted |= shared | {name: [fitted[name][0], new[1]] for name, new in endings.items()}
    return kept


def _fit_missing_terms(games: Games, kept: Mapping[str, Calibration]) -> Calibration:
    """Those that no game of `kept` has, fitted on top of those that each does have."""
    turns = [(deal.rules, turn) for deal, played in games for turn in played.turns]
    amounts = [conditions(rules, turn.hidden_stock, turn.reserve) for rules, turn in turns]
    had = {name for fitted in kept.values() for name in fitted}
    names = sorted({name for row in amounts for name, amount in row.items() if amount} - had)
    scores = np.array([_score_behind(turn.chance) for _, turn in turns])
    bends = np.array(list(map(bend_at, scores)))
    pairs = zip(turns, amounts, strict=True)
    curves = [curve_of(kept.get(_game_of(rules), {}), row) for (rules, _), row in pairs]
    offset, slope, bend = np.transpose(curves)
    known = offset + slope * scores + bend * bends
    offsets = np.array([[row.get(name, 0) for name in names] for row in amounts])
    terms = np.column_stack([offsets, offsets * scores[:, None], bends * (BEND not in had)])
    by_name = [_FIRMER_FOR_A_STEP if _is_of_a_step(name) else 1 for name in names]
    firmness = np.append(np.outer(_FIRMNESS, by_name), _FIRMNESS[0])
    moves = np.array([turn.moves for _, turn in turns], float)
    results = np.array([result for _, played in games for result in played.results_less_luck])
    weights = _regression(terms, known, results, moves * len(games) / moves.sum(), firmness)
    *found, new_bend = weights.round(4).tolist()
    fitted = {name: found[place :: len(names)] for place, name in enumerate(names)}
    return fitted if BEND in had else fitted | {BEND: [new_bend]}


def _fit_endings(games: Games) -> Calibration:
    undecided = [(deal, made, it.won) for deal, it in games for made in it.undecided]
    beside = [(deal, *other) for deal, it in games for other in it.beside_a_win]
    return {UNDECIDED: _shares(undecided), BESIDE_A_WIN: _shares(beside)}


def _game_of(rules: Rules) -> str:
    return nearest_game(rules).game.name


def _without_steps(fitted: Calibration) -> Calibration:
    return {name: entry for name, entry in fitted.items() if not _is_of_a_step(name)}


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
