"""Reloads, tabs, restarts, scrolling and closing, in JupyterLab."""

import re

from playwright.sync_api import expect

from browser.board import Board
from browser.notebook import KERNEL, PANEL, Notebook

# Counts what the board's own module, which is loaded from a blob, leaves running.
WATCH_LEFTOVERS = """() => {
    const ours = () => new Error().stack.includes("blob:");
    const live = (window.leftovers = new Set());
    const [start, stop] = [window.setTimeout, window.clearTimeout];
    window.setTimeout = (work, ...rest) => {
        if (!ours()) return start(work, ...rest);
        const id = start(() => (live.delete(id), work()), ...rest);
        return live.add(id), id;
    };
    window.clearTimeout = (id) => (live.delete(id), stop(id));
    for (const { prototype } of [ResizeObserver, MutationObserver]) {
        const { observe, disconnect } = prototype;
        prototype.observe = function (...all) {
            if (ours()) live.add(this);
            observe.apply(this, all);
        };
        prototype.disconnect = function () { live.delete(this); disconnect.call(this) };
    }
    for (const target of [window, document]) {
        const add = target.addEventListener;
        target.addEventListener = (...all) => {
            if (ours()) live.add(all[1]);
            add.apply(target, all);
        };
        const remove = target.removeEventListener;
        target.removeEventListener = (...all) => (live.delete(all[1]), remove.apply(target, all));
    }
}"""


def test_a_reload_two_tabs_and_a_restarted_kernel(context, lab_server):
    lab = Notebook.create(context, *lab_server)
    lab.show("qw.Position.build('corona', stock='5D 5D 9C AS')").play("draw")
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    board = Board(lab.page)
    board.play("draw")

    tab = Notebook(context.new_page(), lab.url.replace("/workspaces/", "/workspaces/second"))
    other = Board(tab.page)
    other.play("draw")
    board.play("draw")
    position = lab.position()
    assert len(position.waste) == 4
    other.expect(position)
    tab.page.close()

    lab.page.evaluate(f"{KERNEL}.restart()")
    board.drag("w", "f")
    expect(board.root.locator(".qw-kernel")).to_contain_text(re.compile("No kernel|restarted"))
    board.expect(position)
    lab.wait_for_kernel()
    lab.python("import quadrangle_widget as qw")
    assert lab.value("len(qw.unfinished()[0].history)") == 4
    lab.close()


def test_ten_boards_scrolled_away_and_back_and_then_closed(context, lab_server):
    lab = Notebook.create(context, *lab_server, cells=10)
    lab.page.evaluate(WATCH_LEFTOVERS)
    lab.python("boards = [qw.SolitaireWidget(seed=n) for n in range(10)]")
    for index in range(10):
        lab.run_cell(index, f"boards[{index}]")
    for index in (9, 0):
        lab.page.evaluate(f"{PANEL}.content.scrollToItem({index})")
        lab.python(f"w = boards[{index}]; boards[0].game.play('draw')")
        board = Board(lab.page, root=lab.page.locator(".qw-board", has_text=f"Deal {index}"))
        board.root.locator("[data-pile=s]").click()
        board.settle()
        board.expect(lab.position())
        assert 0 < board.box()["width"] - board.point(12)[0] + board.point(1)[0] < 150
    assert lab.value("[len(b.game.history) for b in boards]") == [3, *[0] * 8, 1]

    board.press("Hint")
    board.press("Watch")
    assert lab.page.evaluate("leftovers.size") > 0
    lab.python("for b in boards: b.close()")
    expect(lab.page.locator(".qw-board")).to_have_count(0)
    assert lab.page.evaluate("leftovers.size") == 0
    lab.close()
