"""Bounds on how many deals of Quadrangle and Corona can be won."""

import argparse

from common import MEASURED_DEALS, machine, timed

import quadrangle_widget as qw


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--max-nodes", type=int, default=200_000)
    parser.add_argument("--workers", type=int, default=-1)
    options = parser.parse_args()
    print(machine())
    seeds = range(MEASURED_DEALS, MEASURED_DEALS + options.deals)
    for name in options.games:
        limits = {"max_nodes": options.max_nodes, "workers": options.workers, "progress": False}
        found, seconds = timed(qw.survey, name, seeds=seeds, **limits)
        print(f"{found} ({seconds:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
