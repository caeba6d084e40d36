"""Writes a win for one deal of each rated list. A win holds whichever network is shipped later."""

import json
from pathlib import Path

import quadrangle_widget as qw
from quadrangle_widget.teaching.rated_deals import DIFFICULTIES

if __name__ == "__main__":
    wins = {}
    for name in qw.Rules.names():
        for level in DIFFICULTIES:
            (number,) = qw.deals(name, difficulty=level, seed=0)
            found = qw.solve(qw.Game(name, seed=number).position, max_nodes=5_000_000)
            wins[f"{name} {number}"] = ", ".join(map(str, found.moves))
    Path(__file__).with_name("rated_wins.json").write_text(json.dumps(wins, indent=0) + "\n")
