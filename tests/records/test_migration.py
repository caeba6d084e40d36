import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from page import Page
from tables import EASY

import quadrangle_widget as qw
from quadrangle_widget.records import database

# Written by version 1.0: a deal that counted twice, a game resumed twice, and two positions.
SAMPLE = Path(__file__).parents[1] / "samples" / "records-v1-twins.sqlite3"
UNFINISHED = [(None, 0), (1, 3), (1, 2), (7, 1), (7, 2)]
# Dies, with no chance to tidy up, just before the given statement of the migration.
KILLED = """
import os, sqlite3, sys, quadrangle_widget as qw
connect, left = sqlite3.connect, int(sys.argv[1])
def count(statement):
    global left
    left -= 1
    if left < 0 or statement == "COMMIT":
        os._exit(9)
def traced(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")  # so that half-made pages do reach the disk
    db.set_trace_callback(count)
    return db
sqlite3.connect = traced
qw.statistics()
"""


@pytest.fixture(autouse=True)
def version_1(records_home):
    records_home.mkdir()
    shutil.copy(SAMPLE, database.location())


def dump():
    with closing(sqlite3.connect(database.location())) as db:
        return [db.execute("PRAGMA user_version").fetchone(), *db.iterdump()]


def unfinished():
    return [(game.seed, len(game.history)) for game in qw.unfinished()]


def test_every_game_opens_whole_with_its_counts():
    assert unfinished() == UNFINISHED
    assert (qw.unfinished()[0].redo(), qw.statistics()["corona"].played) == (True, 2)
    page = Page("pluto")
    for label in ("Saved games…", "Won or stuck", "Corona (house rules) position"):
        page.press(label)
    assert page.w.game.history == ("1-f", "draw")


def test_a_deal_from_version_1_is_known_again():
    page = Page("corona", seed=7)
    assert "left this deal after 1 move" in page.said
    page.play("draw", "draw", "draw")
    assert qw.statistics()["corona"].played == 2


def test_a_win_in_the_twin_that_did_not_count_is_not_lost():
    for game in qw.unfinished()[1:3]:
        Page(game).win()
        assert (qw.statistics()[EASY.name].played, qw.statistics()[EASY.name].won) == (1, 1)


@pytest.mark.slow
@pytest.mark.parametrize("statement", [6, 14, 25, 999])
def test_a_migration_that_is_killed_loses_nothing(statement):
    before = dump()
    assert subprocess.run([sys.executable, "-c", KILLED, str(statement)]).returncode == 9
    assert dump() == before
    assert (unfinished(), dump()[0]) == (UNFINISHED, (5,))


@pytest.mark.slow
def test_two_kernels_migrate_at_once():
    code = "import quadrangle_widget as qw; assert len(qw.unfinished()) == 5"
    kernels = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
