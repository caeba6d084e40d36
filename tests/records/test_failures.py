import sqlite3
import subprocess
import sys

from page import Page

import quadrangle_widget as qw
from quadrangle_widget.records import database

PLAYER = """
import sys, quadrangle_widget as qw
for seed in range(int(sys.argv[1])):
    w = qw.SolitaireWidget("canfield", seed=seed)
    for move in range(int(sys.argv[2])):
        w.game.play("draw")
        print(move + 1, flush=True)
    assert not w._frame["notice"], w._frame["notice"]
"""


def player(games, moves):
    command = [sys.executable, "-c", PLAYER, str(games), str(moves)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def plays_on_with_one_notice(page):
    played = len(page.w.game.history)
    page.play("draw")
    notice = page.frame["notice"]
    page.play("draw")
    assert (len(page.w.game.history), page.frame["notice"]) == (played + 2, notice)
    return notice


def test_two_kernels_at_once_lose_nothing():
    players = [player(30, 10), player(30, 10)]
    assert [p.communicate() and p.returncode for p in players] == [0, 0]
    assert qw.statistics()["canfield"].played == 60
    lengths = database.read(lambda db: db.execute("SELECT count(*) FROM moves").fetchone()[0], 0)
    assert lengths == 600


def test_a_kill_loses_at_most_the_last_move():
    with player(1, 10**6) as running:
        while int(running.stdout.readline()) < 5:
            pass
        running.kill()
        done = int(["5", *running.stdout.read().split()][-1])
    moves = database.read(lambda db: db.execute("SELECT count(*) FROM moves").fetchone()[0], 0)
    assert moves in (done, done + 1)


def test_a_home_that_cannot_be_written(records_home):
    # A file in the folder's place stops root too, which permissions would not.
    records_home.write_text("")
    assert "cannot be used" in plays_on_with_one_notice(Page(seed=7))


def test_a_full_disk_and_then_room_again():
    page = Page("canfield", seed=7)
    page.play("draw")
    database.write(lambda db: db.execute("PRAGMA max_page_count = 1"))
    page.w.game.play(["draw"] * 500)
    assert "full" in plays_on_with_one_notice(page)
    page.w._table.keeper._retry_at = 0
    page.play("draw")
    assert (
        database.read(lambda db: db.execute("SELECT count(*) FROM moves").fetchone()[0], 0) == 504
    )


def test_a_corrupt_file_is_kept_and_new_records_begin(records_home):
    records_home.mkdir()
    database.location().write_bytes(b"not a database" * 100)
    page = Page(seed=7)
    assert "damaged" in plays_on_with_one_notice(page)
    (kept,) = records_home.glob("damaged-*.sqlite3")
    assert kept.read_bytes() == b"not a database" * 100
    page.w._table.keeper._retry_at = 0
    page.play("draw")
    assert qw.statistics()["quadrangle"].played == 1


def test_newer_records_are_left_alone(records_home):
    records_home.mkdir()
    with sqlite3.connect(database.location()) as newer:
        newer.execute("PRAGMA user_version = 2")
    newer.close()
    before = database.location().read_bytes()
    assert "upgrade" in plays_on_with_one_notice(Page(seed=7))
    assert database.location().read_bytes() == before


def test_importing_and_looking_write_nothing(records_home):
    code = "from quadrangle_widget import *; SolitaireWidget(); statistics(); unfinished()"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""
    assert not records_home.exists()
