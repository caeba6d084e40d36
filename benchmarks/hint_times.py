"""How long a hint and a game's analysis take with nothing remembered, and the very first hint.

Set QUADRANGLE_WIDGET_PLAIN=1 for the figures of plain Python.
"""

import argparse
import statistics
import subprocess
import sys

from common import MEASURED_DEALS, add_rule_changes, machine, spread, timed

import quadrangle_widget as qw
from quadrangle_widget.search.advice import ranking
from quadrangle_widget.search.evaluation import odds

FIRST_HINT = """
import time
began = time.perf_counter()
import quadrangle_widget as qw
qw.hints(qw.Game(qw.{rules!r}, seed={seed}).position)
print(time.perf_counter() - began)
"""


def forget():
    for cached in (ranking.ranking_of, odds._look_ahead):
        cached.cache_clear()


def hint_times(game):
    seconds = []
    while game.position.status == "playing":
        forget()
        hints, took = timed(qw.hints, game.position)
        seconds.append(took)
        if not hints:
            break
        game.play(hints[0])
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=20, help="of each game")
    add_rule_changes(parser)
    options = parser.parse_args()
    print(machine())
    hints, analyses, firsts = [], [], []
    for name in options.games:
        rules = qw.Rules.named(name).replace(**dict(options.change))
        qw.hints(qw.Game(rules, seed=0).position)
        for seed in range(MEASURED_DEALS, MEASURED_DEALS + options.deals):
            game = qw.Game(rules, seed=seed)
            hints += hint_times(game)
            forget()
            if not options.change:  # house rules have no analysis
                analyses.append(timed(qw.analyse, game, progress=False)[1])
            code = FIRST_HINT.format(rules=rules, seed=seed)
            firsts.append(float(subprocess.check_output([sys.executable, "-c", code])))
    print(f"{len(hints)} hints: {spread(hints)}, slowest {1000 * max(hints):.0f} ms")
    for what, seconds in (("analyse", analyses), ("From import to the first hint", firsts)):
        if seconds:
            median = statistics.median(seconds)
            print(f"{what}: median {median:.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
