"""The position editor, and notes made by hand."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from page import Page
from tables import positions

import quadrangle_widget as qw


def editing(start="quadrangle", **options):
    page = Page(start, **options)
    page.w.edit()
    return page


def place(page, face, to, source="tray", index=-1, at=None):
    page.ask("place", face=face, to=str(to), index=index, at=at, **{"from": str(source)})


def faces(page, pile):
    return " ".join(face for _, face in page.cards(pile))


def block(page, kind, **fields):
    blocks = page.frame["panel"]["blocks"]
    return [b for b in blocks if b["kind"] == kind and fields.items() <= b.items()]


def copied(page):
    page.ask("panel", name="editor-copy")
    text, python = (b["text"] for b in block(page, "code"))
    names = {}
    exec(python, names)
    return qw.Position.parse(text), names["position"]


@given(positions)
def test_with_no_change_it_ends_in_the_same_position_and_shows_no_hidden_card(position):
    page, twin = editing(position, record=False), editing(position.view().sample(1), record=False)
    assert page.frame["panel"] == twin.frame["panel"]
    assert copied(page) == (position, position)
    page.press("Play")
    assert page.w.position == position


def test_a_position_is_set_up_from_nothing():
    page = editing(seed=7)
    page.press("Clear the table")
    page.press("10")
    for face, to in (("5D", 1), ("6D", 2), ("9H", "w"), ("QS", "f8"), ("3S", "s")):
        place(page, face, to)
    place(page, "KC", 2, at=0)
    place(page, "TC", "w", at=0)
    place(page, "4S", "s", at=0)
    assert page.said == "Ready to play. 94 cards will be left to chance."
    text, python = copied(page)
    page.press("Play")
    made = page.w.position
    assert (made.columns[:2], made.waste) == ((("5D",), ("KC", "6D")), ("TC", "9H"))
    assert (made.stock[:2], made.foundations[0], made.base) == (
        ("4S", "3S"),
        ("TS", "JS", "QS"),
        10,
    )
    assert (text, python, made.filled, page.frame["panel"]) == (made, made, 94, None)
    page.press("Back to the previous game")
    assert (page.w.game.seed, page.frame["input"]) == (7, "play")


def test_it_lists_what_is_impossible_as_you_go_and_undo_mends_it():
    page = editing(qw.Position.build("corona", columns=["AS AS"]))
    place(page, "2S", "f1")
    page.press("Stock")
    for face in ("AS", "AS"):
        place(page, face, 2, source=1)
    faults = block(page, "faults")[0]["text"].splitlines()
    assert [fault[:20] for fault in faults] == ["There are 3 copies o", "Column 1 is empty, b"]
    page.ask("play-edit")
    assert page.frame["input"] == "edit"
    for _ in range(4):
        page.ask("undo")
    assert (page.said.startswith("Ready"), page.frame["canUndo"]) == (True, False)
    page.ask("redo")
    assert faces(page, "f1") == "AS 2S"


def test_cancel_gives_back_the_game_as_it_was():
    page = Page(seed=7)
    page.play("draw", "draw")
    page.ask("undo")
    page.w.mark(arrows="draw")
    game, text, piles = page.w.game, page.w.game.to_text(), page.frame["piles"]
    page.press("Edit the position")
    page.press("Clear the table")
    page.choose_game("Corona")
    for kind in ("draw", "hint", "restart", "finish"):
        page.ask(kind)
        assert "The editor is open" in page.said
    page.press("Cancel")
    assert (page.w.game, game.to_text(), page.frame["piles"]) == (game, text, piles)
    assert (page.frame["panel"], qw.statistics()["quadrangle"].played) == (None, 1)


def test_cancel_gives_back_a_lesson_and_another_game_loses_no_draft():
    page = editing(qw.lessons()[0])
    assert page.frame["brief"] is None
    page.press("Clear the table")
    page.press("New deal")
    assert (page.frame["input"], page.frame["panel"]) == ("play", None)
    page.press("Back to the previous game")
    assert (page.frame["input"], faces(page, 1)) == ("edit", "")
    page.press("Cancel")
    page.play("2-f")
    assert page.said.startswith("Well done")


def test_the_stock_is_ordered_or_left_to_chance():
    page = editing(seed=7)
    stock = page.w.position.stock
    page.press("Order it all")
    assert [face for face, _ in block(page, "tray", pile="s")[0]["cards"]] == list(stock)
    place(page, str(stock[2]), "s", source="s", index=2, at=0)
    assert copied(page)[0].stock[:4] == (stock[2], stock[0], stock[1], stock[3])
    page.ask("order-stock", on=False)
    shuffled = copied(page)[0].stock
    assert sorted(shuffled) == sorted(stock)
    assert shuffled[4:] != stock[4:]


def test_typed_text_is_set_up_with_its_faults_and_a_bad_line_is_named():
    page = editing(seed=7)
    page.ask("read-typed", value="Corona\n1: AS AS AS\nwaste: 9H")
    assert (faces(page, 1), "3 copies of A♠" in page.said) == ("AS AS AS", True)
    page.ask("read-typed", value="Corona\n1: AX")
    assert "Line 2" in block(page, "form")[0]["error"]
    assert faces(page, 1) == "AS AS AS"


@given(st.sampled_from(qw.Rules.names()), st.randoms(use_true_random=False))
def test_any_edits_give_faults_or_a_position_that_copies_exactly(game, rng):
    page = editing(game, seed=7, record=False)
    for _ in range(12):
        piles = {pile["name"]: pile["cards"] for pile in page.frame["piles"]}
        source, to = rng.choice(list(piles)), rng.choice([*piles, "tray"])
        if rng.random() < 0.15:
            page.ask("choose-game", game=rng.choice(qw.Rules.names()))
        elif rng.random() < 0.15:
            page.ask(*rng.choice([["clear-table"], ["undo"]]))
            page.ask("set-rest", rest=rng.choice(["columns", "stock", "banked"]))
        elif piles[source]:
            place(page, piles[source][-1][1], to, source)
        else:
            place(page, rng.choice("A5K") + rng.choice("SH"), to)
        assert "Python raised" not in page.said
    page.ask("dismiss")
    if page.said.startswith("Ready"):
        text, python = copied(page)
        page.press("Play")
        assert text == python == page.w.position == qw.Position.parse(text.to_text(), strict=True)
    else:
        assert block(page, "faults")[0]["text"]


@pytest.mark.parametrize(
    ("face", "source", "to", "cause"),
    [
        ("AS", "tray", "1", "No A♠ is left"),
        ("KH", "1", "2", "changed"),
        ("AS", "1", "r", "no such"),
    ],
)
def test_a_card_that_is_not_there_is_not_moved(face, source, to, cause):
    page = editing(qw.Position.build("corona", columns=["AS AS"]))
    place(page, face, to, source)
    assert (cause in page.said, faces(page, 1)) == (True, "AS AS")


def test_marks_by_hand_are_switched_on_and_off_and_stay_with_their_node():
    page = Page(qw.Position.build("corona", columns=["6H 2C", "KC 6H"]))
    for ends in (("1", "2"), ("s", "w"), ("1", "f3"), ("1", "2")):
        page.ask("arrow", **dict(zip(("from", "to"), ends, strict=True)))
    for pile, index in (("1", 0), ("w", -1), ("2", 0), ("2", 0)):
        page.ask("highlight", pile=pile, index=index)
    assert (page.w.game.node.arrows, page.w.game.node.highlights) == (
        ("draw", "1-f3"),
        ("6H@1", "w"),
    )
    marks = page.frame["marks"]
    assert (marks["drawn"], marks["ringed"]) == ([["s", "w"], ["1", "f3"]], [["1", 0], ["w", -1]])
    page.play("draw")
    assert "drawn" not in page.frame["marks"]
    page.ask("undo")
    assert page.frame["marks"] == marks


def test_a_comment_goes_to_the_node_that_it_was_typed_for():
    page = Page(seed=7)
    page.press("Game")
    page.press("Note")
    request = block(page, "form")[0]["control"]["request"]
    page.w.game.play("draw")
    page.ask(**request | {"value": "<b>Early</b>"})
    assert (page.w.game.root.comment, page.w.game.node.comment) == ("<b>Early</b>", "")
    page.press("Download an animation")
    assert "&lt;b&gt;Early" in page.frame["export"]["text"]
    assert page.frame["export"]["file"] == "quadrangle-7.svg"


def test_marks_comment_and_dimming_outlast_another_edit():
    page = Page(qw.Position.build("corona", columns=["AS 5H", "KC 6H"]))
    focus = qw.Slide("", page.w.position).focus
    page.w.mark(arrows="1-2", highlights="AS@1 KC@2")
    page.w.game.node.comment = "Dig."
    page.w.edit()
    page.ask("place", face="KC", index=0, to="tray", **{"from": "2"})
    page.press("Play")
    node = page.w.game.node
    assert (node.comment, node.arrows, node.highlights) == ("Dig.", ("1-2",), ("AS@1",))
    assert qw.Slide("", page.w.position).focus == focus == ("1", "2", "w")
    assert qw.solve(page.w.position, max_nodes=1).filled
