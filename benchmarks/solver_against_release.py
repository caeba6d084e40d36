"""The solver's nodes a second, in this tree and in an earlier commit, taken in turn deal by deal.

Release 1.1 compiled its kernel to machine code with numba, which the `compiler` extra brings.
"""

import argparse
import os
import subprocess
import sys
import tempfile

from common import MEASURED_DEALS, ROOT, machine, source_at

# Answers each line that names a deal with the nodes and the seconds of its search.
SOLVER = """
import sys, quadrangle_widget as qw
assert qw.__file__.startswith(sys.argv[1])
qw.solve(qw.Game(seed=200_007).position, max_nodes=5_000)
for line in sys.stdin:
    name, seed, nodes = line.split()
    found = qw.solve(qw.Game(name, seed=int(seed)).position, max_nodes=int(nodes))
    print(found.nodes, found.seconds, flush=True)
"""


def start(source):
    command, env = [sys.executable, "-c", SOLVER, source], os.environ | {"PYTHONPATH": str(source)}
    return subprocess.Popen(
        command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    )


def ask(solver, *words):
    print(*words, file=solver.stdin)
    return tuple(map(float, solver.stdout.readline().split()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--max-nodes", type=int, default=500_000)
    options = parser.parse_args()
    print(machine())
    with (
        tempfile.TemporaryDirectory() as folder,
        start(source_at(options.commit, folder)) as then,
        start(ROOT / "src") as now,
    ):
        for name in options.games:
            seeds = range(MEASURED_DEALS, MEASURED_DEALS + options.deals)
            pairs = [
                [ask(it, name, seed, options.max_nodes) for it in (then, now)] for seed in seeds
            ]
            old, new = (
                sum(nodes for nodes, _ in runs) / sum(seconds for _, seconds in runs)
                for runs in zip(*pairs, strict=True)
            )
            alike = sum(before[0] == after[0] for before, after in pairs)
            print(
                f"{name}: {new:,.0f} nodes/s against {old:,.0f}, {new / old:.2f} times; "
                f"{alike} of {len(pairs)} searches took the same nodes",
                flush=True,
            )


if __name__ == "__main__":
    main()
