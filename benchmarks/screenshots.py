"""Every panel and state in JupyterLab, in both themes at four sizes, to be looked at.

python benchmarks/screenshots.py FOLDER [teaching] [coach] [family] [study] [progress] [play]
[first] [house] [follow] [--theme light]

A phone's two sizes are taken in full screen too, which is how the app looks.
"""

import argparse
import sys
import tempfile
from functools import cache
from itertools import chain
from pathlib import Path

from common import use_scratch_records
from playwright.sync_api import sync_playwright
from progress import play_as_a_learner

import quadrangle_widget as qw

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from browser.board import Board
from browser.looks import LONG_CHOICES, SIZES, misfits, resize, toggle_full_screen
from browser.notebook import Notebook
from browser.servers import launch, new_context, serve_jupyter

PANELS = (
    ("Learn", "Lessons"),
    ("Learn", "Colours and keys"),
    ("Share", "Position as Python"),
    ("Share", "Share a link"),
)
FOLLOW_HINTS = "for _ in range({}): w.game.play([hint.move for hint in qw.hints(w.position)][:1])"
PLAY_HASTILY = """
for _ in range({}):
    banks = [move for move in w.position.legal_moves if move.target == "f"]
    w.game.play([*banks, *qw.hints(w.position)][:1])
"""
LONG = " ".join(rank + suit for suit in "SHC" for rank in "KQJT98765")
REAL_TABLE = """
game: canfield
base: AS
1: 9H 8C
2: 5D
3: KC
4: 8S
reserve: 4H
reserve size: 12
waste: JD
stock size: 25
"""
STUDY = """
w.game.go_to(3); w.game.play("draw draw"); w.game.node.comment = "Too soon to draw?"
w.game.go_to(3); w.game.play(qw.hints(w.position)[0]); w.game.node.comment = "The coach's way."
w.game.play("draw draw"); w.game.go_to(4)
"""


def scenes(lab):
    """Yields each scene's name while the board shows it."""
    board = lab.show("'quadrangle', seed=100015")
    lab.python(FOLLOW_HINTS.format(51))
    board.press("Hint")
    yield "hint"
    for menu, panel in PANELS:
        board.choose(menu, panel)
        yield panel
    board.open_menu("Settings")
    yield "settings"
    board.keys("Shift+W")
    yield "waste"
    for tab in ("Game", "Rules", "Cards", "Progress"):
        board.tab(tab)
        yield tab
    board.choose("New", "Deal by number")
    board.keys("x", "Enter")
    yield "deal"
    board.press("Close")
    board.button("New").click()
    yield "menu"
    lab.python("qw.statistics().reset(confirm=True)")
    board = lab.show("'quadrangle', seed=8")
    board.choose("Study", "Say if it can")
    board.choose("Study", "Show a solution")
    board.press("Forward")
    yield "solution"
    board.choose("Study", "Review")
    board.button("Show a solution").wait_for()
    yield "review"
    board.press("Show a solution")
    board.root.get_by_role("slider").focus()
    board.keys("End")
    yield "solution end"
    lab.python("moves = w.game.history; w.game.restart(); w.game.play(moves)")
    lab.page.wait_for_timeout(1200)
    yield "won"
    lab.show("qw.lessons()[9]").drag(1, 2)
    yield "lesson"
    lab.show("'canfield', seed=5")
    lab.python(FOLLOW_HINTS.format(300))
    yield "stuck"
    board = lab.show("'double-canfield', seed=8")
    lab.python(FOLLOW_HINTS.format(40))
    board.cloth.focus()
    board.keys("2", "Enter", "3")
    yield "keyboard"
    board.keys("Escape", "Escape")
    yield "left"
    board = lab.show("'forty-thieves', seed=8")
    lab.python(FOLLOW_HINTS.format(40))
    board.press("Hint")
    board.press("Watch")
    board.press("Pause")
    yield "watch"
    board = lab.show(f"qw.Position.build('corona', columns=[{LONG!r}, '5D', 'KC 6D'], waste='JD')")
    board.cloth.focus()
    board.keys("1")
    yield "long column"
    board.keys("2", "Enter")
    yield "fill"


