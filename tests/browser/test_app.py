"""The static app, on a plain file server under a subpath."""

import os
import re
import shutil
from pathlib import Path

from playwright.sync_api import expect

import quadrangle_widget as qw
from browser.app import SUBPATH, open_app, serve_app, started, wait_until_kept
from browser.board import SHOWN, as_shown
from browser.looks import SIZES, misfits, resize
from quadrangle_widget.formats.links import lesson_fragment, position_fragment, read_link

START = qw.Game("corona", seed=7).position
DEAL = "#deal=7&game=corona"
# Few cards, since a hint takes seconds here.
ENDING = qw.Position.build("quadrangle", base="A", columns=["QS KS", "KH"], rest="banked")
LESSON = Path(__file__).parents[1] / "samples/lesson-v2.toml"
NOTE_PREVIEW = f"""new MutationObserver(() => {{
    const early = document.querySelector("#table[inert] .qw-board");
    if (early?.querySelector("[data-card]")) window.previewed = ({SHOWN})(early);
}}).observe(document, {{subtree: true, childList: true}})"""
MARKUP = "<img src=x onerror='window.ran=1'><b>Bold</b>"
# An iPad calls itself a Mac. Pyodide's loader compiles only the module that would crash it.
AS_AN_IPAD = """Object.defineProperty(navigator, "platform", {value: "MacIntel"});
WebAssembly.compile = () => { throw new Error("The fault of iOS 18.3") };"""


def after(draws):
    return START.after(" ".join(["draw"] * draws))


def follow(board, fragment):
    board.page.evaluate("fragment => location.hash = fragment", fragment)
    board.page.wait_for_function("() => !location.hash")


def expect_in_the_header(page, selector):
    box, width = page.locator(selector).bounding_box(), page.viewport_size["width"]
    assert 0 <= box["y"] < box["y"] + box["height"] <= 44
    assert abs(box["x"] + box["width"] / 2 - width / 2) < 1


def test_it_installs_and_then_does_everything_with_no_network(context, built_app):
    assert sum(file.stat().st_size for file in (built_app / SUBPATH).iterdir()) < 11_000_000
    licences = (built_app / SUBPATH / "licences.txt").read_text("utf-8")
    assert all(name in licences for name in ("quadrangle-widget", "platformdirs", "Zstandard"))
    asked, errors = [], []
    context.on("request", lambda request: asked.append(request.url))
    context.on("weberror", lambda error: errors.append(error.error))
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    with serve_app(built_app) as address:
        board = open_app(context, f"{address}index.html{DEAL}")
        board.play("draw")
        expect(board.page.get_by_text("Ready to play offline.")).to_be_visible()
        expect_in_the_header(board.page, "#toast")
        manifest = context.new_cdp_session(board.page).send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == (
            [],
            f"{address}index.html",
        )
        assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["manifest"]["icons"]}
        board.page.close()

    # The server is gone, and so is whatever the browser kept of its own accord.
    page = context.new_page()
    context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.add_init_script(NOTE_PREVIEW)
    page.goto(address)
    (board := started(page)).expect(after(1))
    assert page.evaluate("window.previewed") == as_shown(after(1))
    assert board.copy("Share a link", "Deal") == f"{address}#v=1&{DEAL[1:]}"
    page.evaluate("void (navigator.share = async ({url}) => (window.shared = url))")
    board.press("Game")
    board.press("Share…")
    shared = page.evaluate("window.shared")
    assert (shared.startswith(address), qw.Game.parse(read_link(shared).text).history) == (
        True,
        ("draw",),
    )
    # Back closes a menu and then a panel, and one that is closed by hand leaves nothing behind.
    board.open_menu("Learn")
    for closed in (board.root.get_by_role("menu"), board.panel):
        expect(closed).to_be_visible()
        page.go_back()
        expect(closed).to_be_hidden()
    board.tab("Rules")
    board.press("Close")
    page.wait_for_function("() => history.state === null")
    board.tab("Rules")
    page.reload()
    board = started(page)
    page.wait_for_function("() => history.state === null")
    board.tab("Progress")
    expect(board.panel.locator("dl")).to_contain_text("Played1")
    board.press("Close")
    for name in qw.Rules.names():
        follow(board, f"#deal=3&game={name}")
        board.play("draw")
        board.expect(qw.Game(name, seed=3).position.after("draw"))
    board.press("Hint")
    expect(board.button("Play it")).to_be_visible()

    follow(board, position_fragment(ENDING.rules, ENDING.piles))
    board.press("Hint")
    expect(board.message).to_contain_text(qw.hints(ENDING)[0].reason)
    board.tab("Game")
    board.press("Chances")
    expect(board.panel).to_contain_text("%")
    board.choose("Study", "Show a solution")
    expect(board.message).to_contain_text("Solution")
    follow(board, "#deal=8&game=quadrangle")
    board.choose("Study", "Show a solution")
    expect(board.message).to_contain_text("Solution")
    # It would tell if the kernel had fallen back to plain Python.
    expect(board.root.locator(".qw-notice")).to_be_hidden()
    board.choose("Study", "Edit the position")
    board.press("Clear the table")
    board.press("Play")
    board.choose("Learn", "Puzzles")
    expect(board.root.locator(".qw-brief")).to_contain_text("1/100")
    board.choose("Learn", "Lessons")
    board.press("Begin lesson 1")
    expect(board.root.locator(".qw-brief")).to_contain_text(qw.lessons()[0].title)
    board.root.locator("input[type=file]").set_input_files(LESSON)
    expect(board.root.locator(".qw-brief")).to_contain_text(qw.Lesson.load(LESSON).title)
    for width, height in SIZES:
        resize(board, width, height)
        assert (misfits(board), board.box()["height"]) == ([], height)
    page.emulate_media(color_scheme="dark")
    expect(board.root).to_have_attribute("data-theme", "dark")
    assert ([url for url in asked if not url.startswith((address, "data:"))], errors) == ([], [])


