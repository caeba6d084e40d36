"""A backup carries everything, merges without counting twice, and is all or nothing."""

import base64
import json
import random
import shutil
import sqlite3
import zlib
from pathlib import Path

import pytest
from page import Page
from tables import EASY, grow, lines, shape, trap

import quadrangle_widget as qw
from quadrangle_widget.records import backup_file, database, saved_games

SAMPLES = Path(__file__).parents[1] / "samples"
LESSON = qw.Lesson.load(SAMPLES / "lesson-v1.toml")


@pytest.fixture
def device(tmp_path, monkeypatch):
    """Changes to the records of that name."""
    return lambda name: monkeypatch.setenv("QUADRANGLE_WIDGET_HOME", str(tmp_path / name))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.json"


def everything():
    games = sorted((shape(game) for game in qw.games()), key=repr)
    results = qw.progress(LESSON).to_frame().to_csv()
    return games, qw.statistics().to_csv(), dict(qw.statistics()), results


def dump():
    return database.read(lambda db: list(db.iterdump()), [])


def play_a_bit():
    Page(EASY, seed=1).win()
    grow(Page("corona", seed=7).w.game, 40, comments=("Ünder {it}\n<b>", ""))
    (page := Page(trap())).play("1-f", "draw")
    page.w.mark(arrows="1-f", highlights="w")
    page.ask("setting", name="four_colours", on=True)
    Page(LESSON).play(*LESSON.steps[0].solution)


def changed(file, change):
    """The backup, with a change to what it holds."""
    fields = json.loads(file.read_text())
    held = json.loads(zlib.decompress(base64.b64decode(fields["data"])))
    change(held)
    fields["data"] = base64.b64encode(zlib.compress(json.dumps(held).encode())).decode()
    return json.dumps(fields)


def test_everything_is_carried_and_to_restore_again_changes_nothing(device, file):
    play_a_bit()
    before = everything()
    qw.backup(file)
    assert tuple(qw.restore(file)) == (0, 0, 0)
    device("new")
    assert str(qw.restore(file)).endswith("3 games, 1 lesson step and 1 setting.")
    assert (everything(), Page().frame["settings"]["four_colours"]) == (before, True)
    rows = dump()
    assert (str(qw.restore(file)), dump()) == ("All of it was here already.", rows)


@pytest.mark.parametrize("name", sorted(path.name for path in SAMPLES.glob("records-*")))
def test_the_records_of_each_release_travel_whole(name, records_home, device, file):
    records_home.mkdir()
    shutil.copy(SAMPLES / name, records_home / "records.sqlite3")
    before = everything()
    qw.backup(file)
    assert (tuple(qw.restore(file)), everything()) == ((0, 0, 0), before)
    device("new")
    qw.restore(file)
    assert everything() == before


def test_two_devices_that_swap_backups_agree_and_lose_nothing(device, tmp_path):
    for name, move, deal in (("phone", "draw", 2), ("desk", "2-f", 3)):
        device(name)
        Page(EASY, seed=deal).win()
        (page := Page("corona", seed=7)).play(
            move if move == "draw" else page.w.position.legal_moves[0]
        )
        page.w.game.root.comment = f"From the {name}."
        qw.backup(tmp_path / f"{name}.json")
    tallies = []
    for name, other in (("phone", "desk"), ("desk", "phone")):
        device(name)
        assert [qw.restore(tmp_path / f"{other}.json").games for _ in range(2)] == [2, 0]
        (game,) = qw.games("corona")
        assert (len(lines(game)), game.history) == (3, page.w.game.history)
        assert sorted(game.root.comment.split("\n")) == ["From the desk.", "From the phone."]
        tallies.append([(it.played, it.won, it.best_streak) for it in qw.statistics().values()])
    assert sorted(tallies[0]) == sorted(tallies[1]) == [(1, 0, 0), (2, 2, 2)]


def test_an_old_backup_does_not_take_back_what_was_played_since(file):
    (page := Page(EASY, seed=1)).play("draw")
    Page(LESSON).play("1-3")
    page.ask("setting", name="four_colours", on=True)
    qw.backup(file)
    page.win()
    Page(LESSON).play(*LESSON.steps[0].solution)
    page.ask("setting", name="four_colours", on=False)
    before = everything()
    assert (tuple(qw.restore(file)), everything()) == ((0, 0, 0), before)


def test_help_on_another_device_is_help(device, file):
    (page := Page(EASY, seed=1)).ask("hint")
    page.play("draw")
    qw.backup(file)
    device("new")
    qw.restore(file)
    Page(qw.unfinished()[0]).win()
    assert qw.statistics()[EASY.name].helped == 1


