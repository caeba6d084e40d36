"""Rates deals and writes the lists behind `qw.deals`. Run it again and it adds to its ratings.

A deal's rating is how often a quick player, who sees no hidden card and misjudges a little, wins
it. A win by that player or by the solver, played through the referee, proves it winnable.
"""

import argparse
import json
import random
import statistics
import time
from collections.abc import Sequence
from pathlib import Path

import quadrangle_widget as qw
from quadrangle_widget.engine.moves import DRAW, Move
from quadrangle_widget.engine.piles import Piles, is_won, masked
from quadrangle_widget.engine.referee import Referee
from quadrangle_widget.search.evaluation.headway import is_progress

from .quick_player import ERROR, turn

# Apart from the deals of training and of the benchmarks, and still six digits.
FIRST_DEAL = 500_001
PLAYS = 8
# A list holds a sixth of the winnable deals, so that the three lie well apart, within these limits.
FEWEST, MOST = 50, 365
LISTS = Path(qw.__file__).parent / "teaching" / "rated_deals.json"
MOST_TURNS = 1_000
# The player errs more in the games that a good one would nearly always win, or their deals could
# not be told apart.
ERRORS = {"deuces": 0.6, "pluto": 1.2}
# Here even that player wins nearly every deal, so one who does not plan at all takes its place.
WITHOUT_PLANS = ("double-canfield",)
SOLVER_NODES = 100_000
# Here nearly every deal is lost, so only those that the solver wins in so many nodes are played.
SCREENS = {"chameleon": 2_000}


def moves_of_a_turn(referee: Referee, seen: Piles, rng: random.Random) -> Sequence[Move]:
    if referee.rules.name not in WITHOUT_PLANS:
        return turn(referee, seen, rng, ERRORS.get(referee.rules.name, ERROR))
    legal = referee.legal_moves(seen)
    gains = [move for move in legal if move is not DRAW and is_progress(referee, seen, move)]
    return [rng.choice(gains)] if gains else [move for move in legal if move is DRAW]


def play(position: qw.Position, rng: random.Random) -> Piles:
    """The piles at the end."""
    referee, piles, passed = position.referee, position.piles, set[Piles]()
    while not is_won(piles) and piles not in passed and len(passed) < MOST_TURNS:
        passed.add(piles)
        for move in moves_of_a_turn(referee, masked(piles), rng):
            assert move in referee.legal_moves(piles)
            piles = referee.apply(piles, move)
    return piles


def is_solved(start: qw.Position, nodes: int) -> bool:
    found = qw.solve(start, max_nodes=nodes)
    return found.verdict == "winnable" and start.after(found.moves).status == "won"


def rating(name: str, number: int) -> tuple[int, int, bool]:
    """The wins, the cards banked in all, and whether the deal is proved winnable."""
    start = qw.Game(name, seed=number).position
    if name in SCREENS and not is_solved(start, SCREENS[name]):
        return 0, 0, False
    ends = [play(start, random.Random(f"rating {number} {n}")) for n in range(PLAYS)]
    wins, banked = sum(map(is_won, ends)), sum(sum(end.heights) for end in ends)
    return wins, banked, bool(wins) or is_solved(start, SOLVER_NODES)


def rate(name: str, file: Path, seconds: float) -> None:
    done = len(file.read_text().splitlines()) if file.exists() else 0
    number, until = FIRST_DEAL + done, time.monotonic() + seconds
    with file.open("a") as out:
        while time.monotonic() < until:
            print(json.dumps([number, *rating(name, number)]), file=out, flush=True)
            number += 1


def lists_from(file: Path) -> dict[str, list[int]]:
    """The winnable deals that were won most, those that were won least, and those halfway."""
    rows = [json.loads(line) for line in file.read_text().splitlines()]
    # Cards banked tell apart the deals that were won as often.
    rated = sorted((wins, banked, number) for number, wins, banked, proved in rows if proved)
    size = min(max(len(rated) // 6, min(FEWEST, len(rated) // 3)), MOST)
    hard, rest, easy = rated[:size], rated[size:-size], rated[-size:]
    halfway = statistics.fmean(wins for wins, _, _ in hard + easy)
    medium = sorted(rest, key=lambda row: (abs(row[0] - halfway), -row[1], row[2]))[:size]
    levels = {"easy": easy, "medium": medium, "hard": hard}
    won = (
        f"{level} {sum(row[0] for row in it) / size / PLAYS:.0%}" for level, it in levels.items()
    )
    print(f"{file.stem}: {len(rows)} rated, {len(rated)} winnable, {size} a list;", *won)
    return {level: sorted(number for _, _, number in it) for level, it in levels.items()}


def write_lists(folder: Path) -> None:
    """A game that has no ratings in the folder keeps its lists."""
    lists = json.loads(LISTS.read_text()) if LISTS.exists() else {}
    lists |= {file.stem: lists_from(file) for file in sorted(folder.glob("*.jsonl"))}
    lines = (f'"{name}":{json.dumps(lists[name], separators=(",", ":"))}' for name in lists)
    LISTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=qw.Rules.names())
    parser.add_argument("--seconds", type=float, default=600, help="to rate each game for")
    parser.add_argument("--folder", type=Path, default=Path("build/ratings"))
    parser.add_argument("--write", action="store_true", help="replace the shipped lists")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.games:
        rate(name, options.folder / f"{name}.jsonl", options.seconds)
    if options.write:
        write_lists(options.folder)


if __name__ == "__main__":
    main()
