"""The app's Python, with a new `AppBoard` for each visit."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from page import Page

import quadrangle_widget as qw
from quadrangle_widget.formats.links import lesson_fragment
from quadrangle_widget.site.board import AppBoard

SAMPLES = Path(__file__).parents[1] / "samples"
DEAL = "#deal=7&game=corona"


class Visit(Page):
    frame = None

    def __init__(self, link=None):
        self.board, self.client, self.seq = AppBoard(), "page", 0
        self.post(*[self.request("open-link", value=link)] * bool(link))

    def post(self, *requests):
        self.frame = json.loads(self.board.answer(json.dumps(requests)))

    def tick(self):
        self.seq += 1
        self.frame = json.loads(self.board.tick(json.dumps({"client": "t", "seq": self.seq})))

    def catch_up(self):
        pass

    @property
    def table(self):
        return faces(self.frame), (self.frame["brief"] or {}).get("text"), self.frame["input"]


def faces(frame):
    return [[face for _, face in pile["cards"]] for pile in frame["piles"]]


def play_a_lesson(visit):
    visit.ask("lesson", number=2)
    visit.press("Next")
    visit.play(qw.lessons()[2].steps[1].solution[0])


def edit(visit):
    visit.press("Edit the position")
    visit.press("Clear the table")
    for _ in range(2):
        visit.ask("place", face="KS", index=0, to="3", **{"from": "tray"})


def watch(visit):
    visit.ask("new", game="pluto", value="3")
    visit.ask("hint")
    visit.press("Watch")
    for _ in range(5):
        visit.tick()


def turn_the_records_off(visit):
    visit.play("draw")
    visit.ask("setting", name="records", on=False)
    visit.play("draw")


def discard_the_game(visit):
    visit.play("draw")
    qw.statistics().reset(confirm=True)


@pytest.mark.parametrize(
    "act",
    [
        lambda visit: None,
        lambda visit: visit.play("draw", "draw"),
        lambda visit: (visit.play("draw", "draw"), visit.ask("undo")),
        lambda visit: (visit.play("draw"), visit.ask("new", game="corona", value="7")),
        turn_the_records_off,
        discard_the_game,
        play_a_lesson,
        edit,
        watch,
    ],
)
def test_it_opens_on_what_was_on_the_table(act, records_home, no_pauses):
    act(visit := Visit(DEAL))
    assert faces(json.loads((records_home / "preview.json").read_text())) == visit.table[0]
    assert Visit().table == visit.table
    assert not list(records_home.glob("*-wal"))


def test_a_game_counts_once_over_many_visits():
    Visit(DEAL).play("draw")
    for _ in range(3):
        Visit().play("draw")
    (game,) = qw.unfinished()
    assert (len(game.history), qw.statistics()["corona"].played) == (4, 1)


def test_looking_at_the_past_leaves_the_table_as_it_was_played():
    (visit := Visit(DEAL)).play("draw", "draw")
    played = visit.table
    visit.press("Step through this game")
    assert Visit().table == played != visit.table


def test_a_table_of_version_1_opens(records_home):
    records_home.mkdir()
    shutil.copy(SAMPLES / "table-v1.json", records_home / "table.json")
    visit = Visit()
    assert (visit.frame["input"], [face for _, face in visit.cards(3)]) == ("edit", ["KS", "KS"])
    visit.press("Cancel")
    assert (visit.frame["brief"]["headline"], visit.frame["canUndo"]) == ("Building down", True)


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "game": "{}"}'])
def test_without_a_table_it_opens_on_the_latest_unfinished_game(text, records_home):
    (visit := Visit(DEAL)).play("draw")
    (records_home / "table.json").write_text(text)
    assert Visit().table == visit.table


def test_a_download_is_sent_once_and_refused_storage_is_told_while_it_lasts():
    visit = Visit(DEAL)
    assert qw.Game.from_json(visit.download()).seed == 7
    refused = json.loads(visit.board.set_stored(False))
    assert (refused["export"], "not storing" in refused["notice"]) == (None, True)
    visit.press("Progress")
    assert "do not last" in visit.frame["panel"]["blocks"][0]["text"]
    assert json.loads(visit.board.set_stored(True))["notice"] is None


def test_under_pyodide_each_panel_of_records_says_that_they_do_not_last(monkeypatch, tmp_path):
    page = Page(qw.lessons()[0])
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setattr("quadrangle_widget.records.database.location", lambda: tmp_path / "db")
    monkeypatch.delenv("QUADRANGLE_WIDGET_HOME")
    for shown, is_said in ((page, False), (Page(qw.lessons()[0]), True)):
        for name in ("progress", "games", "results"):
            shown.ask("panel", name=name)
            assert ("do not last" in str(shown.frame["panel"])) == is_said


def take_turn(visit):
    """As the worker does, when it finds that another tab has written."""
    visit.board.reread()
    return visit


def test_an_older_tab_catches_up_with_a_game_that_has_gone_on():
    (older := Visit(DEAL)).play("draw")
    (newer := Visit()).play("draw", "draw")
    take_turn(older).play("draw")
    assert (older.table, "gone on in another tab" in older.said) == (newer.table, True)
    assert (older.frame["acks"]["page"], Visit().table) == (older.seq, newer.table)
    take_turn(older).play("draw")
    assert len(qw.unfinished()[0].history) == 4


def test_an_older_tab_with_another_game_says_so_and_plays_on():
    (older := Visit(DEAL)).play("draw")
    Visit("#deal=8&game=pluto").play("draw")
    take_turn(older).play("draw")
    assert older.said.startswith("Another tab has a different table.")
    assert [len(game.history) for game in qw.unfinished()] == [2, 1]


@pytest.mark.parametrize("records", [True, False])
def test_a_reload_in_a_retry_opens_on_the_played_line_with_the_review(records):
    qw.keep_records(records)
    visit = Visit("#deal=1&game=quadrangle")
    visit.play(*["draw"] * 20)
    played = visit.table
    visit.ask("find-mistakes")
    visit.wait()
    visit.press("Retry the worst")
    visit.press("Next mistake")
    visit.play(visit.board._session.state.mode.mistake.better)
    (again := Visit()).wait()
    assert (again.table, again.buttons()[0]) == (played, "Go on with mistake 2")


def test_a_backup_carries_a_player_from_the_app_to_a_notebook_and_back(tmp_path, monkeypatch):
    (visit := Visit(DEAL)).play("draw")
    visit.press("Progress")
    visit.press("Download a backup")
    (file := tmp_path / "backup.json").write_text(visit.frame["export"]["text"])
    monkeypatch.setenv("QUADRANGLE_WIDGET_HOME", str(tmp_path / "notebook"))
    qw.restore(file)
    Page(qw.unfinished()[0]).play("draw")
    qw.backup(file)
    monkeypatch.setenv("QUADRANGLE_WIDGET_HOME", str(tmp_path / "cleared"))
    (visit := Visit()).open(file.read_bytes())
    visit.resume("Corona 7")
    assert (len(visit.cards("w")), qw.statistics()["corona"].played) == (2, 1)


@pytest.mark.parametrize("then", [lambda visit: None, lambda visit: visit.play("draw"), edit])
def test_house_rules_keep_their_title_over_a_reload(then):
    visit = Visit(DEAL + "&rules=wrap=true+redeals=1+fill=waste+partial_runs=true")
    assert Visit().frame["title"] == "Corona (house rules)"
    visit.press("How to play")
    visit.ask("keep-variant", value="Gentle")
    then(visit)
    again = Visit()
    assert (again.frame["title"], again.table) == ("Gentle", visit.table)


def test_lessons_that_differ_only_in_the_title_of_their_rules_each_keep_it_over_a_reload():
    for title in ("One", "Other"):
        position = qw.Game(qw.Rules(columns=9).replace(title=title), seed=7).position
        lesson = qw.Lesson("Same", [qw.Slide("Look.", position), qw.Slide("Again.", position)])
        Visit(lesson_fragment(lesson.to_toml(), step=1))
        again = Visit()
        again.press("Next")
        assert (again.frame["brief"]["text"], again.frame["title"]) == ("Again.", title)
