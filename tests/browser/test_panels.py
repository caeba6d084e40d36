"""Menus, panels, lessons and the solver, in JupyterLab."""

from playwright.sync_api import expect

import quadrangle_widget as qw
from browser.looks import resize


def test_the_menus_choose_a_game_and_a_deal(lab):
    board = lab.show("seed=7")
    board.press("Quadrangle")
    board.keys("d")
    board.root.locator(".qw-game", has_text="Corona").click()
    board.settle()
    assert lab.value("[w.game.rules.name, len(qw.unfinished())]") == ["corona", 0]
    board.choose("New", "Deal by number")
    expect(board.panel.get_by_label("Deal number")).to_be_focused()
    lab.page.keyboard.type(str(10**20))
    board.keys("Enter")
    board.expect(qw.Game("corona", seed=10**20).position)


def test_copy_download_and_open(lab, tmp_path):
    board = lab.show("seed=7")
    board.play("draw")
    assert qw.Position.parse(board.copy("Position as text")) == lab.position()
    with lab.page.expect_download() as download:
        board.choose("Share", "Download the game")
    download.value.save_as(tmp_path / "game.json")
    assert qw.Game.load(tmp_path / "game.json").history == ("draw",)

    board.choose_game("Pluto")
    (tmp_path / "huge.json").write_bytes(b" " * 6_000_000)
    for name, said in (("huge.json", "5 MB"), ("game.json", "Opened")):
        with lab.page.expect_file_chooser() as chooser:
            board.choose("Share", "Open a file")
        chooser.value.set_files(tmp_path / name)
        expect(board.message).to_contain_text(said)
    board.tab("Game")
    board.press("Start")
    board.expect(qw.Game(seed=7).position)


def test_a_lesson_shows_its_text_as_text(lab):
    text = "<img src=x onerror=alert(1)> <b>bold</b>"
    lab.python(f"step = qw.Step({text!r}, 'game: corona\\n1: AS', 'bank AS', '1-f', within=1)")
    board = lab.show(f"qw.Lesson({text!r}, [step])")
    expect(board.root.locator(".qw-brief")).to_contain_text(f"{text} {text}")
    assert board.root.locator(".qw-brief :is(img, b)").count() == 0
    board.play("draw")
    expect(board.message).to_contain_text("Not that way")
    board.press("Show me")
    expect(board.message).to_contain_text("That reaches the goal")


def test_watch_the_light_and_a_solution(lab):
    board = lab.show("seed=8")
    board.press("Hint")
    board.press("Watch")
    expect(board.root.locator("[data-in=w]").first).to_be_visible()
    board.press("Stop")
    board.choose("Study", "Say if it can")
    expect(board.root.locator(".qw-lamp")).to_have_text(
        "Winnable sees hidden cards", timeout=90_000
    )
    board.choose("Study", "Show a solution")
    board.root.get_by_role("slider").focus()
    board.keys("End")
    assert lab.value("w.position.status") == "won"


def test_a_panel_stays_where_it_was_scrolled_to_when_the_window_changes(lab):
    board = lab.show("seed=7")
    resize(board, 1366, 641)
    board.tab("Rules")
    body = board.panel.get_by_role("tabpanel")
    assert body.evaluate("body => (body.scrollTop = 60, body.scrollTop)") == 60
    resize(board, 1366, 600)
    assert body.evaluate("body => body.scrollTop") == 60


def test_a_rule_is_changed_by_keyboard_and_the_result_is_given_a_title(lab):
    board = lab.show("'canfield', seed=7")
    board.choose("Learn", "Change the rules")
    board.panel.get_by_label("Cards in a draw").focus()
    # On the table, these would draw and move the cursor.
    board.keys("d", "ArrowUp")
    expect(board.panel).to_contain_text("Changed from: 3.")
    assert lab.value("len(w.game.history)") == 0
    board.press("Deal the same number")
    board.panel.get_by_role("textbox").fill("<i>Mine</i>")
    board.keys("Enter")
    expect(board.button("<i>Mine</i>")).to_be_visible()
    board.play("draw")
    assert lab.value("[w.game.seed, len(w.position.waste)]") == [7, 2]
    lab.python("qw.statistics().reset(confirm=True)")
    board.press("Remove from the menu")
