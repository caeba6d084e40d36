"""How often following the hints wins, and whether the chances given on the way come true.

Its games are kept in training/runs/, so it can be stopped and taken up, or given more deals.
"""

import argparse
import os
import sys

import numpy as np
from common import MEASURED_DEALS, ROOT, add_rule_changes, machine
from matplotlib import pyplot, ticker

import quadrangle_widget as qw
from quadrangle_widget.experiments.intervals import share
from quadrangle_widget.kernel.weight_files import network_for

sys.path.append(str(ROOT))
from training import players
from training.calibration import tenths
from training.curriculum import spread_over, unseen_variants
from training.match import lead_in


def report(name, games):
    won = "{:.1%} ({:.1%} to {:.1%})".format(*share(sum(it.won for it in games), len(games)))
    given = np.mean([it.turns[0].chance for it in games if it.turns])
    print(f"{name}: {won} of {len(games):,} won; {given:.1%} given at the start")
    if found := tenths(games):
        worst = max(found, key=lambda it: (it.beyond_error, abs(it.given - it.won)))
        print(f"  worst tenth: {worst}; {100 * worst.beyond_error:.1f} points beyond its error")


def draw(found, path):
    given, won, reach = np.array(found).T
    _, ax = pyplot.subplots(figsize=(4.6, 4.2), layout="constrained")
    ax.fill_between([0, 1], [-0.03, 0.97], [0.03, 1.03], color="#ddd", label="Within 3 points")
    ax.errorbar(given, won, reach, fmt="o", color="#1c6b47", label="A tenth, 95% interval")
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="The chance given", ylabel="Games then won")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(ticker.PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False, loc="upper left")
    ax.figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("games", nargs="*", default=["quadrangle", "corona"])
    add("--deals", type=int, default=2000)
    add("--first", type=int, default=MEASURED_DEALS)
    add("--workers", type=int, default=os.cpu_count())
    add("--careless", action="store_true", help="the hints take over after some careless play")
    add("--unseen", action="store_true", help="the near variants that training leaves out, in turn")
    add("--against", metavar="COMMIT", help="whose hints play the same deals")
    add("--plot", help="a picture file for the chances against the results")
    add_rule_changes(parser)
    options = parser.parse_args()
    print(machine())
    numbers, together = range(options.first, options.first + options.deals), []
    for name in options.games:
        rules = qw.Rules.named(name).replace(**dict(options.change))
        deals = spread_over(unseen_variants(name) if options.unseen else [rules], numbers)
        deals = [deal._replace(is_careless=options.careless) for deal in deals]
        asked = network_for(rules), deals, options.workers
        with players.of_today({}) as player:
            report(name, games := player.play(*asked))
        if options.against:
            with players.at_commit(options.against) as player:
                pairs = list(zip(games, player.play(*asked), strict=True))
            print(f"  against {options.against}: {lead_in(pairs)}", flush=True)
        together += games
    print("All together, by tenths:", *tenths(together), sep="\n  ")
    if options.plot:
        draw(tenths(together), options.plot)


if __name__ == "__main__":
    main()
