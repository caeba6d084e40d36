"""Fits the network's scores to what happens when the hints are followed."""

import math
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import quadrangle_widget as qw
from quadrangle_widget.engine.moves import DRAW
from quadrangle_widget.engine.piles import masked
from quadrangle_widget.search.advice import endgame, ranking
from quadrangle_widget.search.evaluation import odds
from quadrangle_widget.search.kernel.compiled import fastest_kernel

FIRST_DEAL = 2_000_000
# What the weight file must hold meanwhile, so that a chance is still the network's own.
NONE = {"terms": [0, 1, 0, 0, 0], "undecided": [0.5, 0.5]}


def play(number):
    """The terms and the luck of each position with hidden cards, and how the game ended."""
    fastest_kernel()
    position = qw.Game(("quadrangle", "corona")[number % 2], seed=FIRST_DEAL + number).position
    terms, luck = [], []
    while not endgame.is_endgame(position.piles):
        referee, piles = position.referee, masked(position.piles)
        best = ranking.ranking_of(referee, piles)[0]
        terms.append(odds.terms(math.log(best.chance / (1 - best.chance)), piles))
        luck.append(0.0)
        if best.move is DRAW:
            ahead = odds.look_ahead(referee, piles)
            luck[-1] = odds.logistic(ahead.by_card[position.stock[0]]) - odds.logistic(ahead.score)
        position = position.after(best.move)
    return terms, luck, *play_out(position)


def play_out(position):
    """Whether hints win, and whether they do so after each search that settled nothing."""
    undecided, beside_a_win = 0, []
    while position.status == "playing" and (hints := qw.hints(position)):
        chances = qw.chances(position)
        undecided += not chances.exact
        if chances.win == 0:
            break
        for move, chance in chances.moves.items() if chances.exact else ():
            if 0 < chance < 1:
                beside_a_win.append(qw.chances(position.after(move)).win == 1)
        position = position.after(hints[0].move)
    won = position.status == "won"
    return won, [won] * undecided, beside_a_win


def fit(terms, targets):
    """Logistic regression, by Newton's method."""
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = (terms.T * (chances * (1 - chances))) @ terms + np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (targets - chances) - weights)
    return weights


def calibrate(games):
    # Fresh processes read the weight file afresh.
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        terms, luck, won, *undecided = zip(*pool.map(play, range(games), chunksize=10), strict=True)
    # A card's luck averages exactly zero, so taking it off a result removes only noise.
    luck_ahead = [np.cumsum(drawn[::-1])[::-1] for drawn in luck]
    targets = np.concatenate(
        [result - ahead for result, ahead in zip(won, luck_ahead, strict=True)]
    )
    weights = fit(np.concatenate(terms), targets)
    results = [[result for game in kind for result in game] for kind in undecided]
    print(f"Hints won {np.mean(won):.1%} of {games} games.", flush=True)
    return {
        "terms": [round(weight, 4) for weight in weights],
        "undecided": [round((sum(kind) + 1) / (len(kind) + 2), 2) for kind in results],
    }
