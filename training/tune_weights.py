"""Learn the kernel's weights by self-play: `python training/tune_weights.py hints|solver`.

Each turn a short search picks the best state to draw from. After the game, the scores of those
states are moved towards what followed (TD(lambda), with Adagrad). The solver's weights are
learned the same way by a player who is told roughly how far off each card of the stock is.
Deals start at 1,000,000, away from those that are measured. The run is deterministic.
"""

import argparse
import itertools
import time
from pathlib import Path

import numba
import numpy as np

import quadrangle_widget as qw
from quadrangle_widget.search.kernel import features, native, table, tree
from quadrangle_widget.search.kernel import layout as L

FIRST_DEAL = 1_000_000
BATCH = 50
LAMBDA = 0.7
STATES = 2048
PLAIN_SHARE = 0.1


@numba.njit
def play_game(cells, links, slots, buckets, work, weights, budget, shown, ends):
    """Play the game in state 1. Notes each chosen state's features; returns turns and reward."""
    turns = 0
    while True:
        last_turn = cells[L.CELLS + L.DRAWN] == work[L.STOCK_SIZE]
        work[L.STORED] = work[L.SPENT] = 0
        outcome = native.search(cells, links, slots, buckets, work, weights, budget)
        best = work[L.BEST]
        at = best * L.CELLS
        if outcome == L.WON:
            return turns, 1.0
        if last_turn and best == 1:
            # It has to move on, so it looks much further before it gives up.
            if native.search(cells, links, slots, buckets, work, weights, STATES) == L.WON:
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
            # As hints do, draw as soon as the waste is empty.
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["hints", "solver"])
    parser.add_argument("--games", type=int, help="200,000 for hints, 50,000 for the solver")
    parser.add_argument("--budget", type=int, default=100)
    parser.add_argument("--rate", type=float, default=0.03)
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    games = options.games or {"hints": 200_000, "solver": 50_000}[options.kind]
    out = options.out or Path(tree.__file__).with_name(f"{options.kind}.txt")

    learned = np.zeros((L.STAGES + 1, L.STAGE))
    # To start with, it only knows that banked cards and a small waste are good.
    learned[-1, L.W_SUIT : L.W_SUIT + 196] = 0.03 * np.add.outer(range(14), range(14)).ravel()
    learned[-1, L.W_WASTE : L.W_WASTE + 41] = -0.1 * np.arange(41)
    learned[-1, L.W_BREAK : L.W_BREAK + 338] = -0.05
    squares = np.ones_like(learned)
    cells = np.zeros(STATES * L.CELLS, np.int8)
    links, slots, buckets = (np.zeros(n, np.int32) for n in (STATES * L.LINKS, 4096, L.BUCKETS))
    shown, ends = np.zeros((1000, 640), np.int32), np.zeros((1000, 2), np.int64)

    wins, began = [0, 0], time.perf_counter()
    for number in range(games):
        if number % BATCH == 0:
            weights = rounded(learned)
        start = qw.Game(("quadrangle", "corona")[number % 2], seed=FIRST_DEAL + number).position
        state, work = tree.pack(start.referee, start.piles, fair=options.kind == "hints")
        work[L.FAIR], work[L.ROOM], work[L.SLOTS] = 1, STATES, len(slots)
        cells[L.CELLS : 2 * L.CELLS] = state
        arrays = cells, links, slots, buckets, np.array(work), weights
        turns, reward = play_game(*arrays, options.budget, shown, ends)
        rate = options.rate * min(1, 2 * (1 - number / games) + 0.05)
        learn(learned, squares, shown, ends, turns, reward, rate)
        wins[number % 2] += reward == 1
        if (number + 1) % 10_000 == 0:
            seconds = time.perf_counter() - began
            print(
                f"{number + 1} games, {seconds:.0f} s: {wins[0] / 50}% {wins[1] / 50}%", flush=True
            )
            wins = [0, 0]
            rows = for_use(rounded(learned))
            out.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


if __name__ == "__main__":
    main()
