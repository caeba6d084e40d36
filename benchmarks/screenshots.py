"""Every panel and state in JupyterLab, in both themes at three widths, to be looked at."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.notebook import Notebook
from browser.servers import launch, new_context, serve_jupyter

WIDTHS = (420, 800, 1080)
PANELS = ("Move list", "Cards not", "Statistics", "Lessons", "Keyboard help", "Copy as Python")
FOLLOW_HINTS = "for _ in range({}): w.game.play([hint.move for hint in qw.hints(w.position)][:1])"


def scenes(lab):
    """Yields each scene's name while the board shows it."""
    board = lab.show("'quadrangle', seed=100015")
    lab.python(FOLLOW_HINTS.format(51))
    board.press("Hint")
    yield "hint"
    for panel in PANELS:
        board.choose("More", panel)
        yield panel
    board.keys("Escape", "w")
    yield "waste"
    board.press("Rules")
    yield "rules"
    board.choose("New", "Deal by number")
    yield "deal"
    board.keys("Escape")
    board.button("New").click()
    yield "menu"
    board = lab.show("'quadrangle', seed=8")
    board.choose("More", "Winnable light")
    board.choose("More", "Show a solution")
    board.press("Forward")
    yield "solution"
    board.choose("More", "Review")
    board.button("Show a solution").wait_for()
    yield "review"
    board.press("Show a solution")
    board.root.get_by_role("slider").focus()
    board.keys("End")
    board.press("Done")
    lab.page.wait_for_timeout(1200)
    yield "won"
    lab.show("qw.lessons()[9]").drag(1, 2)
    yield "lesson"
    lab.show("'canfield', seed=5")
    lab.python(FOLLOW_HINTS.format(30))
    yield "stuck"
    board = lab.show("'double-canfield', seed=8")
    lab.python(FOLLOW_HINTS.format(40))
    board.cloth.focus()
    board.keys("2", "Enter", "3")
    yield "keyboard"


def main():
    out = Path(sys.argv[1])
    with (
        tempfile.TemporaryDirectory() as folder,
        serve_jupyter(folder) as address,
        sync_playwright() as playwright,
    ):
        lab = Notebook.create(new_context(launch(playwright)), address, folder)
        for theme in ("light", "dark"):
            lab.theme(theme)
            for scene in scenes(lab):
                for width in WIDTHS:
                    lab.page.set_viewport_size({"width": width, "height": 1300})
                    lab.page.wait_for_timeout(350)
                    path = out / f"{theme}-{width}-{scene.lower().replace(' ', '-')}.png"
                    lab.page.locator(".qw-board").screenshot(path=path)


if __name__ == "__main__":
    main()
