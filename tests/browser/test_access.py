"""Play by keyboard alone, screen readers, and colour."""

import pytest
from playwright.sync_api import expect

import quadrangle_widget as qw
from browser.looks import resize

PANELS = (
    ("Learn", "Lessons"),
    ("Learn", "Colours and keys"),
    ("Share", "Share a link"),
    ("Share", "Game as text"),
)
COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) { window.tones++; start.call(this, at) };
}"""


def key_to(pile):
    return "w" if pile == "w" else "1234567890-="[pile - 1]


def test_a_whole_game_by_keyboard_with_each_move_announced(lab):
    lab.page.emulate_media(reduced_motion="reduce")
    board = lab.show("seed=8")
    game, cells = qw.Game(seed=8), lab.sources()
    voice = board.root.locator(".qw-voice")
    board.cloth.focus()
    board.keys("1", "Enter", "2", "Enter")
    expect(voice).to_contain_text("cannot go on")
    expect(board.root.locator(".qw-cursor")).to_have_attribute("data-pile", "2")
    heard, voice = [], voice.element_handle()
    for move in qw.solve(game.position, max_nodes=500_000).moves:
        if move == "draw":
            board.keys("d")
        elif move.target == "f":
            board.keys(key_to(move.source), "f")
        else:
            board.keys(key_to(move.source), "Enter", key_to(move.target), " ")
        heard.append(voice.text_content())
    assert lab.value("w.position.status") == "won"
    assert any(" of spades fills column " in said for said in heard)
    assert [said for said in heard if set(said) & set("♠♥♣♦")] == []
    assert lab.sources() == cells


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing(lab, node_modules, theme):
    lab.theme(theme)
    lab.page.emulate_media(reduced_motion="reduce")
    with lab.newcomer():
        board = lab.show("seed=7")
    expect(board.root).to_have_attribute("data-theme", theme)
    lab.page.evaluate((node_modules / "axe-core/axe.min.js").read_text("utf-8") + ";0")

    def check():
        found = board.root.evaluate("root => axe.run(root).then(result => result.violations)")
        assert not [(v["id"], v["nodes"][0]["html"]) for v in found]

    expect(board.message).to_have_attribute("data-tone", "tip")
    check()
    board.press("Quadrangle")
    check()
    board.press("Change the rules of this game…")
    check()
    board.press("Close")
    board.play("draw")
    lab.python("w.game.node.comment = 'Why?'; w.step_through('draw draw'); w.game.redo()")
    board.press("Hint")
    check()
    board.choose("New", "Saved games")
    check()
    board.open_menu("Study")
    check()
    board.keys("Escape")
    board.open_menu("Settings")
    board.settle()
    check()
    for menu, panel in PANELS:
        board.choose(menu, panel)
        check()
    for tab in ("Game", "Rules", "Cards", "Progress"):
        board.tab(tab)
        check()
    board.choose("Learn", "Lessons")
    board.press("1. The base rank")
    board.press("Show me")
    check()
    board.root.get_by_role("button", name="steps and results").click()
    board.button("Download results").wait_for()
    check()
    board.choose("Study", "Edit the position")
    check()
    board.press("Cancel")
    board.choose("Learn", "Puzzles")
    resize(board, 390, 664)
    board.open_menu("Learn")
    check()
    board.keys("Escape")
    board.root.get_by_role("button", name="all the puzzles").click()
    board.settle()
    check()


def test_four_colours_sounds_reduced_motion_and_forced_colours(lab):
    inks = """root => new Set(
        [...root.querySelectorAll(".qw-card > svg")].map(face => getComputedStyle(face).fill)
    ).size"""
    board = lab.show("seed=7")
    assert board.root.evaluate(inks) == 2
    board.switch("Four-colour")
    board = lab.show("seed=8")
    assert board.root.evaluate(inks) == 4
    board.switch("Four-colour")
    lab.page.evaluate(COUNT_TONES)
    board.play("draw")
    assert lab.page.evaluate("tones") == 0
    board.switch("Sounds")
    board.play("draw")
    assert lab.page.evaluate("tones") > 0
    board.switch("Sounds")
    board.choose("New", "New deal")
    board.rest()
    lab.page.emulate_media(reduced_motion="reduce", forced_colors="active")
    board.choose("New", "New deal")
    board.play("draw")
    assert board.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
    assert board.root.evaluate(inks) == 2
