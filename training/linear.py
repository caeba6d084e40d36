"""The solver's weights: a sum of features, learned by self-play.

Each turn a short search picks the best state to draw from. After the game, the scores of those
states are moved towards what followed (TD(lambda), with Adagrad). One player is blind to the
stock, and the other is told roughly how far off each card of it is.
"""

import itertools

import numba
import numpy as np

import quadrangle_widget as qw
from quadrangle_widget.search.kernel import features, native, packing, table, tree
from quadrangle_widget.search.kernel import layout as L

FIRST_DEAL = 1_000_000
BUDGET = 100
RATE = 0.03
BATCH = 50
LAMBDA = 0.7
STATES = 2048
PLAIN_SHARE = 0.1

search = numba.njit(native.run_beam)


@numba.njit
def play_game(arrays, shown, ends):
    """Play the game in state 1. Notes each chosen state's features; returns turns and reward."""
    cells, links, work = arrays[0], arrays[1], arrays[4]
    turns = 0
    while True:
        last_turn = cells[L.CELLS + L.DRAWN] == work[L.STOCK_SIZE]
        work[L.STORED] = work[L.SPENT] = 0
        outcome = search(arrays, BUDGET)
        best = work[L.BEST]
        at = best * L.CELLS
        if outcome == L.WON:
            return turns, 1.0
        if last_turn and best == 1:
            # It has to move on, so it looks much further before it gives up.
            if search(arrays, STATES) == L.WON:
                return turns, 1.0
            if work[L.BEST] == 1:
                return turns, 0.1 * cells[at + L.HEIGHT : at + L.HEIGHT + 8].sum() / 104
            best = work[L.BEST]
            at = best * L.CELLS
        count = features.mark_features(cells, at, work) - L.MARKS
        for index in range(count):
            mark = work[L.MARKS + index]
            shown[turns, index] = (mark >> 6) + work[L.PAIR + (mark & 63)]
        ends[turns, 0], ends[turns, 1] = count, features.stage_of(cells, at, work)
        turns += 1
        if not last_turn:
            # Draw as soon as the waste is empty.
            state = best
            while state:
                if cells[state * L.CELLS + L.TOP + L.WASTE] == L.NO_CARD:
                    at = state * L.CELLS
                state = links[state * L.LINKS + L.PARENT]
            table.play(cells, at, work, L.DRAW)
        cells[L.CELLS : 2 * L.CELLS] = cells[at : at + L.CELLS]


@numba.njit
def learn(learned, squares, shown, ends, turns, reward, rate):
    """The last row of `learned` is shared by all stages, and the others add to it."""
    target = reward
    for turn in range(turns - 1, -1, -1):
        marks, stage = shown[turn, : ends[turn, 0]], ends[turn, 1]
        total = 0.0
        for mark in marks:
            total += learned[stage, mark] + learned[-1, mark]
        chance = 1 / (1 + np.exp(-total))
        error = target - chance
        for mark in marks:
            for row, share in ((stage, 0.5), (L.STAGES, 1.0)):
                squares[row, mark] += error * error
                learned[row, mark] += share * rate * error / np.sqrt(squares[row, mark])
        target = LAMBDA * target + (1 - LAMBDA) * chance


def rounded(learned):
    return np.rint((learned[:-1] + learned[-1]) * L.ONE).astype(np.int32).ravel()


def plain_weights():
    """One stage's worth of what a player would count: cards banked, breaks and inversions."""
    plain = np.zeros(L.STAGE)
    plain[L.W_SUIT : L.W_SUIT + 196] = np.add.outer(range(14), range(14)).ravel()
    plain[L.W_WASTE : L.W_WASTE + 41] = -0.7 * np.arange(41)
    plain[L.W_BREAK : L.W_BREAK + 338] = -1
    plain[L.W_SHAPE : L.W_SHAPE + 13] = plain[L.W_GUESTS : L.W_GUESTS + L.PAIRS] = 0.3
    plain[L.W_RUN + 4 * 26 : L.W_RUN + 5 * 26] = 0.4
    in_waste = (L.WASTE_TOP, L.WASTE_SHALLOW, L.WASTE_LATE, L.WASTE_DEEP, L.WASTE_INVERTED)
    for height, far, near in itertools.product(range(13), range(16), range(16)):
        for place in (near, far) if near <= far else ():
            cost = (place == L.INVERTED) + 0.3 * (12 - height) * (place in in_waste)
            plain[L.W_TWINS + height * L.PAIRS + far * (far + 1) // 2 + near] -= cost
    return plain * L.ONE / 4


def for_use(weights):
    """Once a win is likely the learned score is flat, and a search on it wanders.

    So the plain score is mixed in, and with an empty stock it stands alone.
    """
    rows = weights.reshape(L.STAGES, -1) + PLAIN_SHARE * plain_weights()
    rows[0] = plain_weights()
    return np.rint(rows).astype(int)


def train(games, *, blind):
    learned = np.zeros((L.STAGES + 1, L.STAGE))
    # To start with, it only knows that banked cards and a small waste are good.
    learned[-1, L.W_SUIT : L.W_SUIT + 196] = 0.03 * np.add.outer(range(14), range(14)).ravel()
    learned[-1, L.W_WASTE : L.W_WASTE + 41] = -0.1 * np.arange(41)
    learned[-1, L.W_BREAK : L.W_BREAK + 338] = -0.05
    squares = np.ones_like(learned)
    cells = np.zeros(STATES * L.CELLS, np.int8)
    links, slots, buckets = (np.zeros(n, np.int32) for n in (STATES * L.LINKS, 4096, L.BUCKETS))
    shown, ends = np.zeros((1000, 640), np.int32), np.zeros((1000, 2), np.int64)

    for number in range(games):
        if number % BATCH == 0:
            weights = rounded(learned)
        start = qw.Game(("quadrangle", "corona")[number % 2], seed=FIRST_DEAL + number).position
        state, work = packing.pack(start.referee, start.piles, fair=blind)
        work[L.FAIR], work[L.ROOM], work[L.SLOTS] = 1, STATES, len(slots)
        work[L.WIDTH] = tree.FIRST_WIDTH
        cells[L.CELLS : 2 * L.CELLS] = state
        arrays = cells, links, slots, buckets, np.array(work), weights
        turns, reward = play_game(arrays, shown, ends)
        rate = RATE * min(1, 2 * (1 - number / games) + 0.05)
        learn(learned, squares, shown, ends, turns, reward, rate)
    return for_use(rounded(learned)).ravel()
