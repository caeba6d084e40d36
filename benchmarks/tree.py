"""The memory of a script that plays and undoes without end, and the slowest `status`."""

import random
import resource

from common import machine, timed

import quadrangle_widget as qw
from quadrangle_widget.engine import progress
from quadrangle_widget.kernel import is_stuck


def wander(moves):
    game, rng, played, mark = qw.Game("pluto", seed=7), random.Random(0), 0, 100_000
    while played < moves:
        for _ in range(rng.randint(1, 40)):
            if legal := game.position.legal_moves:
                game.play(rng.choice(legal))
                played += 1
        for _ in range(rng.randint(1, 60)):
            game.undo()
        if played >= mark:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            print(f"{played:,} moves: {len(game.tree.nodes):,} nodes, peak {peak:.0f} MB")
            mark = min(3 * mark, moves)


def slowest_status(name, deals):
    slowest = 0
    for seed in range(deals):
        position, status = qw.Game(name, seed=seed).position, "playing"
        while status == "playing" and (hints := qw.hints(position)):
            position = position.after(hints[0])
            progress.is_stuck.cache_clear()
            is_stuck.cache_clear()
            status, seconds = timed(getattr, position, "status")
            slowest = max(slowest, seconds)
    print(f"{name}: the slowest status of {deals} games took {1000 * slowest:.0f} ms")


if __name__ == "__main__":
    print(machine())
    wander(3_000_000)
    for name in ("deuces", "pluto"):
        slowest_status(name, 25)
