"""The editor, marks by hand, and a lesson from its file to its results."""

import csv
import re
from pathlib import Path

from playwright.sync_api import expect

import quadrangle_widget as qw
from browser.board import Board
from browser.looks import SIZES, misfits, resize
from browser.servers import serve_command

LESSON = Path(__file__).parents[1] / "samples" / "lesson-v2.toml"


def test_a_position_is_set_up_by_mouse(lab):
    board = lab.show("seed=7")
    board.choose("Study", "Edit the position")
    board.press("Clear the table")
    board.press("10")
    for face, pile in (("5D", 1), ("KC", 2), ("6D", 2), ("9H", "w"), ("QS", "f1"), ("2C", 3)):
        board.sweep(board.middle(board.tray(face)), board.point(pile))
    board.tray("3S").click()
    board.click("s")
    board.settle()
    board.sweep(board.point(3), board.middle(board.tray("AS")))
    board.sweep(board.point(2, 0), board.point(4))
    assert [board.shown()[pile] for pile in "1234"] == [["5D"], ["6D"], [], ["KC"]]
    board.rest()
    board.click(2)
    board.keys("Delete")
    assert board.shown()["2"] == []
    board.press("Undo")
    board.press("Undo")
    board.press("Play")
    made = lab.position()
    assert (made.columns[:2], made.waste) == ((("5D",), ("KC", "6D")), ("9H",))
    assert (made.stock[0], made.foundations[0]) == ("3S", ("TS", "JS", "QS"))
    board.play(qw.Move("1-2"))
    board.expect(made.after("1-2"))


def test_a_position_is_edited_by_keyboard_and_cancel_gives_the_game_back(lab):
    board = lab.show("'corona', seed=7")
    board.play("draw")
    before, cells = lab.position(), lab.sources()
    board.choose("Study", "Edit the position")
    board.press("Clear the table")
    board.cloth.focus()
    board.keys("t", "Enter", "3", "Enter")
    board.keys("ArrowRight", "ArrowDown", "Enter", "3", "Enter")
    assert board.shown()["3"] == ["AS", "2H"]
    board.cloth.focus()
    board.keys("Shift+ArrowUp", "Enter", "5", "Enter")
    board.keys("3", "Delete")
    assert (board.shown()["3"], board.shown()["5"]) == ([], ["AS"])
    board.tab("Type")
    board.panel.get_by_role("textbox").press_sequentially("Corona\n1: AD AD AD")
    board.press("Set it up")
    expect(board.message).to_contain_text("3 copies of A♦")
    board.press("Cancel")
    board.expect(before)
    assert lab.sources() == cells


def test_marks_and_a_comment_by_hand_belong_to_their_node(lab):
    board = lab.show("seed=8")
    board.sweep(board.point(10), board.point(12), button="right")
    lab.page.keyboard.down("Shift")
    board.click(6)
    lab.page.keyboard.up("Shift")
    board.keys("1", "m", "2", "m")
    expect(board.root.locator(".qw-card.qw-ringed")).to_have_attribute("data-card", "7S")
    board.tab("Game")
    board.press("Note")
    board.panel.get_by_role("textbox").press_sequentially("Draw? Hurry <b>")
    board.press("Done")
    board.play("draw")
    expect(board.root.locator(".qw-card.qw-ringed")).to_have_count(0)
    root = qw.Game.parse(lab.value("w.game.to_text()")).root
    assert (root.arrows, root.highlights) == (("10-12", "1-2"), ("7S",))
    assert (root.comment, len(root.children)) == ("Draw? Hurry <b>", 1)


def test_pointing_at_a_card_in_a_question_does_not_tint_its_twin(lab):
    question = "qw.Question('Which?', qw.Game(seed=8).position, None, '6C@4')"
    for shown, tinted in (("seed=8", 1), (f"qw.Lesson('Twins', [{question}])", 0)):
        board = lab.show(shown)
        board.rest()
        board.mouse.move(*board.point(3, 0), steps=2)
        board.rest()
        expect(board.root.locator("[data-kin=twin]")).to_have_count(tinted)


def test_an_animation_moves_by_itself_as_an_image(context, tmp_path):
    game = qw.Game(seed=8)
    game.play("10-12")
    game.to_animation(tmp_path / "line.svg", seconds=5)
    page = context.new_page()
    page.goto((tmp_path / "line.svg").as_uri())

    def at(seconds):
        page.evaluate(
            "t => { const s = document.rootElement; s.pauseAnimations(); s.setCurrentTime(t) }",
            seconds,
        )
        return page.screenshot()

    assert at(0.1) == at(1) != at(9)


