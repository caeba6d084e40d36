"""The cost of a move with 5,000 and with 50,000 recorded games, and when two boards take turns."""

import os
import random
from collections import defaultdict
from functools import partial

from common import machine, spread, timed, use_scratch_records

import quadrangle_widget as qw
from quadrangle_widget.records import database, totals
from quadrangle_widget.records.variants import rules_key


def fill(games, db):
    rng, rules = random.Random(0), rules_key(qw.Rules())
    for _ in range(games):
        number, seconds = totals.count_game(db, "quadrangle"), rng.gauss(600, 120)
        status = rng.choice(["won", "stuck", "playing"])
        identity, numbers = f"{rng.getrandbits(128):x}", [number] * 4
        db.execute(
            "INSERT INTO games (id, game, rules, seed, number, started, updated, revision, status, "
            "moves, banked, seconds, helped, deal, bookmark) "
            "VALUES (?, 'quadrangle', ?, ?, ?, ?, ?, 1, ?, 100, 50, ?, 0, ?, 1)",
            (identity, rules, *numbers, status, seconds, identity),
        )
        if status == "won":
            totals.count_win(db, "quadrangle", number, False, seconds, 200)
        nodes = [(identity, rng.getrandbits(60)) for _ in range(20)]
        db.executemany("INSERT INTO nodes VALUES (?, ?, 'draw', 0, 0, 0, 0, '', '', 0)", nodes)


def taking_turns(length):
    use_scratch_records()
    qw.SolitaireWidget("canfield", seed=7).game.play(["draw"] * length)
    boards = [qw.SolitaireWidget(qw.unfinished()[0]) for _ in range(2)]
    return [timed(board.game.play, "draw")[1] for board in boards * 50]


def main():
    print(machine())
    homes = {}
    for games in (5_000, 50_000):
        use_scratch_records()
        database.write(partial(fill, games))
        homes[games] = os.environ["QUADRANGLE_WIDGET_HOME"]
    moves, tallies = defaultdict(list), defaultdict(list)
    # Taken in turn, since a shared machine's speed drifts.
    for seed in range(20):
        for games, home in homes.items():
            os.environ["QUADRANGLE_WIDGET_HOME"] = home
            w = qw.SolitaireWidget(seed=seed)
            moves[games] += [timed(w.game.play, "draw")[1] for _ in range(25)]
            tallies[games] += [timed(qw.statistics)[1] for _ in range(25)]
    for games in homes:
        print(
            f"{games:,} games: a move {spread(moves[games])}; statistics {spread(tallies[games])}"
        )
    for length in (300, 3_000):
        print(f"Two boards take turns after {length:,} moves: {spread(taking_turns(length))}")


if __name__ == "__main__":
    main()