def study_scenes(lab):
    lab.python("qw.statistics().reset(confirm=True)")
    lab.python("for n in range(12): qw.SolitaireWidget('corona', seed=n).game.play('draw')")
    board = lab.show("seed=8")
    for move in qw.solve(lab.position(), max_nodes=500_000).moves[:6]:
        board.play(move)
    lab.python(STUDY)
    board.choose("Study", "Show a solution")
    board.press("Forward")
    board.tab("Game")
    yield "branches"
    board.press("Close")
    board.press("Take over")
    yield "shown"
    board.choose("Share", "Game as text")
    yield "game text"
    board = lab.show("seed=8")
    yield "offer"
    board.choose("New", "Another game")
    yield "chooser"
    board.press("Close")
    board.choose("New", "Saved games")
    yield "saved games"
    board.press("Discard Corona 9")
    yield "discard"


@cache
def learners_backup():
    use_scratch_records()
    play_as_a_learner(24)
    qw.backup(file := Path(tempfile.mkdtemp(), "backup.json"))
    return str(file)


def progress_scenes(lab):
    lab.python("qw.statistics().reset(confirm=True); qw.progress().reset(confirm=True)")
    board = lab.show("'corona', seed=21")
    board.tab("Progress")
    yield "no games"
    with lab.page.expect_file_chooser() as chooser:
        board.press("Restore…")
    chooser.value.set_files(learners_backup())
    yield "filling in"
    lab.python("qw.insights('corona', progress=False)")
    board.press("Close")
    lab.python("w.game.play(['draw'] * 68)")
    lab.python(FOLLOW_HINTS.format(300))
    yield "game over"
    board.press("My progress")
    board.panel.get_by_text("to go over").wait_for(state="detached")
    yield "trend"
    for heading in ("Costliest mistakes", "Your records"):
        board.panel.get_by_text(heading).evaluate("heading => heading.scrollIntoView()")
        yield heading
    board.press("Drill my mistakes")
    board.root.get_by_text("Find a better move").first.wait_for()
    yield "drill"
    board.play(qw.hints(lab.position())[0].move)
    yield "drill passed"
    board.choose("New", "A deal that can be won")
    yield "difficulty"
    board.press("Deal of the day")
    yield "deal of the day"


def coach_scenes(lab):
    board = lab.show("seed=283231, record=False")
    board.play(qw.Move("draw"))
    board.play(qw.Move("draw"))
    board.press("Hint")
    yield "plan"
    board.press("Why?")
    board.press("Look deeper")
    board.button("Look deeper still").wait_for()
    yield "why"
    board = lab.show("seed=3, record=False")
    lab.python(PLAY_HASTILY.format(42))
    lab.python("while len(qw.hints(w.position)) < 3: w.game.play(qw.hints(w.position)[0])")
    board.tab("Game")
    board.press("Chances")
    board.root.locator(".qw-graph-mistake").first.wait_for()
    lab.page.wait_for_timeout(1000)
    yield "chances"
    board.press("Chances")
    board.press("Close")
    lab.python(PLAY_HASTILY.format(300))
    yield "lost"
    board.press("Where did it go wrong?")
    board.button("Retry the worst").wait_for()
    yield "mistakes"
    board.press("Retry the worst")
    yield "retry"
    board.play(qw.hints(lab.position())[0].move)
    yield "retried"


def family_scenes(lab):
    board = lab.show("'canfield', seed=8, record=False")
    board.press("Hint")
    yield "first pass"
    lab.python(FOLLOW_HINTS.format(22))
    lab.python("while 'comes up' not in qw.hints(w.position)[0].reason: w.game.play(w.hint())")
    board.tab("Game")
    board.press("Chances")
    board.root.locator(".qw-graph").first.wait_for()
    lab.page.wait_for_timeout(1500)
    yield "drawing for a card"
    board.tab("Cards")
    yield "seen stock"
    board = lab.show("'forty-thieves', seed=8, record=False")
    lab.python(PLAY_HASTILY.format(50))
    board.tab("Game")
    board.press("Chances")
    lab.page.wait_for_timeout(2500)
    yield "open spaces"


def house_scenes(lab):
    board = lab.show("'canfield', seed=8, record=False")
    board.tab("Rules")
    yield "rules tab"
    board.choose("Learn", "Change the rules")
    board.panel.get_by_label("What moves in one piece").select_option("a card, or any run")
    yield "a rule changed"
    reserve = board.panel.get_by_label("Cards in the reserve")
    reserve.select_option("none")
    board.panel.get_by_text("when there is no reserve").wait_for()
    yield "senseless rules"
    reserve.select_option("10")
    board.press("Deal the same number")
    yield "dealt again"
    board.panel.get_by_role("textbox").fill("Canfield with a short reserve, for class")
    board.press("Keep")
    yield "kept"
    board.choose("New", "Another game")
    board.panel.get_by_text("Usual Chameleon").scroll_into_view_if_needed()
    yield "variants"


