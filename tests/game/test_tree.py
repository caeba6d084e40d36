import copy
import pickle
import random

import pytest
from hypothesis import given
from tables import any_rules, endgame, grow, lines, seeds, shape

import quadrangle_widget as qw
from quadrangle_widget.game import pruning

START = qw.Position.build("corona", columns=["AS 5H", "KC 6H", "AD"], waste="9C")
COPIES = [qw.Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


def forked():
    game = qw.Game(START)
    game.play("draw draw draw")
    game.go_to(1)
    game.play("1-2 1-f")
    return game


def test_playing_after_undo_adds_a_branch_and_erases_nothing():
    game = forked()
    (fork,) = game.root.children
    assert [child.move for child in fork.children] == ["draw", "1-2"]
    assert (game.node.number, game.node.parent.parent, fork.parent) == (3, fork, game.root)
    assert (game.root.move, game.root.parent, game.root.position) == (None, None, START)
    assert game.positions == (START, *map(START.after, ("draw", "draw 1-2", "draw 1-2 1-f")))


def test_redo_and_numbers_follow_the_line_last_visited():
    game = forked()
    game.go_to(game.root.children[0].children[0])
    game.restart()
    game.go_to(3)
    assert game.history == ("draw",) * 3
    game.go_to(1)
    game.play("5H-6H")
    assert (game.redo(), game.redo(), game.history) == (True, False, ("draw", "1-2", "1-f"))
    assert len(lines(game)) == 6


@given(any_rules, seeds)
def test_a_game_does_what_a_list_and_a_cursor_did(rules, seed):
    """Apart from a move that was tried before, after which Redo goes on where it did."""
    game, rng, moves, cursor = qw.Game(rules, seed=seed), random.Random(seed), [], 0
    for _ in range(150):
        tried = {child.move for child in game.node.children}
        fresh = [move for move in game.position.legal_moves if move not in tried]
        match rng.choice("pppuurg"):
            case "p" if fresh:
                moves[cursor:] = [rng.choice(fresh)]
                game.play(moves[cursor])
                cursor += 1
            case "u":
                assert game.undo() == (cursor > 0)
                cursor = max(cursor - 1, 0)
            case "r":
                assert game.redo() == (cursor < len(moves))
                cursor = min(cursor + 1, len(moves))
            case "g":
                game.go_to(cursor := rng.randint(0, len(moves)))
        assert game.history == tuple(moves[:cursor])
    with pytest.raises(ValueError, match=f"give 0 to {len(moves)}"):
        game.go_to(len(moves) + 1)


def test_a_finish_stays_one_step_and_a_move_by_hand_is_its_own():
    game = qw.Game(endgame("KS QS JS"))
    game.finish()
    for twin in (qw.Game.parse(game.to_text()), qw.Game.from_json(game.to_json()), game):
        assert (twin.undo(), twin.history, twin.redo(), len(twin.history)) == (True, (), True, 3)
    game.restart()
    game.play("1-f")
    assert (game.redo(), len(game.history), game.undo(), len(game.history)) == (True, 3, True, 1)


def test_removing_a_branch():
    game = forked()
    draws, played = game.root.children[0].children
    played.remove()
    assert (game.history, game.redo(), game.node) == (("draw",), True, draws)
    assert len(lines(game)) == 4
    for use in (played.remove, lambda: game.go_to(played.children[0])):
        with pytest.raises(ValueError, match="was removed"):
            use()
    draws.children[0].remove()
    assert (game.node, game.redo()) == (draws, False)
    with pytest.raises(ValueError, match="start of a game"):
        game.root.remove()
    with pytest.raises(ValueError, match="another game"):
        game.go_to(forked().root)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "is text"), ("x" * 10_001, "10,000"), ("\ud800", "half")],
    ids=range(3),
)
def test_a_bad_comment_is_refused_and_the_old_one_stays(text, cause):
    node = forked().node
    node.comment = "Good."
    with pytest.raises(qw.NotationError, match=cause):
        node.comment = text
    assert node.comment == "Good."


@pytest.mark.parametrize("make", COPIES, ids=range(4))
def test_a_copy_has_everything_and_shares_nothing(make):
    w = qw.SolitaireWidget(grow(qw.Game(seed=7), 60), record=False)
    w.step_through("draw draw")
    game, before = w.game, shape(w.game)
    game.label = "mine"
    twin = make(game)
    assert (shape(twin), twin.label) == (before, "mine")
    grow(twin, 20, seed=1).root.comment = "Changed."
    assert (shape(game), w.position) == (before, game.position)


def test_a_node_pickles_with_its_game():
    game = forked()
    twin, node = pickle.loads(pickle.dumps((game, game.root.children[0].children[0])))
    twin.go_to(node)
    assert twin.history == ("draw", "draw")


def test_a_node_outlives_its_game():
    root = forked().root
    assert [child.move for child in root.children[0].children] == ["draw", "1-2"]
    node = pickle.loads(pickle.dumps((forked(), root)))[1].children[0]
    node.children[0].remove()
    assert [child.move for child in node.children] == ["1-2"]


def test_a_frame_has_a_row_a_move():
    game = forked()
    game.node.comment = "Home."
    frame = game.to_frame()
    assert (list(frame.number), tuple(frame.move)) == ([1, 2, 3], game.history)
    assert list(frame.iloc[2]) == [3, "1-f", "Bank A♠", 1, "Home."]
    assert frame.words[0] == f"Draw {START.stock[0].label}"


def test_nothing_recurses_on_the_length_of_a_line():
    game = qw.Game("canfield", seed=7)
    game.play(["draw"] * 5000)
    readers = [lambda g: qw.Game.parse(g.to_text()), lambda g: qw.Game.from_json(g.to_json())]
    assert [len(make(game).history) for make in COPIES + readers] == [5000] * 6
    qw.Game("canfield", seed=7).play(["draw"] * 50_000)  # and is freed
    assert copy.deepcopy(game.node).number == 5000
    qw.SolitaireWidget(game).game.undo()
    assert len(qw.unfinished()[0].history) == 4999
    game.root.children[0].remove()
    assert (game.history, game.root.children) == ((), ())


def test_past_the_limit_the_oldest_side_branches_without_comments_go(monkeypatch):
    monkeypatch.setattr(pruning, "MAX_SIDE_NODES", 200)
    w = qw.SolitaireWidget("pluto", seed=7)
    game, rng, tried = w.game, random.Random(0), []
    game.play(["draw"] * 30)
    game.go_to(10)
    game.node.comment = "Keep the way here, and the way on."
    for _ in range(150):
        game.restart()
        for _ in range(12):
            game.play(rng.choice(game.position.legal_moves))
        tried.append(game.history)
        assert len(game.tree.nodes) <= 200 + 31 + 12
    kept = lines(game)
    assert ("draw",) * 30 in kept
    assert all(line in kept for line in tried[-10:])
    assert not any(line in kept for line in tried[:100])
    assert shape(qw.unfinished()[0]) == shape(game)


def test_the_current_line_is_never_pruned(monkeypatch):
    monkeypatch.setattr(pruning, "MAX_SIDE_NODES", 10)
    game = qw.Game("canfield", seed=7)
    for _ in range(100):
        game.play("draw")
    assert len(game.history) == 100
