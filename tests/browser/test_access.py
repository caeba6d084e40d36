"""Keyboard, screen readers, colour and touch."""

import pytest
from playwright.sync_api import expect

import quadrangle_widget as qw
from browser.notebook import Notebook
from browser.servers import new_context

PANELS = ("Move list", "Cards not yet", "Statistics", "Lessons", "Keyboard help", "Copy position")
PANELS += ("Copy game",)


def keys_to(pile):
    if pile == "w":
        return ["Home", "ArrowRight"]
    return [str(pile % 10)] if pile <= 10 else ["0", *["ArrowRight"] * (pile - 10)]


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
            board.keys(*keys_to(move.source), "f")
        else:
            board.keys(*keys_to(move.source), "Enter", *keys_to(move.target), " ")
        heard.append(voice.text_content())
    assert lab.value("w.position.status") == "won"
    assert any(" of spades fills column " in said for said in heard)
    assert not any(symbol in "".join(heard) for symbol in "♠♥♣♦")
    assert lab.sources() == cells


def test_no_key_edits_the_notebook_and_tab_and_escape_get_out(lab):
    board = lab.show("seed=7")
    cells = lab.sources()
    board.click("s")
    board.keys(*"abxmzdd00y", "ArrowDown", "Control+z", "?")
    expect(board.panel).to_contain_text("Keys")
    board.keys("Escape", "h")
    # This button goes away when it is pressed.
    board.press("Play it")
    board.keys(*"bxm")
    assert (lab.sources(), lab.page.locator(".jp-Dialog").count()) == (cells, 0)
    inside = "root => root.contains(document.activeElement)"
    assert board.root.evaluate(inside)
    board.keys("Escape")
    assert not board.root.evaluate(inside)
    board.cloth.focus()
    board.keys("Tab")
    assert not board.root.evaluate(inside)


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_axe_finds_nothing_serious(lab, node_modules, theme):
    lab.theme(theme)
    board = lab.show("seed=7")
    expect(board.root).to_have_attribute("data-theme", theme)
    lab.page.evaluate((node_modules / "axe-core/axe.min.js").read_text("utf-8") + ";0")

    def check():
        found = board.root.evaluate("root => axe.run(root).then(result => result.violations)")
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert not [(v["id"], v["nodes"][0]["html"]) for v in serious]

    board.play("draw")
    lab.python("w.game.node.comment = 'Why?'; w.step_through('draw draw'); w.game.redo()")
    board.press("Hint")
    check()
    board.choose("New", "All saved games")
    check()
    board.button("More").click()
    check()
    board.keys("Escape")
    for panel in PANELS:
        board.choose("More", panel)
        check()
    board.choose("More", "Lessons")
    board.press("1. The base rank")
    board.press("Show me")
    check()


def test_four_colours_reduced_motion_and_forced_colours(lab):
    inks = """root => new Set(
        [...root.querySelectorAll(".qw-card > svg")].map(face => getComputedStyle(face).fill)
    ).size"""
    board = lab.show("seed=7")
    assert board.root.evaluate(inks) == 2
    board.choose("More", "Four-colour")
    board = lab.show("seed=8")
    assert board.root.evaluate(inks) == 4
    board.choose("More", "Four-colour")
    lab.page.emulate_media(reduced_motion="reduce", forced_colors="active")
    board.play("draw")
    assert board.root.evaluate("root => root.getAnimations({subtree: true}).length") == 0
    assert board.root.evaluate(inks) == 2


def test_touch_at_phone_and_tablet_widths(browser, lab_server):
    with new_context(browser, has_touch=True) as context:
        lab = Notebook.create(context, *lab_server, cells=30)
        devtools = context.new_cdp_session(lab.page)

        def swipe(start, end):
            for step in range(9):
                x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
                touch = {
                    "type": "touchMove" if step else "touchStart",
                    "touchPoints": [{"x": x, "y": y}],
                }
                devtools.send("Input.dispatchTouchEvent", touch)
            devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        for width in (360, 820):
            lab.page.set_viewport_size({"width": width, "height": 1000})
            board = lab.show("qw.Position.build('corona', columns=['2C 5D', '6D', '9H AS'])")
            board.button("Undo").scroll_into_view_if_needed()
            assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
            box = board.root.bounding_box()
            assert box["x"] + box["width"] <= width
            swipe(board.point(1), board.point(2))
            for pile in (3, "f1", "s"):
                lab.page.touchscreen.tap(*board.point(pile))
            board.settle()
            assert lab.value("w.game.history") == ["1-2", "3-f", "draw"]
            x, y = board.point(12, 0)
            swipe((x, y), (x, y - 200))
            lab.page.wait_for_function(
                "top => document.querySelector('.qw-board').getBoundingClientRect().y < top - 50",
                arg=box["y"],
            )
        lab.close()
