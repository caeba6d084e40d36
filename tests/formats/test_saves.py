import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import any_rules, grow, seeds, shape, wander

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


@given(any_rules, seeds, st.lists(st.text(), min_size=1))
def test_a_save_holds_every_branch_and_comment(rules, seed, comments):
    game = grow(qw.Game(rules, seed=seed), 60, seed, comments)
    assert shape(qw.Game.from_json(game.to_json())) == shape(game)


def test_a_game_that_could_not_be_read_again_is_not_written():
    game = qw.Game("canfield", seed=7)
    for _ in range(501):
        game.play("draw")
        game.node.comment = "x" * 10_000
    for write in (game.to_json, game.to_text):
        with pytest.raises(qw.NotationError, match="5 MB"):
            write()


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
        (edited(version=4), "newer"),
        (edited(moves=["draw", "1-1"]), "Move 2 of"),
        (edited(seed="8"), "not deal 8"),
        (edited(moves=["draw"] * 100_001), "100,000 moves"),
        ("[" * 200_000, "nested too deeply"),
        (" " * 5_000_001, "5 MB"),
        ("{}", "not a saved game"),
        (edited(branches=[{"after": 99, "moves": ["draw"]}]), "follows move 99"),
        (edited(branches=[{"after": 0, "moves": ["1-1"]}]), "Move 31 of 31, '1-1'"),
        (edited(branches=[{"after": 0, "moves": ["draw"] * 200_000}]), "200,000 moves"),
        (edited(comments={"31": "?"}), "'comments' names a move"),
        (edited(comments={"1": 7}), "comment is text"),
        (edited(shown=[0]), "'shown' names a move"),
    ],
    ids=range(14),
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
