"""Deals decided in a given time on one core, beside a plain depth-first search.

Set QUADRANGLE_WIDGET_PLAIN=1 for the figures of plain Python.
"""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections import Counter

from common import MEASURED_DEALS, ROOT, machine

import quadrangle_widget as qw
from quadrangle_widget.engine.lines import distinct_moves, table_key
from quadrangle_widget.engine.piles import is_won

sys.path.append(str(ROOT))
from training.hint_games import Played
from training.match import Match
from training.players import source_at

# Answers each line that names a deal with its verdict.
SOLVER = """
import sys, quadrangle_widget as qw
assert qw.__file__.startswith(sys.argv[1])
for line in sys.stdin:
    name, seed, timeout = line.split()
    found = qw.solve(qw.Game(name, seed=int(seed)).position, timeout=float(timeout))
    print(found.verdict, flush=True)
"""


def depth_first(position, timeout):
    """Through the referee: foundations first, the draw last, and no position twice."""
    referee, deadline = position.referee, time.perf_counter() + timeout
    pending, seen = [position.piles], set()
    while pending and time.perf_counter() < deadline:
        here = pending.pop()
        if is_won(here):
            return True
        if (key := table_key(here)) not in seen:
            seen.add(key)
            moves = sorted(
                distinct_moves(referee, here), key=lambda m: (m.target == "f", m != "draw")
            )
            pending += [referee.apply(here, move) for move in moves]
    return False


def start(source):
    command, env = [sys.executable, "-c", SOLVER, source], os.environ | {"PYTHONPATH": str(source)}
    return subprocess.Popen(
        command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    )


def match(commit, games, seeds, timeout):
    """The two take each deal in turn, and a deal that is decided counts as won."""

    def play(solver, name, seed):
        print(name, seed, timeout, file=solver.stdin)
        return Played(qw.Verdict(solver.stdout.readline().strip()) != "unknown", [], [], [])

    with source_at(commit) as source, start(source) as then, start(ROOT / "src") as now:
        return Match(
            {name: [(play(now, name, s), play(then, name, s)) for s in seeds] for name in games}
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--first", type=int, default=MEASURED_DEALS)
    parser.add_argument("--timeout", type=float, default=1.0)
    parser.add_argument("--baseline", action="store_true")
    parser.add_argument("--against", metavar="COMMIT", help="play a match with its solver instead")
    options = parser.parse_args()
    print(machine())
    seeds = range(options.first, options.first + options.deals)
    if options.against:
        played = match(options.against, options.games, seeds, options.timeout)
        print(played, "The match is won." if played.is_won else "The match is not won.", sep="\n")
        return
    qw.solve(qw.Game(seed=0).position, max_nodes=1)
    for name in options.games:
        starts = [qw.Game(name, seed=seed).position for seed in seeds]
        found = [qw.solve(start, timeout=options.timeout) for start in starts]
        speed = sum(s.nodes for s in found) / sum(s.seconds for s in found)
        quick = sum(s.verdict == "winnable" and s.seconds <= options.timeout / 10 for s in found)
        verdicts = dict(Counter(s.verdict for s in found))
        print(
            f"{name}: {verdicts}; {quick} in a tenth of the time; {speed:,.0f} nodes/s",
            flush=True,
        )
        if options.baseline:
            print(
                f"  depth first: {sum(depth_first(p, options.timeout) for p in starts)} wins",
                flush=True,
            )
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"peak memory of this process: {peak} MB")


if __name__ == "__main__":
    main()
