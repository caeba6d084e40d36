"""How long the winnable light takes to answer, over whole games that the hints lose.

The light is asked after every few moves, and keeps what it has found, as it does on the board.
"""

import argparse
from collections import defaultdict
from itertools import count, islice

from common import MEASURED_DEALS, machine, spread, timed

import quadrangle_widget as qw
from quadrangle_widget.search.advice.hints import best_move
from quadrangle_widget.search.analysis.verdict_cache import Line, VerdictCache
from quadrangle_widget.widget import search_job


def lost_games(name):
    for seed in count(MEASURED_DEALS):
        game = qw.Game(name, seed=seed)
        while move := best_move(game.position):
            game.play(move)
        if game.position.status != "won":
            yield game


def answers(game, every):
    """The verdict and the wait, at each position asked about."""
    verdicts = VerdictCache(search_job._SECONDS_A_POSITION, memory_mb=search_job._MEMORY_MB)
    for number in range(0, len(game.history) + 1, every):
        played = Line(game.positions[: number + 1], game.history[:number])
        verdicts.bounds(played)
        now, seconds = played.positions[-1], 0.0
        while verdicts.is_open(now):
            seconds += timed(verdicts.study, now, search_job._LIGHT_SLICE)[1]
        yield str(verdicts.verdict(now)), seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=["quadrangle", "corona"])
    parser.add_argument("--lost", type=int, default=6, help="lost games of each")
    parser.add_argument("--every", type=int, default=12, help="moves")
    options = parser.parse_args()
    print(machine())
    waits = defaultdict(list)
    for name in options.games:
        for game in islice(lost_games(name), options.lost):
            found = list(answers(game, options.every))
            marks = {"winnable": "+", "unknown": "?", "unwinnable": "-"}
            print(name, game.seed, "".join(marks[verdict] for verdict, _ in found), flush=True)
            for verdict, seconds in found:
                waits[verdict].append(seconds)
    for verdict, seconds in waits.items():
        print(f"{verdict}: {len(seconds)} times, {spread(seconds)}, slowest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
