"""The static app in Chromium: its download, the first move cold and warm, hints and a review."""

import gzip
import statistics
import sys
import tempfile
import time
from pathlib import Path

from common import MEASURED_DEALS, machine, spread
from light import lost_games
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.app import SUBPATH, build_app, open_app, serve_app, started, wait_until_kept
from browser.board import ENABLED
from browser.servers import launch, new_context

ROUNDS = 7
GAMES = ("quadrangle", "corona")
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
        const thinking = root.querySelector(".qw-message").textContent.includes("Thinking")
            || root.querySelector(".qw-words:has(+ .qw-plan:not([hidden])) > span:empty");
        if (root.dataset.waiting === "0" && !thinking) done((performance.now() - began) / 1000);
    }).observe(root, {subtree: true, childList: true, attributeFilter: ["data-waiting"]});
    const pressed = {key, code: `Key${key.toUpperCase()}`, bubbles: true};
    root.querySelector(".qw-cloth").dispatchEvent(new KeyboardEvent("keydown", pressed));
})"""
REVIEW = """button => new Promise(done => {
    const began = performance.now(), root = button.closest(".qw-board");
    new MutationObserver(() => {
        if (root.querySelector(".qw-message").textContent.includes("mistake"))
            done((performance.now() - began) / 1000);
    }).observe(root, {subtree: true, childList: true, characterData: true});
    button.click();
})"""


def visit(context, address):
    page = context.new_page()
    page.add_init_script(TIMES)
    page.goto(address)
    return page, page.evaluate("window.times")


def review_time(context, address, game, folder):
    """In a new page, which has judged none of the game's moves."""
    board = open_app(context, address)
    game.save(file := Path(folder, "lost.json"))
    board.root.locator("input[type=file]").set_input_files(file)
    board.expect(game.position)
    (button := board.button("Where did it go wrong?")).evaluate(ENABLED)
    return button.evaluate(REVIEW)


def follow_hints(board, hints, moves):
    """Within a plan a move brings the next hint with it, and the two are timed as a hint."""
    plan, play = board.root.locator(".qw-message .qw-plan"), board.button("Play it")
    while board.root.get_attribute("data-status") == "playing":
        if not plan.is_visible():
            hints.append(board.element.evaluate(ANSWER, "h"))
        if not play.is_visible():
            break
        seconds = board.element.evaluate(ANSWER, "p")
        (hints if plan.is_visible() else moves).append(seconds)


def main():
    print(machine())
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        files = [file.read_bytes() for file in (build_app(Path(folder)) / SUBPATH).iterdir()]
        plain, packed = (sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files)))
        print(f"Download: {packed:.1f} MB from a host that compresses, and otherwise {plain:.1f}")
        cold, warm, moves, hints, reviews = [], [], [], [], []
        stuck = [(g for g in lost_games(name) if g.position.status == "stuck") for name in GAMES]
        with serve_app(Path(folder)) as address:
            for number in range(ROUNDS):
                # A new browser has nothing compiled or cached.
                with launch(playwright) as browser, new_context(browser) as context:
                    link = f"{address}#deal={MEASURED_DEALS + number}&game={GAMES[number % 2]}"
                    page, times = visit(context, link)
                    cold.append(times)
                    wait_until_kept(page)
                    page.close()
                    time.sleep(1)
                    page, times = visit(context, address)
                    warm.append(times)
                    follow_hints(started(page), hints, moves)
                    page.close()
                    reviews.append(review_time(context, address, next(stuck[number % 2]), folder))
    for name, visits in (("Cold", cold), ("Warm", warm)):
        for mark, what in (("position", "the cards"), ("move", "the first move, stored")):
            seconds = sorted(times[mark] / 1000 for times in visits)
            middle = statistics.median(seconds)
            print(f"{name}, to {what}: {middle:.1f} s ({seconds[0]:.1f} to {seconds[-1]:.1f})")
    print(f"A move, stored: {spread(moves)}")
    print(f"{len(hints)} hints: {spread(hints)}, slowest {1000 * max(hints):.0f} ms")
    middle, slowest = statistics.median(reviews), max(reviews)
    print(f"Where did it go wrong? Median {middle:.1f} s, slowest {slowest:.1f} s")


if __name__ == "__main__":
    main()
