from page import Page
from tables import grow, lines

import quadrangle_widget as qw

START = qw.Position.build("corona", columns=["AS 5H", "KC 6H"], stock="9C 10D")


def test_it_shows_branches_comments_shown_lines_and_the_card_of_each_draw():
    page = Page(START)
    page.play("draw", "draw")
    page.w.game.node.comment = "<b>Buried</b> the 9♣."
    page.w.game.go_to(1)
    page.play("1-2")
    page.w.game.root.comment = "Dig for the ace."
    page.w.step_through("1-f draw")
    page.press("Game")
    assert page.rows() == [
        ("Start", ""),
        ("Dig for the ace.", "", "comment"),
        ("1. Draw 9♣", ""),
        ("2. 5♥ onto 6♥", ""),
        ("2. Draw 10♦", "1 move played", "branch"),
        ("<b>Buried</b> the 9♣.", "", "branch", "comment"),
        ("3. Bank A♠", "shown", "shown"),
        ("4. Draw 10♦", "", "shown"),
    ]
    page.press("2. Draw 10♦")
    assert page.w.game.history == ("draw", "draw")
    assert ("2. 5♥ onto 6♥", "3 moves played, then shown", "branch") in page.rows()


def test_clicks_alone_reach_every_node():
    page = Page(grow(qw.Game("corona", seed=7), 30), record=False)
    page.press("Game")
    wanted, reached = set(lines(page.w.game).values()), set()

    def visit_all_below():
        here = page.w.game.node
        reached.add(here)
        for child in here.children:
            page.w.game.go_to(here)
            requests = [c.get("request") for c in page.controls()]
            page.ask(**next(r for r in requests if r and r.get("node") == str(child.key)))
            visit_all_below()

    page.press("Start")
    visit_all_below()
    assert reached == wanted


def test_a_long_game_is_listed_in_pages_that_follow_the_play():
    page = Page("double-canfield", seed=7)
    page.w.game.play(["draw"] * 100)
    for label in ("Game", "Earlier moves", "Earlier moves"):
        page.press(label)
    page.press(page.rows()[3][0])
    assert len(page.w.game.history) == 3
    page.w.game.go_to(100)
    assert page.rows()[-1][0].startswith("100. ")
    rows = page.rows()
    page.press(rows[0][0])
    assert (len(page.w.game.history), page.rows()) == (70, rows)


def test_a_click_on_a_move_that_has_gone_is_refused():
    page = Page(START)
    page.play("draw", "draw")
    page.press("Game")
    stale = next(c["request"] for c in page.controls() if c["label"].startswith("2. Draw"))
    page.w.game.node.remove()
    page.ask(**stale)
    assert ("no longer" in page.said, page.w.game.history) == (True, ("draw",))
