"""`game.play` and a drop on the board, in this tree and in an earlier commit, taken in turn."""

import argparse
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict

from board import drop
from browser.notebook import Notebook
from browser.servers import launch, new_context, serve_jupyter
from common import ROOT, machine
from playwright.sync_api import sync_playwright

sys.path.append(str(ROOT))
from training.players import source_at

ROUNDS, DROPS = 21, 80
USE = """
import os, sys, tempfile
for name in [name for name in sys.modules if name.startswith("quadrangle_widget")]:
    del sys.modules[name]
sys.path.insert(0, {source!r})
os.environ["QUADRANGLE_WIDGET_HOME"] = tempfile.mkdtemp(dir={scratch!r})
import quadrangle_widget as qw
assert qw.__file__.startswith({source!r})
"""
# Prints the mean seconds of a move, over whole games played one move at a time and let go.
PLAY = """
import time
texts, moves = sys.argv[1:], list(map(qw.Move, sys.argv[1:]))
bare = lambda: qw.Game(start)
recorded = lambda: qw.statistics().reset(confirm=True) or qw.SolitaireWidget(seed=8).game
start = recorded().start
for new, line, games in ((bare, texts, 100), (bare, moves, 100), (recorded, texts, 5)):
    began = time.perf_counter()
    for _ in range(games):
        game = new()
        for move in line:
            game.play(move)
    print((time.perf_counter() - began) / games / len(line))
"""


def report(what, times, unit, scale):
    then, now = (statistics.median(seconds) * scale for seconds in times.values())
    # Pair by pair, since a shared machine's speed drifts.
    ratio = statistics.median(new / old for old, new in zip(*times.values(), strict=True))
    print(f"{what}: {now:.1f} {unit} against {then:.1f}, {ratio:.2f} times")


def plays(setups):
    import quadrangle_widget as qw

    line = qw.solve(qw.Game(seed=8).position, max_nodes=500_000).moves
    kinds = ("given text", "given a Move", "on a recorded board")
    times = {kind: defaultdict(list) for kind in kinds}
    for _ in range(ROUNDS):
        for setup in setups:
            said = subprocess.check_output([sys.executable, "-c", setup + PLAY, *line], text=True)
            for kind, seconds in zip(kinds, said.split(), strict=True):
                times[kind][setup].append(float(seconds))
    for kind in kinds:
        report(f"game.play {kind}", times[kind], "µs", 1e6)


def drops(setups, folder):
    placed, acked = defaultdict(list), defaultdict(list)
    with serve_jupyter(folder) as address, sync_playwright() as playwright:
        browser, boards = launch(playwright), {}
        for setup in setups:
            lab = Notebook.create(new_context(browser), address, folder)
            lab.python(setup)
            boards[setup] = lab, lab.show("'quadrangle', seed=200_007")
        for _ in range(DROPS):
            for setup, (lab, board) in boards.items():
                for times, seconds in zip((placed, acked), drop(lab, board), strict=True):
                    times[setup].append(seconds)
    report("drop to the card laid out", placed, "ms", 1e3)
    report("drop to acknowledgement", acked, "ms", 1e3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    commit = parser.parse_args().commit
    print(machine())
    with tempfile.TemporaryDirectory() as folder, source_at(commit) as then:
        sources = then, ROOT / "src"
        setups = [USE.format(source=str(source), scratch=folder) for source in sources]
        plays(setups)
        drops(setups, folder)


if __name__ == "__main__":
    main()
