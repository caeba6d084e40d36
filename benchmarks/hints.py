"""How often following the first hint wins, and how long a hint takes without numba."""

import argparse
import os

from common import MEASURED_DEALS, machine, spread, timed

import quadrangle_widget as qw
from quadrangle_widget.search.advice import adviser


def hint_times(name, seeds):
    """Every position of some games, each asked about cold, as a player's first hint is."""
    seconds = []
    for seed in seeds:
        game = qw.Game(name, seed=seed)
        while game.position.status == "playing":
            adviser.advice.cache_clear()
            adviser._preferred.cache_clear()
            hints, took = timed(qw.hints, game.position)
            seconds.append(took)
            game.play(hints[0].move)
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--timed-deals", type=int, default=10)
    parser.add_argument("--first", type=int, default=MEASURED_DEALS)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    print(machine())
    for name in options.games if options.deals else ():
        seeds = range(options.first, options.first + options.deals)
        result = qw.evaluate("adviser", name, seeds=seeds, workers=options.workers, progress=False)
        row = result.summary().loc["adviser"]
        ends = result.frame.ended.value_counts().to_dict()
        print(
            f"{name}: {row.win_rate:.1%} ({row.win_low:.1%} to {row.win_high:.1%}), {ends}",
            flush=True,
        )
    os.environ["QUADRANGLE_WIDGET_PLAIN"] = "1"
    for name in options.games if options.timed_deals else ():
        seconds = hint_times(name, range(options.first, options.first + options.timed_deals))
        print(f"{name}, {len(seconds)} hints without numba: {spread(seconds)}", flush=True)


if __name__ == "__main__":
    main()
