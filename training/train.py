"""Learn the shipped networks: `python training/train.py [NETWORK ...]`.

The first is learned from nothing, and the others start from it. The run is seeded, and needs the
`compiler` extra and two cores. The networks play shuffles of their own, and the calibration plays
deals from 2,000,000 up, so none of it meets the deals that are measured.
"""

import argparse
import os
import platform
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Sums of floats round by the width of the vectors that add them, and the learning magnifies that.
# Tuned for this processor, numba adds 256 bits at a time, with the instructions that the host has.
if platform.machine() in ("x86_64", "AMD64"):
    os.environ["NUMBA_CPU_NAME"] = "icelake-server"

import calibration
import learning
import numpy as np
import self_play

from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.weight_files import FIRST, NETWORKS
from quadrangle_widget.search.evaluation.odds import UNCALIBRATED

FOLDER = Path(weight_files.__file__).with_name("weights")
GAMES = {"quadrangle": 500_000, "forty-thieves": 150_000, "canfield": 120_000, "chameleon": 300_000}
# Where games share a network, the harder one is played this many times as often.
MORE_OFTEN = {"forty-thieves": 2, "canfield": 3}
# Games are played in rounds, with the weights held still, while the last round is learned from.
BATCHES_A_ROUND, GAMES_A_BATCH = 8, 24
# Examples are drawn at random from this many of the latest, each this often on average.
REMEMBERED, REUSE = 400_000, 2
RATE = 0.05

began = time.monotonic()


def report(text):
    print(f"{(time.monotonic() - began) / 60:4.1f} min: {text}", flush=True)


def train_network(name, games):
    random = np.random.default_rng(0)
    learner = learning.Learner(random)
    if name != FIRST:
        learner.start_from(weight_files.shipped(FIRST).network)
    examples = np.zeros((REMEMBERED, 2, self_play.EXAMPLE), np.uint16)
    targets = np.zeros((REMEMBERED, 2), np.float32)
    rounds = max(games // (BATCHES_A_ROUND * GAMES_A_BATCH), 1)
    names = [game for game in NETWORKS[name] for _ in range(MORE_OFTEN.get(game, 1))]
    players = [self_play.Player(names, GAMES_A_BATCH) for _ in range(BATCHES_A_ROUND)]
    seen, fresh, results = 0, 0, defaultdict(list)
    with ThreadPoolExecutor(2) as pool:
        for number in range(rounds):
            network = learner.as_network()
            # Early on the network changes fast, and old examples soon mislead.
            window = min(max(seen // 4, fresh, 1), REMEMBERED)
            picks = (seen - 1 - random.integers(0, window, REUSE * fresh)) % REMEMBERED
            rate = RATE * min(1, 1.5 * (1 - number / rounds) + 0.02)
            lesson = pool.submit(
                learner.learn, examples, targets, picks, rate, name in self_play.SELDOM_WON
            )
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
                seen, fresh = seen + len(tables), fresh + len(tables)
                for game, result in ends:
                    results[game].append(result)
            if (number + 1) % max(rounds // 20, 1) == 0:
                won = ", ".join(f"{game} {np.mean(ends):.2%}" for game, ends in results.items())
                report(f"{(number + 1) / rounds:.0%} played; won: {won}")
                results.clear()
    return learner.as_network()


def write(name, network, calibrations):
    weights = weight_files.Weights(network, calibrations)
    (FOLDER / f"{name}.bin").write_bytes(weight_files.encode(name, weights))
    weight_files.shipped.cache_clear()
    report(f"wrote {name}.bin")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("networks", nargs="*", help=f"of {', '.join(NETWORKS)}; all by default")
    parser.add_argument("--share", type=float, default=1, help="of the games, for a quick trial")
    parser.add_argument("--calibrate-only", action="store_true", help="after a change to the hints")
    options = parser.parse_args()
    if unknown := set(options.networks) - set(NETWORKS):
        parser.error(f"there is no network called {min(unknown)}")
    names = [name for name in NETWORKS if name in options.networks or not options.networks]
    networks = {}
    for name in names:
        if options.calibrate_only:
            networks[name] = weight_files.shipped(name).network
        else:
            networks[name] = train_network(name, round(GAMES[name] * options.share))
        write(name, networks[name], dict.fromkeys(NETWORKS[name], UNCALIBRATED))
    fits = calibration.calibrate([game for name in names for game in NETWORKS[name]], options.share)
    for name in names:
        write(name, networks[name], {game: next(fits) for game in NETWORKS[name]})


if __name__ == "__main__":
    main()
