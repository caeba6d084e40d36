"""Files as released versions wrote them. They must open for ever: never edit the samples."""

import shutil
from pathlib import Path

import quadrangle_widget as qw

SAMPLES = Path(__file__).parents[1] / "samples"
RULES = qw.Rules.named("canfield").replace(draw=2, redeals=3)


def test_position_text_version_1():
    position = qw.Position.load(SAMPLES / "position-v1.txt")
    game = qw.Game(RULES, seed=7)
    game.play(["draw"] * 20)
    assert position == game.position


def test_saved_game_version_1():
    game = qw.Game.load(SAMPLES / "game-v1.json")
    assert (game.rules, game.seed, game.history) == (RULES, 10**20, ("draw",) * 3)
    assert (game.redo(), game.redo()) == (True, False)


def test_lesson_version_1():
    position = qw.Position.build("corona", columns=["QS KS"], rest="banked")
    said = {"within": 3, "success": "Done.", "mistakes": {"1-2 2-3": "No."}}
    step = qw.Step("Free the Q♠.", position, "win", "1-2 1-f 2-f", **said)
    assert qw.Lesson.load(SAMPLES / "lesson-v1.toml") == qw.Lesson("Sample", [step])


def test_records_version_1(records_home):
    records_home.mkdir()
    shutil.copy(SAMPLES / "records-v1.sqlite3", records_home / "records.sqlite3")
    tally = qw.statistics()["quadrangle"]
    assert (tally.played, tally.won, tally.helped, tally.best_time) == (2, 1, 0, 300)
    (game,) = qw.unfinished()
    assert (game.seed, game.history, game.redo()) == (8, ("draw", "draw"), True)
    assert qw.SolitaireWidget(game)._frame["settings"]["four_colours"]
