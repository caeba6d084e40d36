"""Fits the network's scores to what happens when the hints are followed."""

import math
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import numpy as np

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import masked
from quadrangle_widget.search.advice import endgame, ranking
from quadrangle_widget.search.evaluation import odds

FIRST_DEAL = 2_000_000
# How hard a fit is drawn towards no change, for each position of an average game.
FIRMNESS = 0.5
# Fewer where games are long and nearly always won, and more where they are short and seldom won.
DEALS = {"quadrangle": 800, "corona": 800, "forty-thieves": 400, "deuces": 240, "pluto": 120}
DEALS |= {"canfield": 600, "double-canfield": 60, "chameleon": 2_000}


def play(name, number):
    """The terms and the luck of each position with hidden cards, and how the game ended.

    A plan is played whole, as on the board, which spares a search for each of its moves.
    """
    position = qw.Game(name, seed=FIRST_DEAL + number).position
    terms, luck = [], []
    while not endgame.is_endgame(position.piles):
        piles = masked(position.piles)
        if not (best := ranking.first_option(position.referee, piles)):
            break
        score = None if best.for_the_win else math.log(best.chance / (1 - best.chance))
        for move in best.plan[: 1 if score is None else None]:
            if score is not None:
                terms.append(odds.terms(score, piles))
                luck.append(odds.luck_of_move(position.referee, position.piles, move))
            position = position.after(move)
    return terms, luck, *play_out(position)


def play_out(position):
    """Whether hints win, and whether they do so after each search that settled nothing."""
    undecided, beside_a_win, proved = 0, [], 0
    # A win that is found is kept, so a few positions with one are enough.
    while position.status == "playing" and proved < 3 and (hints := qw.hints(position)):
        chances = qw.chances(position)
        undecided, proved = undecided + (not chances.exact), proved + chances.exact
        if chances.win == 0:
            break
        for other, chance in [*chances.moves.items()][:8] if chances.exact else ():
            if 0 < chance < 1:
                beside_a_win.append(qw.chances(position.after(other)).win == 1)
        position = position.after(hints[0])
    won = qw.chances(position).win == 1
    return won, [won] * undecided, beside_a_win


def fit(terms, targets, firmness):
    """Logistic regression by Newton's method, drawn towards the network's own chances.

    A game's positions share one result, so without that a few games could turn the order round.
    """
    weights = own = np.array(odds.UNCALIBRATED["terms"], float)
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = (terms.T * (chances * (1 - chances))) @ terms + firmness * np.eye(len(own))
        slope = terms.T @ (targets - chances) - firmness * (weights - own)
        weights = weights + np.linalg.solve(curvature, slope)
    return weights


def calibrate(names, share):
    """A fit for each game in turn. Meanwhile the weight files must hold none."""
    deals = {name: range(max(round(DEALS[name] * share), 1)) for name in names}
    # Fresh processes read the weight files afresh.
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        games = [list(pool.map(partial(play, name), deals[name], chunksize=5)) for name in names]
    return map(calibration_from, names, games)


def calibration_from(name, games):
    terms, luck, won, *undecided = zip(*games, strict=True)
    # A card's luck averages exactly zero, so taking it off a result removes only noise.
    luck_ahead = [np.cumsum(drawn[::-1])[::-1] for drawn in luck]
    targets = np.concatenate(
        [result - ahead for result, ahead in zip(won, luck_ahead, strict=True)]
    )
    rows = np.array([row for game in terms for row in game])
    weights = fit(rows, targets, FIRMNESS * len(rows) / len(games))
    results = [[result for game in kind for result in game] for kind in undecided]
    print(f"Hints won {np.mean(won):.1%} of {len(games)} games of {name}.", flush=True)
    return {
        "terms": [round(weight, 4) for weight in weights],
        "undecided": [round((sum(kind) + 1) / (len(kind) + 2), 2) for kind in results],
    }
