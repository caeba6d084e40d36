"""How often players who cannot peek win the easy, medium and hard deals. None rated them."""

import argparse
import random

from common import machine

import quadrangle_widget as qw
from quadrangle_widget.experiments.intervals import share
from quadrangle_widget.search.advice.hints import best_move

LEVELS = ("easy", "medium", "hard")


def choice(player, position, rng):
    if player == "greedy":
        return qw.greedy_policy(position.view(), rng)
    slipped = rng.random() < float(player) and rng.choice(position.legal_moves)
    return slipped or best_move(position)


def wins(name, number, player):
    game, rng = qw.Game(name, seed=number), random.Random(number)
    while game.position.status == "playing" and len(game.history) < 1_000:
        if not (move := choice(player, game.position, rng)):
            break
        game.play(move)
    return game.position.status == "won"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=qw.Rules.names())
    parser.add_argument("--deals", type=int, default=50, help="of each difficulty")
    parser.add_argument(
        "--players",
        nargs="+",
        default=["0", "0.1", "greedy"],
        help='"greedy", or the share of moves made at random by one who otherwise follows hints',
    )
    options = parser.parse_args()
    print(machine())
    for name in options.games:
        for player in options.players:
            said = []
            for level in LEVELS:
                numbers = qw.deals(name, difficulty=level, count=options.deals, seed=0)
                won, low, high = share(sum(wins(name, n, player) for n in numbers), len(numbers))
                said.append(f"{level} {won:.0%} ({low:.0%} to {high:.0%})")
            print(f"{name}, player {player}:", ", ".join(said), flush=True)


if __name__ == "__main__":
    main()
