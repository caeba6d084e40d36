"""The static app in Chromium: its download, and the time to the first move, cold and warm."""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

from common import MEASURED_DEALS, machine, spread
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.app import SUBPATH, build_app, serve_app, started, wait_until_kept
from browser.servers import launch, new_context

ROUNDS = 7
# In the page, whose clock begins as the visit does. It draws as soon as the board takes a key.
TIMES = """window.times = new Promise(done => {
    const times = {};
    new MutationObserver(() => {
        if (document.querySelector("[data-card]")) times.position ??= performance.now();
        const root = document.querySelector("#table:not([inert]) .qw-board");
        if (root && !times.asked) {
            times.asked = true;
            const key = new KeyboardEvent("keydown", {key: "d", code: "KeyD", bubbles: true});
            root.querySelector(".qw-cloth").dispatchEvent(key);
            if (root.dataset.waiting !== "1") throw new Error("The key made no move");
        } else if (root?.dataset.waiting === "0") done({...times, move: performance.now()});
    }).observe(document, {subtree: true, childList: true, attributeFilter: ["data-waiting"]});
})"""
ANSWER = """(root, key) => new Promise(done => {
    const began = performance.now();
    new MutationObserver(() => {
        const thinking = root.querySelector(".qw-message").textContent.includes("Thinking");
        if (root.dataset.waiting === "0" && !thinking) done((performance.now() - began) / 1000);
    }).observe(root, {subtree: true, childList: true, attributeFilter: ["data-waiting"]});
    const pressed = {key, code: `Key${key.toUpperCase()}`, bubbles: true};
    root.querySelector(".qw-cloth").dispatchEvent(new KeyboardEvent("keydown", pressed));
})"""


def visit(context, address):
    page = context.new_page()
    page.add_init_script(TIMES)
    page.goto(address)
    return page, page.evaluate("window.times")


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = [file.read_bytes() for file in (build_app(Path(folder)) / SUBPATH).iterdir()]
        plain, packed = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
        print(f"Download: {packed:.1f} MB from a host that compresses, and otherwise {plain:.1f}")
        cold, warm, moves, hints = [], [], [], []
        with serve_app(Path(folder)) as address:
            for number in range(ROUNDS):
                # A new browser has nothing compiled or cached.
                with launch(playwright) as browser, new_context(browser) as context:
                    link = f"{address}#deal={MEASURED_DEALS + number}&game=quadrangle"
                    page, times = visit(context, link)
                    cold.append(times)
                    wait_until_kept(page)
                    page.close()
                    time.sleep(1)
                    page, times = visit(context, address)
                    warm.append(times)
                    board = started(page).element
                    for _ in range(10):
                        hints.append(board.evaluate(ANSWER, "h"))
                        moves.append(board.evaluate(ANSWER, "p"))
    for name, visits in (("Cold", cold), ("Warm", warm)):
        for mark, what in (("position", "the cards"), ("move", "the first move, stored")):
            seconds = sorted(times[mark] / 1000 for times in visits)
            middle = statistics.median(seconds)
            print(f"{name}, to {what}: {middle:.1f} s ({seconds[0]:.1f} to {seconds[-1]:.1f})")
    print(f"A move, stored: {spread(moves)}\nA hint: {spread(hints)}")


if __name__ == "__main__":
    main()