def test_records_outlast_two_tabs_a_sudden_close_and_an_update(context, built_app, tmp_path):
    site = shutil.copytree(built_app, tmp_path / "host") / SUBPATH
    # This host has had its files from a checkout on Windows, and serves nothing for a folder.
    for file in site.iterdir():
        if b"\0" not in (content := file.read_bytes()):
            file.write_bytes(content.replace(b"\n", b"\r\n"))
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    with serve_app(tmp_path / "host", folders=False) as folder:
        address = f"{folder}index.html"
        first = open_app(context, address + DEAL)
        wait_until_kept(first.page)
        expect(first.message).to_contain_text("Move all 104 cards")
        assert first.copy("Share a link") == f"{address}#v=1&{DEAL[1:]}"
        first.press("Close")
        second = open_app(context, address + "#deal=8&game=pluto")
        for _ in range(6):
            second.click("s")
            first.click("s")
        second.settle()
        first.play("draw")
        first.click("s")
        first.page.close()
        second.page.close()

        # Another build: one file has a new name, which the page and the service worker have too.
        (old,) = site.glob("shell-*.css")
        new = old.rename(site / f"shell-{'0' * 12}.css")
        for file in (site / "index.html", site / "service-worker.js"):
            file.write_text(file.read_text("utf-8").replace(old.name, new.name), "utf-8")
        page = context.new_page()
        page.goto(address)
        assert started(page).shown() in (as_shown(after(7)), as_shown(after(8)))
        page.evaluate(
            """async () => {
                await (await navigator.serviceWorker.ready).update();
                while (!(await (await fetch(".")).text()).includes("shell-000"))
                    await new Promise((done) => setTimeout(done, 100));
            }"""
        )
    page.reload()
    board = started(page)
    assert new.name in page.content()
    assert not page.evaluate("name => caches.match(name).then(Boolean)", old.name)
    assert board.shown() in (as_shown(after(7)), as_shown(after(8)))
    board.choose_game("Pluto")
    board.expect(qw.Game("pluto", seed=8).position.after(" ".join(["draw"] * 6)))
    expect(board.root.locator(".qw-notice")).to_be_hidden()


