import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import any_rules, grow, lines, positions, seeds, shape

import quadrangle_widget as qw

HEADER = "game: quadrangle\ndeal: 8\n"
MOVES = "1. 10-12 6-f {Why not?}\n3. draw (3. 6-9 10-9 (4. draw)) 4. 4-f\n"
TYPED = HEADER + MOVES
comments = st.lists(st.text() | st.text(" \n\t\\{}u0(>#"), min_size=1)


@given(any_rules, seeds, comments)
def test_text_holds_every_branch_and_comment(rules, seed, said):
    game = grow(qw.Game(rules, seed=seed), 60, seed, said)
    assert shape(qw.Game.parse(game.to_text())) == shape(game)


@given(positions, seeds)
def test_text_holds_a_game_from_a_position_and_its_shown_lines(position, seed):
    w = qw.SolitaireWidget(grow(qw.Game(position), 10, seed), record=False)
    for move in w.position.legal_moves[:2]:
        w.step_through([move, *w.position.after(move).legal_moves[:1]])
    assert shape(qw.Game.parse(w.game.to_text())) == shape(w.game)


def test_what_is_written():
    game = qw.Game("quadrangle", seed=8)
    game.play("10-12 draw")
    game.node.comment = "Too {soon}."
    game.undo()
    game.play("6-f 6-9")
    game.undo()
    assert game.to_text() == (
        "version: 1\ngame: quadrangle\ndeal: 8\nmoves:\n"
        "1. 10-12\n2. 6-f [here]\n  (2. draw [earlier] {Too \\{soon\\}.})\n3. 6-9\n"
    )


def test_what_is_read():
    game = qw.Game.parse(TYPED)
    assert (game.seed, game.history) == (8, ("10-12", "6-f", "draw", "4-f"))
    nodes = lines(game)
    assert nodes["10-12", "6-f"].comment == "Why not?"
    assert [child.move for child in nodes["10-12", "6-f", "6-9"].children] == ["10-9", "draw"]
    assert len(nodes) == 8


@pytest.mark.parametrize(
    "text",
    [
        HEADER.upper() + MOVES.replace("draw", "Draw").replace("-f", "-F"),
        "My best game, Quadrangle\n\nDeal 8\n\n\n" + MOVES,
        "Draw early?\n" + HEADER + "Moves: " + MOVES,
        "game = Quadrangle\nseed: 8\n" + MOVES,
        "game,quadrangle,,\ndeal,#8,,\n,,,\n" + MOVES,
        HEADER + "10 - 12, 6 → f {Why not?}; draw (6–9, 10->9 (draw)) 8♦-f.",
        HEADER + "1.10-12\n2.6-f{Why not?}\n3.draw\n(6-9\n10-9(draw))\n4.4-f # done",
        "```text\n" + TYPED + "```\n",
        "[code]\n" + TYPED + "[/code]",
        "".join(f"> {line}\n" for line in TYPED.splitlines()),
        "".join(f"\t{line}\xa0\n\n" for line in TYPED.splitlines()),
        TYPED + "(4. 4-f)",
        TYPED.replace("1. 10-12", "+10-12"),
        TYPED.replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=range(14),
)
def test_reading_forgives_what_people_type_and_forums_add(text):
    assert shape(qw.Game.parse(text)) == shape(qw.Game.parse(TYPED))


def test_a_typed_position_and_then_moves():
    game = qw.Game.parse("game: corona\n1. AS 5H\n2: KC 6H\n{Dig.} 1. 5H-6H ({Or} draw) AS-f")
    assert (game.seed, game.history, game.root.comment) == (None, ("1-2", "1-f"), "Dig.")
    assert game.root.children[1].comment == "Or"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TYPED + "draw\n1-2", "Line 6, move 6, '1-2': J♦ cannot go on 5♣"),
        (TYPED.replace("10-9", "10-1"), "Line 4, move 4, '10-1': .* cannot go on"),
        (TYPED + "drw", "Line 5, move 5: 'drw' is not a move"),
        (HEADER + "drw", "Line 3, move 1: 'drw' is not a move"),
        (TYPED + "3 4", "Line 5, move 5: '3' is not a move"),
        (TYPED + "draw%!", "Line 5, after move 5: '%!' is not a move"),
        (TYPED + "(draw", r"Line 5, move 4: this \( is never closed"),
        (TYPED + ")", r"Line 5, after move 4: this \) closes no"),
        (TYPED + "{Good draw {Bad}", "Line 5, after move 4: this comment has no }"),
        (TYPED + "()", "has no move"),
        (TYPED + "(5. draw)", "numbered 5, but .* numbered 4"),
        (TYPED + "[here] draw [here]", "twice"),
        (HEADER + "(draw)", "stands after the move"),
        (HEADER + "law: wrap=false\n" + MOVES, "Line 3.*'law'"),
        (HEADER + "deal: 9\n" + MOVES, "Line 3: deal was given already"),
        (HEADER + "1: 4C\nmoves: draw", "Line 3: the deal on line 2 sets every card"),
        ("game: corona\ndraw", "no game here"),
        ("draw draw\n" + TYPED, "Line 2"),
        (b"", "no game here"),
        ("// mine\n" + qw.Game(seed=8).to_json(), r"not JSON \(line 1"),
        ("version: 3\n" + TYPED, "newer"),
        (HEADER + "draw (" * 102, "nested too deeply: the limit is 100"),
        (HEADER + "draw " * 200_001, "200,000 moves"),
        (HEADER + "draw {" + "x" * 10_001 + "}", "Line 3, after move 1: .* 10,000"),
        (" " * 5_000_001, "5 MB"),
    ],
    ids=range(25),
)
def test_a_fault_names_its_line_and_move(text, cause):
    with pytest.raises(qw.NotationError, match=cause):
        qw.Game.parse(text)


def test_any_tree_is_written_within_the_limit_on_nesting():
    game = qw.Game(qw.Position.build("canfield", base="2", columns=["9S 8H", "KD 9C"]))
    game.play(["draw"] * 300)
    # Each step back leaves all that came after it as a variation of the new move.
    for number in range(299, -1, -1):
        game.go_to(number)
        game.play("1-2")
    loaded = qw.Game.parse(game.to_text())
    assert (loaded.history, lines(loaded).keys()) == (game.history, lines(game).keys())


def test_load_takes_text_or_json(tmp_path):
    game = qw.Game.parse(TYPED)
    for text in (game.to_text(), game.to_json()):
        (tmp_path / "game").write_text(text, "utf-8-sig")
        assert shape(qw.Game.load(tmp_path / "game")) == shape(game)
