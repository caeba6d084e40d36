"""Random play beside python-chess's, and the cost of a move against the length of the history."""

import random
import statistics

import chess
from common import machine, timed, use_scratch_records

import quadrangle_widget as qw

MOVES = 30_000


def solitaire(name):
    rng, played = random.Random(0), 0
    while played < MOVES:
        position = qw.Game(name, seed=played).position
        for _ in range(150):
            if not (moves := position.legal_moves):
                break
            position = position.after(rng.choice(moves))
            played += 1
    return played


def python_chess():
    rng, played = random.Random(0), 0
    while played < MOVES:
        board = chess.Board()
        for _ in range(150):
            if not (moves := list(board.legal_moves)):
                break
            board.push(rng.choice(moves))
            played += 1
    return played


def move_cost(game, length):
    game.play(["draw"] * length)
    return statistics.median(timed(game.play, "draw")[1] for _ in range(500))


def main():
    print(machine())
    players = {"python-chess": python_chess} | {
        name: lambda name=name: solitaire(name) for name in ("quadrangle", "corona")
    }
    rates = dict.fromkeys(players, 0)
    for _ in range(5):
        for name, player in players.items():
            played, seconds = timed(player)
            rates[name] = max(rates[name], played / seconds)
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} moves/s, {rate / rates['python-chess']:.1f} times python-chess")

    use_scratch_records()
    games = {
        "headless": lambda: qw.Game("double-canfield", seed=7),
        "on a recorded board": lambda: qw.SolitaireWidget("double-canfield", seed=7).game,
    }
    for where, new in games.items():
        costs = ", ".join(f"{1e6 * move_cost(new(), n):.0f} µs after {n:,}" for n in (1000, 10_000))
        print(f"a move {where}: {costs}")


if __name__ == "__main__":
    main()
