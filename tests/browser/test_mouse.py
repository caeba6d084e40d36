"""Playing by mouse in JupyterLab."""

from playwright.sync_api import expect

import quadrangle_widget as qw
from browser.board import Board, as_shown

LONE = """qw.Position.build("quadrangle", base="10", waste="2C JS",
    columns=["5D", "KC 6D", "5D 2H", "6D 9C", "TH"])"""


def test_a_whole_game_is_won_by_mouse(lab):
    board = lab.show("'quadrangle', seed=8")
    lab.python("seen = []; w.observe(lambda change: seen.append(1), 'position')")
    game, heights = qw.Game("quadrangle", seed=8), set()
    for move in qw.solve(game.position, max_nodes=500_000).moves:
        # Flights are slow to paint with no GPU, so only the start and the end have them.
        if game.position.banked in (8, 100):
            lab.page.emulate_media(reduced_motion="reduce" if game.position.banked == 8 else "null")
        board.play(move)
        game.play(move)
        assert board.shown() == as_shown(game.position)
        heights.add(board.element.bounding_box()["height"])
    expect(board.message).to_contain_text("You won")
    expect(board.root.locator(".qw-banner")).to_be_visible()
    assert lab.value("[w.position.status, w.game.history, len(seen)]") == [
        "won",
        list(game.history),
        len(game.history),
    ]
    assert len(heights) == 1


def test_picking_up_lights_targets_and_foretells_the_fill(lab):
    board = lab.show(LONE)
    expect(board.root.locator("[data-pile=f3]")).to_have_text("10")
    board.mouse.move(*board.point(1))
    marked = "cards => cards.map(c => [c.dataset.kin, c.dataset.card, c.dataset.in])"
    kin = sorted(board.root.locator("[data-kin]").evaluate_all(marked))
    assert kin == [["host", "6D", "2"], ["host", "6D", "4"], ["twin", "5D", "3"]]
    board.click(1)
    expect(board.root.locator(".qw-target")).to_have_attribute("data-pile", "2")
    expect(board.root.locator(".qw-tag")).to_have_text("then J♠ fills here")
    board.click(2)
    board.settle()
    assert (board.shown()["1"], lab.value("w.game.history")) == (["JS"], ["1-2"])


def test_a_refused_card_goes_back_with_the_reason(lab):
    board = lab.show(LONE)
    before = board.shown()
    board.drag(1, 4)
    said = board.message.locator(".qw-words")
    expect(said).to_have_text("5♦ cannot go on 9♣: columns build down in suit.")
    # This 5♦ is buried, and its twin could make the move.
    board.drag(3, 2, index=0)
    expect(board.message).to_contain_text("5♦ is buried in column 3")
    assert (board.shown(), lab.value("w.game.history")) == (before, [])


def test_a_double_or_triple_click_on_a_last_card_is_one_move(lab):
    board = lab.show(LONE)
    for count in (2, 3, 4):
        board.mouse.click(*board.point(5), click_count=count, delay=60)
        board.settle()
        assert (board.shown()["5"], lab.value("w.game.history")) == (["JS"], ["5-f"])
        board.press("Undo")


def test_fifty_rapid_draws(lab):
    board = lab.show("seed=7")
    stock = board.point("s")
    for _ in range(50):
        board.mouse.click(*stock)
    board.root.locator("[data-pile=s]").evaluate("s => { for (let n = 0; n < 9; n++) s.click() }")
    board.settle()
    assert lab.value("len(w.game.history)") == 59
    board.expect(lab.position())
    board.button("Waste · 59 ▾").click()
    expect(board.panel.get_by_role("img")).to_have_count(59)


def test_moves_made_while_a_cell_runs_show_at_once_and_are_queued(lab, tmp_path):
    board = lab.show(LONE)
    gate = tmp_path / "gate"
    lab.run_cell(
        1, f"import os\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.05)", wait=False
    )
    lab.page.locator(".jp-InputPrompt", has_text="*").wait_for()
    board.cloth.scroll_into_view_if_needed()
    board.drag(1, 2)
    board.drag(5, "f")
    board.click("s")
    assert board.shown()["2"] == ["KC", "6D", "5D"]
    expect(board.root.locator(".qw-kernel")).to_contain_text("kernel")
    gate.touch()
    board.settle()
    expect(board.root.locator(".qw-kernel")).to_be_hidden()
    assert lab.value("w.game.history") == ["1-2", "5-f", "draw"]


def test_undo_while_a_card_is_in_flight(lab):
    board = lab.show(LONE)
    before = board.root.locator("[data-card=JS][data-in=w]").bounding_box()
    board.drag(1, 2)
    board.keys("u")
    board.root.evaluate(
        "r => Promise.allSettled(r.getAnimations({subtree: true}).map(a => a.finished))"
    )
    board.expect(lab.position())
    assert board.root.locator("[data-card=JS][data-in=w]").bounding_box() == before


def test_two_views_of_one_widget(lab):
    first = lab.show("seed=7")
    lab.run_cell(1, "w")
    second = Board(lab.page, 1)
    for board in (second, first, second):
        board.root.locator("[data-pile=s]").click()
    second.settle()
    assert lab.value("len(w.game.history)") == 3
    assert first.shown() == second.shown() == as_shown(lab.position())


def test_code_moves_the_cards_and_ten_thousand_moves_end_on_the_right_picture(lab):
    board = lab.show("'double-canfield', seed=7")
    lab.python("for _ in range(10_000): w.game.play('draw')")
    board.expect(lab.position())
    lab.python("w.position = qw.Game('chameleon', seed=1).position")
    board.expect(qw.Game("chameleon", seed=1).position)


def test_every_way_of_playing_agrees_on_an_open_space(lab):
    board = lab.show("qw.Position.build('corona', columns=['QS KS'], rest='banked')")
    ways = (
        lambda: board.drag(1, 2),
        lambda: (board.click(1), board.click(2)),
        lambda: board.keys("1", "Enter", "2", "Enter"),
        lambda: (board.press("Hint"), board.press("Play it")),
    )
    for way in ways:
        way()
        board.settle()
        assert lab.value("sorted(filter(None, w.position.columns))") == [["KS"], ["QS"]]
        board.press("Undo")
    board.drag(1, 2)
    board.press("Finish")
    assert lab.value("w.position.status") == "won"


def test_groups_are_dragged_and_cards_come_back_from_a_foundation(lab):
    board = lab.show("qw.Position.build('canfield', base='2', columns=['8S 7H', '9D'])")
    board.drag(1, 2, index=0)
    board.settle()
    assert lab.value("w.game.history") == ["1-2x2"]
    board = lab.show("qw.Position.build('forty-thieves', columns=['3S'], foundations='2S')")
    board.drag("f1", 1)
    board.settle()
    assert lab.value("w.game.history") == ["f2S-1"]