def test_an_ipad_with_bad_links_bad_files_and_refused_storage(context, built_app, tmp_path):
    site = shutil.copytree(built_app, tmp_path / "host") / SUBPATH
    (worker,), (game,) = site.glob("worker-*.js"), site.glob("game-*.bin")
    # As a browser does whose user has blocked this site's data.
    refuse = "IDBFactory.prototype.open = () => { throw new DOMException('', 'SecurityError') };"
    worker.write_text(refuse + AS_AN_IPAD + worker.read_text("utf-8"), "utf-8")
    context.add_init_script(refuse)
    context.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', {value: 5})")
    whole = game.read_bytes()
    game.write_bytes(whole[:-99])
    # The host dates files to the second, and would call one mended within it unchanged.
    os.utime(game, (earlier := game.stat().st_mtime - 2, earlier))
    with serve_app(tmp_path / "host") as address:
        page = context.new_page()
        as_text = {"content-type": "text/plain", "cache-control": "no-store"}
        page.route("**/*.js", lambda route: route.fulfill(response=route.fetch(), headers=as_text))
        page.goto(address + DEAL)
        expect(page.locator("#status")).to_contain_text("does not serve .js files as JavaScript")
        page.unroute_all(behavior="wait")
        page.get_by_role("button", name="Try again").click()
        expect(page.locator("#status")).to_contain_text("A part of it did not arrive whole.")
        game.write_bytes(whole)
        page.get_by_role("button", name="Try again").click()
        board = started(page)
        expect(board.root.locator(".qw-notice")).to_contain_text("is not storing the game")
        board.play("draw")
        lesson = lesson_fragment(qw.Lesson(MARKUP, [qw.Slide(MARKUP, START)]).to_toml())
        for fragment, cause in [
            (lesson[:-9], "damaged or cut short"),
            ("#lesson=" + "A" * 200_000, "too long"),
            ("#v=999&deal=7", "to update the app, close it"),
            (f"#deal=7&game={MARKUP}", "<img src=x"),
        ]:
            follow(board, fragment)
            expect(board.message).to_contain_text(cause)
            board.expect(after(1))
        board.choose("Share", "Open a link")
        page.keyboard.insert_text(address + lesson)
        board.keys("Enter")
        expect(board.root.locator(".qw-brief")).to_contain_text(MARKUP)
        assert (board.root.locator("img").count(), page.evaluate("window.ran")) == (0, None)
        board.choose("New", "Back to the previous game")
        board.expect(after(1))


def test_a_notebooks_backup_fills_in_the_apps_progress_and_comes_back(context, built_app, tmp_path):
    qw.SolitaireWidget("corona", seed=21).game.play(["draw"] * 68)
    qw.backup(file := tmp_path / "backup.json")
    # As on an iPhone's home screen, where the app says once how to bring games over.
    context.add_init_script("navigator.standalone = true")
    with serve_app(built_app) as address:
        board = open_app(context, address + DEAL)
        told = board.page.get_by_role("dialog", name="Played in the browser before?")
        expect(told).to_contain_text(re.compile("Progress.*Download a backup.*Restore…", re.S))
        told.get_by_role("button", name="OK").click()
        board.play("draw")
        board.settle()
        board.page.reload()
        board = started(board.page)
        expect(told).to_be_hidden()
        board.tab("Progress")
        with board.page.expect_file_chooser() as chooser:
            board.press("Restore…")
        chooser.value.set_files(file)
        expect(board.panel).to_contain_text("In 1 game with help", timeout=60_000)
        with board.page.expect_download() as download:
            board.press("Download a backup")
        qw.statistics().reset(confirm=True)
        qw.restore(download.value.path())
    assert {game.seed: len(game.history) for game in qw.games()} == {21: 68, 7: 1}
