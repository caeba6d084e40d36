"""Two workers against one, and the memory that an experiment keeps for each game."""

import tracemalloc
from functools import partial

from common import machine, timed
from joblib import Parallel, delayed

import quadrangle_widget as qw


def spin(_):
    return sum(n * n for n in range(2_000_000))


def main():
    print(machine())
    runs = {
        "a bare loop, as the machine's own limit": lambda workers: Parallel(workers)(
            map(delayed(spin), range(20))
        ),
        "evaluate": partial(qw.evaluate, "adviser", seeds=range(60), progress=False),
        "survey": partial(qw.survey, seeds=range(60), max_nodes=100_000, progress=False),
    }
    for workers in (1, 2):  # start the workers and load the compiled kernel
        qw.evaluate("adviser", seeds=range(20), workers=workers, progress=False)
    for name, run in runs.items():
        # The best of runs taken in turn, since a shared machine's speed drifts.
        turns = [[timed(run, workers=workers)[1] for workers in (1, 2)] for _ in range(3)]
        one, two = map(min, zip(*turns, strict=True))
        print(
            f"{name}: {one:.1f} s, and {two:.1f} s with two workers: {one / two:.2f} times",
            flush=True,
        )
    for deals in (100, 500):
        tracemalloc.start()
        qw.evaluate("random", seeds=range(deals), progress=False)
        print(f"{deals} games: peak {tracemalloc.get_traced_memory()[1] / 1e6:.2f} MB")
        tracemalloc.stop()


if __name__ == "__main__":
    main()
