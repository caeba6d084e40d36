"""Learn every shipped weight from nothing: `python training/train.py`. It needs numba.

The run is seeded, and gives the same files again on x86-64 with AVX2. It uses two cores.
The network plays shuffles of its own, and the rest plays deals from 1,000,000 up, so none of it
meets the deals that are measured.
"""

import argparse
import os
import platform
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

# Sums of floats round by the width of the vectors that add them, and the learning magnifies that.
# Tuned for this processor, numba adds 256 bits at a time, with the instructions that the host has.
if platform.machine() in ("x86_64", "AMD64"):
    os.environ["NUMBA_CPU_NAME"] = "icelake-server"

import calibration
import learning
import linear
import numpy as np
import self_play

from quadrangle_widget.search.kernel import weight_files

FOLDER = Path(weight_files.__file__).with_name("weights")
GAMES = {"network": 500_000, "blind": 200_000, "sighted": 50_000, "calibration": 1_600}
# Games are played in rounds, with the weights held still, while the last round is learned from.
BATCHES_A_ROUND, GAMES_A_BATCH = 8, 24
# Examples are drawn at random from this many of the latest, each this often on average.
REMEMBERED, REUSE = 400_000, 2
RATE = 0.05

began = time.monotonic()


def report(text):
    print(f"{(time.monotonic() - began) / 60:4.1f} min: {text}", flush=True)


def train_network(games):
    random = np.random.default_rng(0)
    learner = learning.Learner(random)
    examples = np.zeros((REMEMBERED, 2, self_play.EXAMPLE), np.uint16)
    targets = np.zeros((REMEMBERED, 2), np.float32)
    rounds = max(games // (BATCHES_A_ROUND * GAMES_A_BATCH), 1)
    players = [self_play.Player(GAMES_A_BATCH) for _ in range(BATCHES_A_ROUND)]
    seen, fresh, results = 0, 0, []
    with ThreadPoolExecutor(2) as pool:
        for number in range(rounds):
            network = learner.as_integers()
            # Early on the network changes fast, and old examples soon mislead.
            window = min(max(seen // 4, fresh, 1), REMEMBERED)
            picks = (seen - 1 - random.integers(0, window, REUSE * fresh)) % REMEMBERED
            rate = RATE * min(1, 1.5 * (1 - number / rounds) + 0.02)
            lesson = pool.submit(learner.learn, examples, targets, picks, rate)
            batches = [
                pool.submit(player.play, network, (number, index))
                for index, player in enumerate(players)
            ]
            lesson.result()
            fresh = 0
            for batch in batches:
                tables, outcomes, ends = batch.result()
                places = (seen + np.arange(len(tables))) % REMEMBERED
                examples[places], targets[places] = tables, outcomes
                seen, fresh, results = seen + len(tables), fresh + len(tables), results + ends
            if (number + 1) % max(rounds // 20, 1) == 0:
                report(f"{(number + 1) / rounds:.0%} played, {np.nanmean(results):.1%} won")
                results = []
    return learner.as_integers()


def write(name, numbers, calibration=None):
    weights = weight_files.Weights(numbers.tolist(), calibration or {})
    (FOLDER / f"{name}.bin").write_bytes(weight_files.encode(name, weights))
    report(f"wrote {name}.bin")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the games, for a quick trial")
    share = parser.parse_args().share
    games = {name: max(round(count * share), 2) for name, count in GAMES.items()}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        sums = {
            name: pool.submit(linear.train, games[name], blind=name == "blind")
            for name in ("blind", "sighted")
        }
        network = train_network(games["network"])
    for name, job in sums.items():
        write(name, job.result())
    write("network", network, calibration.NONE)
    write("network", network, calibration.calibrate(games["calibration"]))


if __name__ == "__main__":
    main()
