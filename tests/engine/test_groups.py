"""Cards that move in one piece: a whole column, or any run."""

import pytest
from tables import ANY_RUN, run_to_split

import quadrangle_widget as qw
from quadrangle_widget.teaching.refusal_replies import reply_to, try_of

COLUMNS = ["KD 8S 7H 6C", "9D", "QH JS", "8C"]


def table(rules=ANY_RUN, columns=COLUMNS):
    return qw.Position.build(rules, base="2", columns=columns, waste="3C 4C", reserve="AC KS")


@pytest.mark.parametrize("whole_columns", [False, True])
def test_any_run_moves_whatever_is_said_of_whole_columns(whole_columns):
    position = table(
        ANY_RUN.replace(whole_columns=whole_columns), ["KD 8S 7H 6C", "9D", "QH JS", "KC"]
    )
    assert [move for move in position.legal_moves if move.size > 1] == ["1-2x3", "3-4x2"]
    assert position.after("8S-9D").columns[:2] == (("KD",), ("9D", "8S", "7H", "6C"))
    assert position.after("QH-KC").column(3) == ("KS",)
    assert "with the 2 cards on it" in position.explain("1-2x3")
    assert position.explain("1-2x3").endswith("That uncovers the K♦.")


@pytest.mark.parametrize(
    ("rules", "move", "code", "words"),
    [
        (ANY_RUN, "1-2x2", "wrong-colour", "7♥ cannot go on 9♦"),
        (ANY_RUN, "1-2x4", "not-a-run", "Column 1 is not one run"),
        (ANY_RUN, "1-2x5", "part-of-column", "column 1 holds 4, not 5"),
        (ANY_RUN, "7H-f", "one-card", "to the foundations one at a time"),
        (ANY_RUN, "w-1x2", "one-card", "Only the top card of the waste"),
        (ANY_RUN, "8S-9Dx2", "one-card", "does not head a group of 2"),
        ("canfield", "1-2x3", "part-of-column", "Only a top card or a whole column"),
        ("canfield", "8S-9D", "buried", "or a whole column that is one run"),
        ("canfield", "KD-2", "not-a-run", "Column 1 is not one run"),
    ],
)
def test_a_group_that_cannot_move_says_why(rules, move, code, words):
    refusal = table(rules).why_not(move)
    assert (refusal.code, words in refusal.message) == (code, True), refusal


def test_a_card_under_a_break_heads_no_run():
    position = table(columns=["KD 8S 5H 4S", "9D", "QH", "8C"])
    assert "8♠ and the cards on it are not a run" in position.why_not("1-2x3").message
    assert "or any run that ends in one" in position.why_not("8S-9D").message


def test_of_twins_in_one_run_the_upper_is_meant_unless_a_size_is_given():
    rules = qw.Rules(columns=2, partial_runs=True)
    run = [f"{rank}S" for rank in "98765432AKQJT98"]
    position = qw.Position.build(rules, base="2", columns=[["3H", *run], "TS"])
    assert [position.move(text) for text in ("9S-2", "9S-2x15")] == ["1-2x2", "1-2x15"]


def test_a_game_is_not_stuck_while_part_of_a_column_can_move():
    position = run_to_split()
    strict = qw.Position.parse(position.to_text().replace(" partial_runs=true", ""))
    assert (position.status, strict.status) == ("playing", "stuck")


def test_a_lesson_tells_a_run_from_the_card_on_top_of_it():
    replies = {"1-3": "one", "1-3x3": "three", "7H-3": "two"}
    tries = [try_of(table(), text, "wrong-rank") for text in ("6C-3", "1-3x2", "8S-JS")]
    assert [reply_to(replies, tried) for tried in tries] == ["one", "two", "three"]
