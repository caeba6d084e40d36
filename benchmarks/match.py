"""The hints of this tree against those of a commit, on the same deals.

A commit always plays the same games, so its results are kept in the temporary folder.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import MEASURED_DEALS, ROOT, machine, source_at

from quadrangle_widget.experiments.intervals import paired_shares

# Prints a 1 for each deal that is won, and a 0 for each that is not.
PLAY = """
import sys, quadrangle_widget as qw
from quadrangle_widget.search.advice.hints import best_move
for seed in map(int, sys.argv[2:]):
    position = qw.Game(sys.argv[1], seed=seed).position
    while move := best_move(position):
        position = position.after(move)
    print(int(position.status == "won"), end="")
"""
BATCH = 50


def results(source, name, seeds):
    def play(first):
        command = [sys.executable, "-c", PLAY, name, *map(str, seeds[first : first + BATCH])]
        return subprocess.check_output(command, env=os.environ | {"PYTHONPATH": source}, text=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return "".join(pool.map(play, range(0, len(seeds), BATCH)))


def results_at(commit, name, seeds):
    kept = Path(tempfile.gettempdir(), f"quadrangle-{commit}-{name}-{seeds[0]}-{len(seeds)}")
    if not kept.exists():
        with tempfile.TemporaryDirectory() as folder:
            kept.write_text(results(str(source_at(commit, folder)), name, seeds))
    return kept.read_text()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=MEASURED_DEALS)
    options = parser.parse_args()
    print(machine())
    seeds = range(options.first, options.first + options.deals)
    for name in options.games:
        then = results_at(options.commit, name, seeds)
        now = results(str(ROOT / "src"), name, seeds)
        pairs = list(zip(now, then, strict=True))
        gap, _ = paired_shares(pairs.count(("1", "0")), pairs.count(("0", "1")), len(pairs))
        rates = f"{now.count('1') / len(now):.1%} against {then.count('1') / len(then):.1%}"
        points = "{:+.1f} points ({:+.1f} to {:+.1f})".format(*(100 * end for end in gap))
        print(f"{name}: {rates}, {points}", flush=True)


if __name__ == "__main__":
    main()
