"""Whether the chance given to a move that is not the best comes true.

Each game follows the hints but for one worse move, picked at random while cards are hidden.
"""

import argparse
import random
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np
from common import MEASURED_DEALS, machine
from scipy.stats import sem

import quadrangle_widget as qw
from quadrangle_widget.search.advice.hints import best_move


def play(deal):
    """The best move's chance, the worse move's, and whether it won. None if it met no such move."""
    dice = random.Random(str(deal))
    position, wait, given = qw.Game(deal[0], seed=deal[1]).position, dice.randrange(70), None
    while move := best_move(position):
        wait -= 1
        if given is None and wait < 0 and len(position.stock) > 1:
            chances = qw.chances(position)
            worse = [move for move, chance in chances.moves.items() if chance <= chances.win - 0.01]
            if worse:
                move = dice.choice(worse)
                given = chances.win, chances.moves[move]
        position = position.after(move)
    return given and (*given, position.status == "won")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    deals = range(MEASURED_DEALS, MEASURED_DEALS + parser.parse_args().deals)
    print(machine())
    with ProcessPoolExecutor() as pool:
        played = pool.map(play, product(["quadrangle", "corona"], deals), chunksize=5)
        games = np.array([game for game in played if game])
    for points in (1, 10):
        best, given, won = games[games[:, 0] - games[:, 1] >= points / 100].T
        print(
            f"worse by {points} or more: {len(won)} games, the best move {best.mean():.1%}, "
            f"given {given.mean():.1%}, won {won.mean():.1%} ± {1.96 * sem(won - given):.1%}"
        )


if __name__ == "__main__":
    main()
