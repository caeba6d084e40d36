"""Bounds on how many deals of a game can be won."""

import argparse

from common import MEASURED_DEALS, add_rule_changes, machine, timed

import quadrangle_widget as qw


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--first", type=int, default=MEASURED_DEALS)
    parser.add_argument("--max-nodes", type=int, default=200_000)
    parser.add_argument("--workers", type=int, default=-1)
    add_rule_changes(parser)
    options = parser.parse_args()
    print(machine())
    seeds = range(options.first, options.first + options.deals)
    for name in options.games:
        limits = {"max_nodes": options.max_nodes, "workers": options.workers, "progress": False}
        rules = qw.Rules.named(name).replace(**dict(options.change))
        found, seconds = timed(qw.survey, rules, seeds=seeds, **limits)
        print(f"{found} ({seconds:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
