"""How often following the first hint wins, and whether the chances given on the way come true.

With --against, the same deals are played by the hints of an earlier commit, as a paired match.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
from common import MEASURED_DEALS, add_rule_changes, machine, source_at
from matplotlib import pyplot, ticker
from scipy.stats import binomtest

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import masked
from quadrangle_widget.experiments.intervals import paired_shares
from quadrangle_widget.search.advice.ranking import first_option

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
BATCH = 25


def play(deal):
    """How the game ended, and each chance on the way that was an estimate and not a proof."""
    position, estimates, passed = qw.Game(deal[0], seed=deal[1]).position, [], set()
    while position.status == "playing":
        if position in passed:
            return "loop", estimates
        passed.add(position)
        if not (best := first_option(position.referee, masked(position.piles))):
            return "no hint", estimates
        if not best.for_the_win:
            estimates.append(best.chance)
        position = position.after(best.move)
    return str(position.status), estimates


def wins_at(commit, name, seeds):
    """A commit always plays the same games, so its results are kept in the temporary folder."""
    kept = Path(tempfile.gettempdir(), f"quadrangle-{commit}-{name}-{seeds[0]}")
    known = kept.read_text() if kept.exists() else ""
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        env = os.environ | {"PYTHONPATH": str(source_at(commit, folder))}

        def play_from(first):
            command = [sys.executable, "-c", PLAY, name, *map(str, seeds[first : first + BATCH])]
            return subprocess.check_output(command, env=env, text=True)

        known += "".join(pool.map(play_from, range(len(known), len(seeds), BATCH)))
    kept.write_text(known)
    return [result == "1" for result in known[: len(seeds)]]


def match(now, then):
    pairs = list(zip(now, then, strict=True))
    gap, _ = paired_shares(pairs.count((True, False)), pairs.count((False, True)), len(pairs))
    points = "{:+.1f} points ({:+.1f} to {:+.1f})".format(*(100 * end for end in gap))
    return f"against {np.mean(then):.1%}: {points}"


def by_tenths(games):
    """For each tenth of the range: the mean chance given, the share won, and its standard error."""
    given, won, counts = np.zeros((3, len(games), 10))
    for game, (end, estimates) in enumerate(games):
        tenths = (10 * np.array(estimates)).astype(int)
        given[game] = np.bincount(tenths, estimates, 10)
        counts[game] = np.bincount(tenths, minlength=10)
        won[game] = counts[game] * (end == "won")
    # A tenth that only a few games pass through says nothing.
    given, won, counts = (each[:, (counts > 0).sum(0) >= 20] for each in (given, won, counts))
    total = counts.sum(0)
    share = won.sum(0) / total
    # A game's positions share one result, so the error is reckoned by games.
    error = np.sqrt(((won - share * counts) ** 2).sum(0)) / total
    return given.sum(0) / total, share, error, total


def draw(given, share, error, path):
    _, ax = pyplot.subplots(figsize=(4.6, 4.2), layout="constrained")
    ax.fill_between([0, 1], [-0.04, 0.96], [0.04, 1.04], color="#ddd", label="Within 4 points")
    ax.errorbar(given, share, 1.96 * error, fmt="o", color="#1c6b47", label="A tenth, 95% interval")
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel="The chance given", ylabel="Games then won")
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_formatter(ticker.PercentFormatter(1))
    ax.spines[["top", "right"]].set_visible(False)
    ax.legend(frameon=False, loc="upper left")
    ax.figure.savefig(path, dpi=110)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--first", type=int, default=MEASURED_DEALS)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--plot", help="a picture file for the chances against the results")
    add_rule_changes(parser)
    options = parser.parse_args()
    if options.change and options.against:
        parser.error("--against plays only the named games")
    print(machine())
    seeds, games = range(options.first, options.first + options.deals), []
    with ProcessPoolExecutor(options.workers) as pool:
        for name in options.games:
            rules = qw.Rules.named(name).replace(**dict(options.change))
            played = list(pool.map(play, product([rules], seeds), chunksize=5))
            ends = Counter(end for end, _ in played)
            low, high = binomtest(ends["won"], len(played)).proportion_ci(method="wilson")
            rate = f"{ends['won'] / len(played):.1%} ({low:.1%} to {high:.1%})"
            at_the_deal = np.mean([estimates[0] for _, estimates in played if estimates])
            print(f"{name}: {rate}, {dict(ends)}; {at_the_deal:.1%} given at the deal")
            if options.against:
                then = wins_at(options.against, name, seeds)
                print(f"  {match([end == 'won' for end, _ in played], then)}", flush=True)
            given, share, error, _ = by_tenths(played)
            worst = np.argmax(abs(given - share))
            gap = f"{given[worst]:.1%} given, {share[worst]:.1%} ± {1.96 * error[worst]:.1%} won"
            print(f"  its worst tenth: {gap}", flush=True)
            games += [game for game in played if game[1]]
    if games:
        *tenths, counts = by_tenths(games)
        for given, share, error, count in zip(*tenths, counts, strict=True):
            print(
                f"given {given:5.1%}, won {share:5.1%} ± {1.96 * error:.1%}, {count:.0f} positions"
            )
        print(f"the worst tenth is {100 * max(abs(tenths[0] - tenths[1])):.1f} points out")
        if options.plot:
            draw(*tenths, options.plot)


if __name__ == "__main__":
    main()
