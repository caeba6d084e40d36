"""How long `qw.puzzles` takes to find a puzzle, in each game."""

import time

import quadrangle_widget as qw

COUNT = 5

if __name__ == "__main__":
    for game in qw.Rules.names():
        began = time.perf_counter()
        qw.puzzles(game, count=COUNT)
        print(f"{game}: {(time.perf_counter() - began) / COUNT:.1f} s a puzzle", flush=True)
