"""The cost of the statistics panel and of a move, with 5,000 and with 50,000 recorded games."""

import json
import random
from functools import partial

from common import machine, spread, timed, use_scratch_records

import quadrangle_widget as qw
from quadrangle_widget.records import database, totals
from quadrangle_widget.widget.panels import PANELS


def fill(games, db):
    rng, rules = random.Random(0), json.dumps(vars(qw.Rules()))
    for _ in range(games):
        number, seconds = totals.count_game(db, "quadrangle"), rng.gauss(600, 120)
        status = rng.choice(["won", "stuck", "playing"])
        db.execute(
            "INSERT INTO games VALUES (?, 'quadrangle', ?, ?, ?, ?, ?, 1, ?, 100, 50, ?, 0)",
            (f"{rng.getrandbits(128):x}", rules, number, number, number, number, status, seconds),
        )
        if status == "won":
            totals.count_win(db, "quadrangle", number, False, seconds, 200)
        else:
            moves = [(f"{rng.getrandbits(32):x}{number}", n) for n in range(20)]
            db.executemany("INSERT INTO moves VALUES (?, ?, 'draw', 0)", moves)


def main():
    print(machine())
    for games in (5_000, 50_000):
        use_scratch_records()
        database.write(partial(fill, games))
        boards = [qw.SolitaireWidget(seed=seed) for seed in range(10)]
        moves = [timed(w.game.play, "draw")[1] for w in boards for _ in range(25)]
        panel = [timed(PANELS["statistics"], boards[0]._table)[1] for _ in range(200)]
        print(f"{games:,} games: a move {spread(moves)}; the panel {spread(panel)}")


if __name__ == "__main__":
    main()