def teaching_scenes(lab):
    lab.python("qw.statistics().reset(confirm=True); qw.progress().reset(confirm=True)")
    board = lab.show("seed=8")
    lab.python("w.mark(arrows='10-12 6-f draw', highlights='7S 3 s')")
    board.tab("Game")
    yield "marks"
    board.press("Note")
    board.panel.get_by_role("textbox").fill("Bank the 7♠ before you draw.")
    yield "note"
    board.press("Close")
    lab.python("w.edit()")
    yield "editor"
    board.tab("Type")
    board.panel.get_by_role("textbox").fill("base: 10\n1: 5D 5D 5D\n2: KC 6D\nwaste: 10C 9H")
    yield "editor type"
    board.press("Set it up")
    yield "editor faults"
    board.click(1)
    board.keys("Delete")
    board.tab("Copy")
    yield "editor copy"
    board = lab.show("qw.lessons()[4]")
    board.click("w", 0)
    yield "step"
    board.press("Next")
    board.click("s")
    yield "pointing"
    board = lab.show("qw.lessons()[15]")
    yield "real position"
    lab.python("questions = [s for l in qw.lessons() for s in l.steps if getattr(s, 'choices', 0)]")
    board = lab.show(
        "qw.Lesson('Questions', sorted(questions, key=lambda s: -len(str(s.choices))))"
    )
    yield "choices"
    board = lab.show(LONG_CHOICES)
    board.root.locator("[data-looks=choice]").last.click()
    yield "long choices"
    board.choose("Learn", "Lessons")
    yield "course"
    board.choose("Learn", "Puzzles")
    board.press("Hint")
    yield "puzzle"
    board.root.get_by_role("button", name="all the puzzles").click()
    yield "results"


def first_scenes(lab):
    with lab.newcomer():
        yield from tip_scenes(lab)


def tip_scenes(lab):
    board = lab.show("seed=8, record=False")
    yield "aim"
    board.press("Next")
    yield "moving"
    board.press("Got it")
    board.play(qw.Move("draw"))
    yield "one pass"
    board.play(qw.Move("10-12"))
    yield "base"
    board.click(5)
    yield "held"
    board.drag(1, 2)
    yield "refused"
    board.choose_game("Canfield")
    yield "new game"


def following_scenes(lab):
    board = lab.show("'corona', seed=7, record=False")
    board.choose("Learn", "Follow a real game")
    board.sweep(board.middle(board.tray("5D")), board.point(1))
    yield "copy a table"
    lab.python(f"p = qw.Position.parse({REAL_TABLE!r})")
    board = lab.show("p, record=False")
    yield "following"
    board.play(qw.Move("draw"))
    yield "which card"
    board.panel.locator("[value=AS]").click()
    board.settle()
    yield "impossible card"
    for face in ("2C", "QH", "7D"):
        board.tray(face, "unseen").click()
        board.settle()
    board.press("Hint")
    yield "followed hint"
    board.keys("Escape")
    board.press("Correct a card")
    yield "correcting"
    lab.show("qw.lessons()[15], record=False").choose("Share", "Print this lesson")
    yield "print"


GROUPS = {
    "follow": following_scenes,
    "first": first_scenes,
    "teaching": teaching_scenes,
    "coach": coach_scenes,
    "family": family_scenes,
    "house": house_scenes,
    "study": study_scenes,
    "progress": progress_scenes,
    "play": scenes,
}


def take(board, path):
    for fault in misfits(board):
        print(f"{path.stem}: {fault}", flush=True)
    board.page.screenshot(path=path)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("out", type=Path)
    parser.add_argument("groups", nargs="*", default=list(GROUPS))
    parser.add_argument("--theme", choices=("light", "dark"))
    options = parser.parse_args()
    out = options.out
    out.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        serve_jupyter(folder) as address,
        sync_playwright() as playwright,
    ):
        lab = Notebook.create(new_context(launch(playwright)), address, folder)
        for theme in [options.theme] if options.theme else ("light", "dark"):
            lab.theme(theme)
            for scene in chain.from_iterable(GROUPS[name](lab) for name in options.groups):
                board = Board(lab.page)
                name = scene.lower().replace(" ", "-")
                for width, height in reversed(SIZES):
                    resize(board, width, height)
                    take(board, out / f"{theme}-{width}-{name}.png")
                    if width < 1000:
                        toggle_full_screen(board)
                        take(board, out / f"{theme}-full{width}-{name}.png")
                        toggle_full_screen(board)


if __name__ == "__main__":
    main()
