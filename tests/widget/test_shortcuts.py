"""Gestures that make several moves: a run, and cards that are banked for the player."""

import pytest
from hypothesis import given
from page import Page
from tables import ANY_RUN, positions, run_to_split

import quadrangle_widget as qw

FIVE = qw.Rules.named("forty-thieves").replace(columns=5)
RUN = qw.Position.build(FIVE, columns=["KH 7S 6S 5S", "8S", "2D 6S", "", "9C"])
ACES = qw.Position.build("corona", columns=["9H 2S AS 5D", "KC 6D", "9C AS 2C"])


def auto(page, pile, index=-1):
    page.ask("auto", card=page.cards(pile)[index][0], **{"from": str(pile)})


def test_a_run_is_single_moves_in_the_game_and_one_step_for_undo_redo_and_the_records():
    page = Page(RUN)
    seven = page.cards(1)[1][0]
    assert page.frame["plays"][str(seven)] == {"to": {}, "runs": ["2"], "obvious": "2"}
    page.post(page.drop(1, 2, index=1))
    assert page.w.game.history == ("1-3", "1-4", "1-2", "4-2", "3-2")
    assert [batch[0][1] for batch in page.frame["motion"]] == ["3", "4", "2", "2", "2"]
    assert page.said == "The run from 7♠ onto 8♠. It went card by card, in 5 moves."
    page = Page(qw.unfinished()[0])
    page.ask("undo")
    assert page.w.position == RUN
    page.ask("redo")
    assert len(page.w.game.history) == 5
    page.w.game.go_to(2)
    assert page.said.startswith("6♠ to column 4.")


def test_twins_keep_their_ids_through_a_run():
    page = Page(RUN)
    run, twin = page.cards(1)[1:], page.cards(3)
    auto(page, 1, index=1)
    assert (page.cards(2)[1:], page.cards(3)) == (run, twin)


@pytest.mark.parametrize(
    ("index", "target", "said"),
    [(1, 4, "No room to move the run from 7♠"), (1, 5, "7♠ cannot go on 9♣"), (0, 4, "is buried")],
)
def test_a_run_that_cannot_move_says_why(index, target, said):
    page = Page(RUN)
    page.post(page.drop(1, target, index))
    assert (said in page.said, page.w.game.history) == (True, ())


@given(positions)
def test_all_that_a_frame_offers_can_be_played(position):
    page = Page(position, record=False)
    for card in list(page.frame["plays"]):
        play, piles = page.frame["plays"][card], page.frame["piles"]
        source, index = next(
            (pile["name"], index)
            for pile in piles
            for index, (identity, _) in enumerate(pile["cards"])
            if identity == int(card)
        )
        for target in [*play["to"], *play.get("runs", ())][:3]:
            page.post(page.drop(source, target, index))
            assert page.w.position != position, page.said
            page.ask("undo")
            assert page.frame["piles"] == piles


@pytest.mark.parametrize("in_a_lesson", [False, True])
def test_where_any_run_moves_it_is_one_move_by_a_drag_or_a_double_click(in_a_lesson):
    start = qw.Position.build(ANY_RUN, base="2", columns=["KD 8S 7H 6C", "9D", "KS", "8C"])
    page = Page(
        qw.Lesson("Runs", [qw.Step("Go.", start, "draw 1", "draw")]) if in_a_lesson else start
    )
    page.post(page.drop(1, 4, index=2))
    assert page.w.game.history == ("1-4x2",)
    assert len(page.frame["motion"]) == 1
    # The 6♣ has no move of its own, so it goes with the whole run.
    for index, move in ((1, "1-2x3"), (2, "1-4x2"), (3, "1-2x3")):
        page.ask("undo")
        auto(page, 1, index)
        assert page.w.game.history == (move,)
    page.ask("undo")
    auto(page, 1, 0)
    assert (page.w.position, "K♦" in page.said) == (start, True)


def test_an_arrow_for_part_of_a_column_rings_the_card_to_pick_up():
    page = Page(run_to_split())
    page.w.game.node.arrows = "AD-2S"
    assert (page.frame["marks"]["drawn"], page.frame["marks"]["ringed"]) == (
        [["1", "3"]],
        [["1", 1]],
    )


def test_a_lesson_has_neither_shortcut():
    Page(seed=7).switch("Bank safe cards")
    page = Page(qw.Lesson("Runs", [qw.Step("Move it.", RUN, "draw 1", "draw")]))
    assert not any("runs" in play for play in page.frame["plays"].values())
    page.post(page.drop(1, 2, index=1))
    assert "one card at a time" in page.said
    page = Page(qw.Lesson("Aces", [qw.Step("Bank it.", ACES, "bank AS", "1-2 1-f")]))
    page.play("1-2")
    assert page.w.game.history == ("1-2",)


def test_safe_cards_are_banked_only_when_asked_and_are_undone_with_the_move():
    page = Page(ACES)
    page.play("1-2")
    assert page.w.game.history == ("1-2",)
    page.ask("undo")
    page.switch("Bank safe cards")
    move, ace = page.drop(1, 2), page.drop(1, "f1", index=-2)
    # The player banks the ace by hand too, before the answer comes.
    page.post(move, ace)
    assert page.w.game.history[:2] == ("1-2", "1-f")
    assert "Banked for you: A♠" in page.said
    page.ask("undo")
    assert page.w.position == ACES
    page.w.game.play("1-2")
    assert page.w.game.history == ("1-2",)


def test_safe_banking_leaves_a_replay_and_a_card_taken_back_alone():
    page = Page(ACES)
    page.switch("Bank safe cards")
    page.w.step_through("1-2 draw")
    page.play("1-2")
    assert "move 2 of 2" in page.said
    page = Page(qw.Position.build(FIVE, columns=["2S", "KH", "KD", "KC", "KS"], foundations="AS"))
    page.post(page.drop("f1", 1))
    assert page.w.game.history == ("fAS-1",)


def test_the_obvious_move_never_shifts_a_whole_column_to_a_space():
    page = Page(RUN)
    auto(page, 5)
    assert ("9♣ has nowhere to go" in page.said, page.w.game.history) == (True, ())
