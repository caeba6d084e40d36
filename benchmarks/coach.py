"""Whether the hints can be followed and believed: their plans, their words and their chances."""

import argparse
import re
import statistics
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from common import MEASURED_DEALS, machine

import quadrangle_widget as qw
from quadrangle_widget.engine.lines import table_key
from quadrangle_widget.engine.piles import hidden_count, masked
from quadrangle_widget.search.advice.chances import win_chance
from quadrangle_widget.search.advice.ranking import ranking_of

# After the deal, every legal move is played from one position in this many.
EVERY = 20
LONGEST_DETOUR = 8
ROWS = {
    "kept": "The next hint is the plan's next move",
    "detour": "Hints that end a detour",
    "long": "Reasons over 100 characters",
    "vague": 'Reasons that cite "the evaluation" or "the same table"',
    "deal": "Chances that shift by over 5 points once played, at the deal",
    "later": "The same, later",
}


def ends_a_detour(passed):
    """Whether one move, or none, leads here from two or more back, with no card turned between."""
    here = passed[-1].piles
    for before in passed[-LONGEST_DETOUR - 1 : -2]:
        if hidden_count(before.piles) == hidden_count(here):
            tables = (before, *map(before.after, before.legal_moves))
            if table_key(here) in (table_key(table.piles) for table in tables):
                return True
    return False


def shifts(position):
    for move, chance in qw.chances(position).moves.items():
        after = position.after(move)
        if hidden_count(after.piles) == hidden_count(position.piles):
            best = ranking_of(after.referee, masked(after.piles), ())
            yield abs(win_chance(after.piles, best) - chance) > 0.05


def follow(deal):
    """For each row, how often it was so and how often not."""
    passed, counts, promised = [qw.Game(deal[0], seed=deal[1]).position], Counter(), ()
    while hints := qw.hints(position := passed[-1]):
        found = [("kept", move == hints[0].move) for move in promised[:1]]
        for hint in hints:
            found.append(("long", len(hint.reason) > 100))
            found.append(
                ("vague", bool(re.search("evaluation|same table", hint.reason + hint.detail)))
            )
        if len(passed) % EVERY == 1:
            found += product(["later" if passed[1:] else "deal"], shifts(position))
        passed.append(position.after(hints[0]))
        counts.update([*found, ("detour", ends_a_detour(passed))])
        promised = hints[0].plan[1:]
    return counts


def time_to_two_points(name, seed):
    """Trials and seconds until three moves are each within 2 points, some way into a game."""
    position, wait = qw.Game(name, seed=seed).position, 5 * (seed % 10)
    while (hints := qw.hints(position)) and (wait > 0 or len(hints) < 3):
        position, wait = position.after(hints[0]), wait - 1
    if hidden_count(position.piles) < 2 or not hints:
        return None
    began = time.perf_counter()
    found = qw.rollout(position, progress=False)
    seconds = time.perf_counter() - began
    widest = max(max(high - chance, chance - low) for chance, low, high in found.moves.values())
    # An interval narrows with the root of the trials, and the time grows with their number.
    more = max((widest / 0.02) ** 2, 1)
    return widest, seconds, seconds * more


def report(name, counts):
    print(name)
    for row, label in ROWS.items():
        so, cases = counts[row, True], counts[row, True] + counts[row, False]
        print(f"  {label}: {so / max(cases, 1):.2%} ({so} of {cases})", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=qw.Rules.names())
    parser.add_argument("--deals", type=int, default=20, help="of each game")
    parser.add_argument("--only", choices=["hints", "rollouts"])
    options = parser.parse_args()
    print(machine())
    seeds, total = range(MEASURED_DEALS, MEASURED_DEALS + options.deals), Counter()
    if options.only != "rollouts":
        with ProcessPoolExecutor() as pool:
            for name in options.games:
                report(name, counts := sum(pool.map(follow, product([name], seeds)), Counter()))
                total += counts
        report("all", total)
    for name in () if options.only == "hints" else options.games:
        rows = [row for seed in seeds if (row := time_to_two_points(name, seed))]
        widths, seconds, needed = zip(*rows, strict=True)
        print(
            f"{name}, {len(rows)} rollouts: median ±{100 * statistics.median(widths):.1f} "
            f"points in {statistics.median(seconds):.1f} s; to ±2, median "
            f"{statistics.median(needed):.1f} s, and {sum(it <= 5 for it in needed)} within 5 s",
            flush=True,
        )


if __name__ == "__main__":
    main()