def test_a_loss_whose_moves_were_discarded_still_counts(device, file):
    Page("corona", seed=7).play("draw")
    saved_games.discard(saved_games.list_games(1)[0].id)
    qw.backup(file)
    device("new")
    qw.restore(file)
    assert (qw.statistics()["corona"].played, qw.games()) == (1, [])


def test_hinted_moves_stay_hinted(device, file):
    (page := Page("corona", seed=7)).ask("hint")
    page.press("Play it")
    page.wait()
    page.play(*["draw"] * len(page.w.position.stock))
    before = qw.insights("corona").to_frame()
    qw.backup(file)
    device("new")
    qw.restore(file)
    assert (qw.insights("corona").to_frame().equals(before), before.hinted[0] > 0) == (True, True)


def test_a_board_that_has_the_game_open_plays_on_in_the_merged_record(device, file):
    Page("canfield", seed=7).play("draw", "draw", "draw")
    qw.backup(file)
    device("new")
    (page := Page("canfield", seed=7)).play("draw")
    page.open(file.read_bytes())
    assert page.said == "The backup is restored. Added or brought up to date: 1 game."
    page.play("draw")
    (game,) = qw.games()
    assert (len(game.history), len(lines(game)), qw.statistics()["canfield"].played) == (2, 4, 1)


def last_game(**fields):
    return lambda held: held["games"][-1].update(fields)


def illegal_move(held):
    game = next(game for game in held["games"] if '"draw"' in game["save"])
    game["save"] = game["save"].replace('"draw"', '"1-1"', 1)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.read_text()[:-40], "cut short"),
        (lambda file: file.read_text().replace('"version": 1', '"version": 2'), "newer"),
        (lambda file: qw.Game().to_json(), "not a backup"),
        (lambda file: "", "not a backup"),
        (lambda file: changed(file, lambda held: held.pop("results")), "missing"),
        (lambda file: changed(file, last_game(seconds=float("nan"))), "'seconds' cannot be"),
        (lambda file: changed(file, last_game(status="won'; --")), "makes no sense"),
        (lambda file: changed(file, last_game(save="{}")), "damaged"),
        (lambda file: changed(file, illegal_move), "damaged"),
    ],
)
def test_a_bad_file_names_its_fault_and_changes_nothing(spoil, cause, device, file):
    play_a_bit()
    qw.backup(file)
    file.write_text(spoil(file))
    device("new")
    (page := Page("corona", seed=7)).play("draw")
    before = dump()
    with pytest.raises(qw.NotationError, match=cause):
        qw.restore(file)
    if "backup" in file.read_text():
        page.open(file.read_bytes())
        assert cause in page.said
    assert dump() == before


def test_any_changed_character_of_the_data_is_noticed(file):
    Page("corona", seed=7).play("draw")
    qw.backup(file)
    text, rng = file.read_text(), random.Random(0)
    for at in rng.sample(range(text.index('"data"') + 9, len(text) - 12), 60):
        with pytest.raises(qw.NotationError, match="damaged"):
            backup_file.read_backup(text[:at] + ("B" if text[at] == "a" else "a") + text[at + 1 :])


def test_a_file_that_is_too_large_packed_or_not_is_refused(file, monkeypatch):
    with file.open("wb") as out:
        out.truncate(backup_file.MOST_BYTES + 1)
    with pytest.raises(qw.NotationError, match="limit is 50 MB"):
        qw.restore(file)
    qw.backup(file)
    file.write_text(changed(file, lambda held: held.update(padding=" " * 2000)))
    monkeypatch.setattr(backup_file, "_MOST_UNPACKED", 1000)
    with pytest.raises(qw.NotationError, match="too large"):
        qw.restore(file)


def test_a_failure_half_way_restores_nothing(device, file, monkeypatch):
    play_a_bit()
    qw.backup(file)
    device("new")

    def full(*arguments):
        raise sqlite3.OperationalError("database or disk is full")

    monkeypatch.setattr("quadrangle_widget.records.backup.write_result", full)
    with pytest.raises(OSError, match="full"):
        qw.restore(file)
    assert (qw.games(), dict(qw.statistics())) == ([], {})


def test_where_records_are_forbidden_nothing_is_restored(device, file, monkeypatch):
    play_a_bit()
    qw.backup(file)
    device("new")
    (page := Page(record=False)).open(file.read_bytes())
    assert "keeps no records" in page.said
    monkeypatch.setenv("QUADRANGLE_WIDGET_RECORDS", "off")
    with pytest.raises(OSError, match="turned the records off"):
        qw.restore(file)
