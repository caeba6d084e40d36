"""Writes the hundred puzzles that are in the board's menu: half of Quadrangle, half of Corona."""

from itertools import islice
from pathlib import Path

import quadrangle_widget as qw
from quadrangle_widget.teaching import puzzles

# Not the default seed, so that `qw.puzzles("quadrangle")` gives others.
SEED = 1
GAMES = ("quadrangle", "corona")

if __name__ == "__main__":
    found = [
        one
        for game in GAMES
        for one in islice(puzzles.find_puzzles(qw.Rules.named(game), SEED), 50)
    ]
    puzzles.lesson_of("Puzzles", found).save(Path(puzzles.__file__).with_name("puzzles.toml"))
