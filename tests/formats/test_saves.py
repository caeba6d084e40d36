import json
import os

import pytest
from hypothesis import given
from tables import any_rules, seeds, wander

import quadrangle_widget as qw


def saved():
    game = wander(qw.Game("corona", seed=10**20), 30)
    game.undo()
    return game


def edited(**changes):
    return json.dumps(json.loads(saved().to_json()) | changes)


@given(any_rules, seeds)
def test_a_save_holds_the_rules_the_deal_the_moves_and_the_redo_tail(rules, seed):
    game = wander(qw.Game(rules, seed=seed), 40)
    end = game.position
    game.undo()
    loaded = qw.Game.from_json(game.to_json())
    assert (loaded.rules, loaded.seed, loaded.history) == (rules, seed, game.history)
    loaded.redo()
    assert loaded.position == end


def test_save_load_and_restart_twice_give_the_same_cards(tmp_path):
    game = saved()
    for _ in range(2):
        game.save(tmp_path / "game.json")
        game = qw.Game.load(tmp_path / "game.json")
        game.restart()
        assert game.position == qw.Game("corona", seed=10**20).position


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_a_save_reads_the_same_after_an_editor(encoding):
    text = json.dumps(json.loads(saved().to_json()), indent="\t", sort_keys=True)
    assert (
        qw.Game.from_json(text.replace("\n", "\r\n").encode(encoding)).to_json()
        == saved().to_json()
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (saved().to_json()[:400], "cut short"),
        (edited(version=2), "newer"),
        (edited(moves=["draw", "1-1"]), "Move 2 of"),
        (edited(seed="8"), "not deal 8"),
        (edited(moves=["draw"] * 100_001), "100,000 moves"),
        ("[" * 200_000, "nested too deeply"),
        (" " * 5_000_001, "5 MB"),
        ("{}", "not a saved game"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_a_clear_error(text, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Game.from_json(text)


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        saved().save(path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
