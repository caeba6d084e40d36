"""How often players who cannot peek win the easy, medium and hard deals. Neither rated them."""

import argparse
import random

from common import machine

import quadrangle_widget as qw
from quadrangle_widget.experiments.intervals import share
from quadrangle_widget.search.advice.hints import best_move

LEVELS = ("easy", "medium", "hard")


def wins(name, number, slips):
    """`slips` is the share of the moves that are made at random. The others are the hint's."""
    game, rng = qw.Game(name, seed=number), random.Random(number)
    while game.position.status == "playing" and len(game.history) < 1_000:
        slipped = rng.random() < slips and rng.choice(game.position.legal_moves)
        if not (move := slipped or best_move(game.position)):
            break
        game.play(move)
    return game.position.status == "won"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=qw.Rules.names())
    parser.add_argument("--deals", type=int, default=50, help="of each difficulty")
    parser.add_argument("--slips", type=float, nargs="+", default=[0, 0.1], help="of each player")
    options = parser.parse_args()
    print(machine())
    for name in options.games:
        for slips in options.slips:
            said = []
            for level in LEVELS:
                numbers = qw.deals(name, difficulty=level, count=options.deals, seed=0)
                won, low, high = share(sum(wins(name, n, slips) for n in numbers), len(numbers))
                said.append(f"{level} {won:.0%} ({low:.0%} to {high:.0%})")
            print(f"{name}, {slips:.0%} slips:", ", ".join(said), flush=True)


if __name__ == "__main__":
    main()
