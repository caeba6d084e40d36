"""Files as released versions wrote them. They must open for ever: never edit the samples."""

import pickle
import shutil
from pathlib import Path

import pytest
from page import Page
from tables import lines

import quadrangle_widget as qw
from quadrangle_widget.formats.links import read_link
from quadrangle_widget.site.last_table import read_table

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
    assert Page(game).frame["settings"]["four_colours"]


def check_the_branching_sample(game):
    assert (game.seed, game.history) == (8, ("10-12", "6-f", "draw"))
    nodes = lines(game)
    assert [child.move for child in nodes["10-12",].children] == ["draw", "6-f"]
    assert {moves: node.comment for moves, node in nodes.items() if node.comment} == {
        (): "A sample.",
        ("10-12", "draw"): "Too {soon}: the 7♠\nwas free.",
    }
    assert {moves[-1] for moves, node in nodes.items() if node.shown} == {"6-9", "10-9"}
    assert (game.redo(), game.redo(), len(nodes)) == (True, False, 8)


@pytest.mark.parametrize("name", ["game-v2.json", "game-text-v1.txt"])
def test_saved_game_version_2_and_game_text_version_1(name):
    check_the_branching_sample(qw.Game.load(SAMPLES / name))


def test_records_version_2(records_home):
    records_home.mkdir()
    shutil.copy(SAMPLES / "records-v2.sqlite3", records_home / "records.sqlite3")
    position, deal = qw.unfinished()
    check_the_branching_sample(deal)
    # Both are known again by how they start.
    for start in (qw.Game(seed=8), qw.Game(position.start)):
        qw.SolitaireWidget(start).game.play(start.position.legal_moves[-1])
    assert (len(qw.unfinished()), qw.statistics()["quadrangle"].played) == (2, 1)


def check_the_marked_sample(game):
    assert (game.root.arrows, game.root.highlights) == (("10-12",), ("7S@6", "s"))
    assert (game.node.arrows, game.node.comment) == (("draw", "6-f"), "Either.")


@pytest.mark.parametrize("name", ["game-v2-marks.json", "game-text-v1-marks.txt"])
def test_marks_in_a_saved_game_and_in_game_text(name):
    check_the_marked_sample(qw.Game.load(SAMPLES / name))


def test_lesson_version_2():
    slide, choice, pointing, step = qw.Lesson.load(SAMPLES / "lesson-v2.toml").steps
    p = qw.Position.build("corona", columns=["QS KS"], rest="banked")
    assert slide == qw.Slide("The Q♠ is buried.", p, arrows="1-2", highlights="QS@1")
    assert slide.focus == ("1", "2")
    said = {"success": "To a space.", "replies": {"No": "There are spaces."}}
    assert choice == qw.Question("Can the king move?", p, ["Yes", "No"], "Yes", **said)
    assert pointing.check("KS") == qw.Feedback("failed", "That is the last.")
    replies = [step.check(line).message for line in ("1-3", "1-f", "QS-f")]
    assert replies == ["Not there.", "The queen goes first.", "The king lies on it."]


def test_records_version_3(records_home):
    records_home.mkdir()
    shutil.copy(SAMPLES / "records-v3.sqlite3", records_home / "records.sqlite3")
    check_the_marked_sample(*qw.unfinished())
    results = qw.progress(qw.Lesson.load(SAMPLES / "lesson-v2.toml")).to_frame()
    assert list(results.result) == ["passed", "passed", "skipped", "passed"]
    assert list(results.loc[3, ["tries", "refused", "hints", "wrong"]]) == [2, 1, 1, "1-3"]


def test_lesson_version_3():
    (step,) = qw.Lesson.load(SAMPLES / "lesson-v3.toml").steps
    outcomes = [step.check(move).outcome for move in ("8-12", "5-2", "4-7")]
    assert outcomes == ["passed", "passed", "failed"]


@pytest.mark.parametrize("name", ["records-v4.sqlite3", "backup-v1.json"])
def test_records_version_4_and_backup_version_1(name, records_home):
    if name.startswith("backup"):
        qw.restore(SAMPLES / name)
    else:
        records_home.mkdir()
        shutil.copy(SAMPLES / name, records_home / "records.sqlite3")
    (game,) = qw.games()
    assert (game.seed, len(game.history), game.position.status) == (7, 69, "stuck")
    assert lines(game)[("3-f", *["draw"] * 7, "8-12")].comment == "Better."
    (row,) = qw.insights("corona").to_frame().itertuples()
    assert (row.helped, row.hinted, qw.statistics()["corona"].played) == (True, 2, 1)
    results = qw.progress(qw.Lesson.load(SAMPLES / "lesson-v3.toml")).to_frame()
    assert list(results.loc[0, ["result", "tries", "wrong"]]) == ["passed", 2, "draw"]
    assert Page(game).frame["settings"]["four_colours"]


def test_a_game_pickled_by_version_1_0():
    game = pickle.loads((SAMPLES / "game-1.0.0.pickle").read_bytes())
    assert (game.history, game.redo(), game.position.status) == (("2-3",), True, "won")


def test_a_game_pickled_by_version_1_1():
    check_the_branching_sample(pickle.loads((SAMPLES / "game-1.1.0.pickle").read_bytes()))


FOLLOWED = SAMPLES / "followed-1.2.0"


def followed_game(name, home):
    if name == "records.sqlite3":
        home.mkdir()
        shutil.copy(FOLLOWED / name, home)
    elif name == "backup.json":
        qw.restore(FOLLOWED / name)
    elif name == "game.pickle":
        return pickle.loads((FOLLOWED / name).read_bytes())
    elif name == "link.txt":
        return qw.Game.parse(read_link((FOLLOWED / name).read_text()).text)
    else:
        return qw.Game.load(FOLLOWED / name)
    return qw.unfinished()[0]


@pytest.mark.parametrize(
    "name", ["game.json", "game.txt", "game.pickle", "link.txt", "backup.json", "records.sqlite3"]
)
def test_a_followed_game_of_release_1_2(name, records_home):
    page = Page(followed_game(name, records_home))
    assert [face for _, face in page.cards("w")][-7:] == ["JD", "2C", "3D", "7H", "", "", ""]
    assert (page.w.game.start.filled, page.said[:23]) == (41, "Which cards were drawn?")


def test_a_real_table_of_release_1_2_as_text_and_in_the_apps_editor():
    position = qw.Position.load(FOLLOWED / "position.txt")
    assert [len(position.stock), len(position.waste), len(position.reserve)] == [25, 9, 12]
    draft = read_table(FOLLOWED / "table.json").state.mode.draft
    assert (draft.rest, draft.stock_size, draft.reserve_size) == ("followed", 19, 12)