def test_no_arrow_in_a_picture_hides_a_rank(context):
    game = qw.Game(seed=8)
    game.play("draw draw 4-f 10-12")
    game.node.arrows = "6-f 2-4 12-9 w-7 11-w draw w-f8"
    page = context.new_page()
    page.set_content(game.to_svg())
    hidden = page.evaluate(
        """() => [...document.querySelectorAll("[data-card] text")].map(rank => {
            const { left, right, top, bottom } = rank.getBoundingClientRect();
            const corners = [left, right].flatMap(x => [top + 4, bottom - 4].map(y => [x, y]));
            return corners.some(at => !document.elementFromPoint(...at).closest("[data-card]"));
        })"""
    )
    assert hidden == [False] * 38


def test_a_lesson_file_is_taken_in_the_app_across_a_restart_and_handed_in(context, tmp_path):
    with serve_command(tmp_path, str(LESSON), "--no-browser") as address:
        page = context.new_page()
        page.goto(address)
        board = Board(page)
        board.press("Continue")
        board.press("No")
        expect(board.message).to_contain_text("There are spaces.")
        for size in SIZES:
            resize(board, *size)
            assert misfits(board) == []
        resize(board, 1366, 641)
        board.press("Yes")
        page.reload()
        board = Board(page)
        expect(board.message).to_contain_text("You have passed 2 of 4 steps.")
        board.press("Continue")
        board.click(1)
        expect(board.message).to_contain_text("That is the last.")
        board.click(1, 0)
        board.press("Continue")
        board.play(qw.Move("1-f"))
        expect(board.message).to_contain_text("The queen goes first.")
        board.rest()
        board.play(qw.Move("1-2"))
        board.press("Results")
        board.panel.get_by_role("textbox").fill("=Zoë")
        with page.expect_download() as download:
            board.press("Download results")
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {(row["name"], row["result"]) for row in rows} == {("'=Zoë", "passed")}
    assert [row["tries"] + row["refused"] for row in rows] == ["00", "20", "20", "11"]


def test_a_real_table_is_typed_and_followed_by_mouse_and_keyboard(lab):
    board = lab.show("'canfield', seed=7")
    board.choose("Learn", "Follow a real game")
    board.tab("Type")
    typed = "Canfield\nbase: AS\n1: 9H\n2: 5D\n3: KC\n4: 8S\nreserve: 4H\nstock: 34"
    board.panel.get_by_role("textbox").fill(typed)
    board.tab("Set up")
    board.tab("Type")
    board.press("Set it up")
    board.press("Follow")
    board.click("s")
    expect(board.message).to_contain_text("Which cards were drawn?")
    expect(board.panel.get_by_role("textbox")).to_be_focused()
    expect(board.root.locator("[data-in=w]")).to_have_count(0)
    board.panel.locator("[value=KC]").click()
    expect(board.message).to_contain_text("It cannot be the K♣, which is in column 3")
    board.tray("2C", "unseen").click()
    board.settle()
    board.panel.get_by_role("textbox").focus()
    board.keys(*"3d 7h", "Enter")
    assert board.shown()["w"] == ["2C", "3D", "7H"]
    board.keys("d")
    expect(board.message).to_contain_text("Which cards were drawn?")
    board.press("Undo")
    board.press("Correct a card")
    board.click(2)
    board.tray("6D", "unseen").click()
    board.settle()
    assert (board.shown()["2"], lab.position().waste) == (["6D"], ("2C", "3D", "7H"))


def test_a_lesson_prints_from_the_board_with_every_step_whole_on_a_sheet(lab, context):
    board = lab.show("qw.Lesson('All', [it.steps[0] for it in qw.lessons()[:7]])")
    board.choose("Share", "Print this lesson")
    # The dialog cannot open in a headless browser, so the call that would open it is caught.
    lab.page.evaluate("""() => document.addEventListener("load", ({ target }) => {
        if (target.matches?.(".qw-printed"))
            target.contentWindow.print = () => (window.printed = target.contentDocument.title);
    }, true)""")
    board.panel.get_by_role("switch").click()
    board.settle()
    board.press("Print")
    lab.page.wait_for_function("window.printed === 'All'")
    sheet = context.new_page()
    sheet.set_content(lab.page.locator(".qw-printed").get_attribute("srcdoc"))
    for paper in ("A4", "Letter"):
        # Three steps to a sheet, and the key on its own.
        assert len(re.findall(rb"/Type\s*/Page\b", sheet.pdf(format=paper))) == 4
