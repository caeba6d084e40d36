"""Changing the rules on the board, and keeping them in the game menu."""

import pytest
from hypothesis import given
from page import Page
from tables import house_rules

import quadrangle_widget as qw
from quadrangle_widget.engine.rules import RULE_NAMES
from quadrangle_widget.formats.links import deal_fragment
from quadrangle_widget.widget.view.rule_choices import ALL_CHOICES

CANFIELD = qw.Rules.named("canfield")
DRAW_ONE = CANFIELD.replace(draw=1)
LESSON = qw.Lesson("One", [qw.Slide("Look.", qw.Game(DRAW_ONE.replace(title="Mine")).position)])


def change(page, **options):
    page.press("Change the rules…")
    page.set_rules(**options)
    page.ask("deal-with-rules")


def keep(page, title):
    page.press("How to play")
    page.ask("keep-variant", value=title)
    return next(it["error"] for it in page.frame["panel"]["blocks"] if it["kind"] == "form")


def menu(page):
    page.press("Another game…")
    return {it["control"]["label"]: it for it in page.frame["panel"]["blocks"][-1]["games"]}


def test_every_rule_has_a_choice():
    assert sorted(rule for choice in ALL_CHOICES for rule in choice.rules) == sorted(RULE_NAMES)


@given(house_rules())
def test_the_choices_show_any_rules_as_they_are(rules):
    page = Page(rules, seed=7, record=False)
    page.press("Change the rules…")
    for block in page.frame["panel"]["blocks"]:
        for choice in block.get("choices", ()):
            assert choice["value"] in dict(choice["options"])
            assert len({words for _, words in choice["options"]}) == len(choice["options"])
    assert page.frame["panel"]["footer"][-1]["disabled"]


def test_the_same_number_is_dealt_again_and_the_way_back_is_offered():
    page = Page("corona", seed=7)
    page.play("draw")
    before = page.w.game
    change(page, wrap="yes", redeals="2", fill="fills from the waste")
    rules = qw.Rules.named("corona").replace(wrap=True, redeals=1, fill="waste")
    assert (page.w.position, page.frame["title"]) == (qw.Game(rules, seed=7).position, rules.title)
    assert page.said == (
        "Corona (house rules), deal 7 again. An empty column: fills from the waste. "
        "A king may go on an ace: yes. Passes through the stock: 2."
    )
    page.press("Back to the previous game")
    assert page.w.game is before
    change(page, columns="10")
    assert page.said.endswith("Columns: 10. So the cards lie differently.")
    page.press("Back to Corona")
    assert (page.frame["title"], "left this deal after 1 move" in page.said) == ("Corona", True)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"reserve": "none"}, "when there is no reserve"),
        ({"depth": "13"}, "needs 66 cards and there are only 52"),
        ({"bases_placed": "yes"}, "yet to pick their rank"),
    ],
)
def test_a_senseless_mix_is_refused_with_the_reason(options, reason):
    page = Page("canfield", seed=7)
    game = page.w.game
    change(page, **options)
    shown = page.frame["panel"]
    assert (reason in shown["fault"], shown["footer"][-1]["disabled"]) == (True, True)
    assert page.w.game is game and "_" not in shown["fault"]
    page.set_rules(packs="2", base="the ace", fill="stays open")
    page.press("Deal the same number")
    assert page.w.game.rules.packs == 2


def test_a_title_keeps_the_game_and_its_record_and_reaches_the_menu_of_another_board():
    page = Page("canfield", seed=7)
    change(page, draw="1")
    page.play("draw")
    game = page.w.game
    assert [keep(page, title) for title in (" ", "corona", "usual canfield", "Mine")] == [
        "Type a title first.",
        *["Another game has that title."] * 2,
        "",
    ]
    page.play("draw")
    assert (page.w.game, page.frame["title"], game.start.rules.title) == (game, "Mine", "Mine")
    assert keep(page, "Easy one") == ""
    ((rules, tally),) = qw.statistics().variants.items()
    assert (rules.title, tally.played, "True" in qw.statistics().to_csv()) == ("Easy one", 1, False)
    other = Page()
    assert menu(other)["Easy one"]["control"]["note"] == "In play: 2 moves, 1 banked"
    other.press("Easy one")
    assert (other.frame["title"], other.w.game.history) == ("Easy one", ("draw", "draw"))
    other.choose_game("Canfield")
    change(other, draw="1")
    assert other.frame["title"] == "Easy one"


def test_a_variant_that_is_removed_stays_out_of_the_menu_and_keeps_its_games():
    page = Page(DRAW_ONE.replace(title="Mine"), seed=7)
    page.play("draw")
    assert "Mine" in menu(Page())
    page.press("How to play")
    page.press("Remove from the menu")
    page.press("New deal")
    page.play("draw")
    assert "Mine" not in menu(Page())
    assert [game.rules.title for game in qw.games(DRAW_ONE)] == ["Mine", "Mine"]


def test_a_board_that_records_nothing_keeps_a_title_for_itself():
    page = Page(DRAW_ONE, record=False)
    keep(page, "Mine")
    page.choose_game("Corona")
    assert ("Mine" in menu(page), "Mine" in menu(Page())) == (True, False)


@pytest.mark.parametrize("game", ["Canfield", "Chameleon"])
def test_the_usual_forms_are_ready_made(game):
    rules = qw.Rules.named(game).replace(partial_runs=True)
    Page(rules, seed=7).play("draw")
    page = Page()
    page.choose_game(f"Usual {game}")
    assert (page.w.game.rules, page.w.game.seed, page.frame["title"]) == (rules, 7, f"Usual {game}")
    page.choose_game(game)
    change(page, whole_columns="a card, or any run")
    assert page.frame["title"] == f"Usual {game}"
    change(page, whole_columns="a card, or a column that is one run")
    assert page.frame["title"] == game


def test_a_link_says_what_is_changed_and_its_title_joins_the_menu_once_played():
    page = Page()
    page.ask("open-link", value=deal_fragment(DRAW_ONE.replace(title="Ours"), 7))
    assert page.said == "Ours, deal 7. Canfield with 1 change. Cards in a draw: 1."
    assert "Ours" not in menu(Page())
    page.play("draw")
    assert "Ours" in menu(Page())


def test_changes_that_are_not_dealt_go_with_the_game_that_they_were_for():
    page = Page("canfield", seed=7)
    page.press("Change the rules…")
    page.set_rules(draw="1")
    page.w.position = qw.Game("pluto", seed=1).position
    page.ask("deal-with-rules")
    assert (page.frame["panel"], page.frame["title"]) == (None, "Pluto")
    change(page, draw="2")
    assert page.w.game.seed is not None and "again" not in page.said
    page.press("Change the rules…")
    page.ask("set-rule", rule="draw", value="99")
    assert "has no option '99'" in page.said


def test_a_lesson_keeps_its_rules_and_their_title():
    page = Page(LESSON)
    page.press("How to play")
    assert page.frame["panel"]["title"] == "Mine"
    for kind in ("keep-variant", "drop-house-rules", "panel"):
        page.ask(kind, value="Other", name="change-rules")
    assert (page.w.game.rules.title, "leave it" in page.said) == ("Mine", True)


def test_a_position_can_be_set_up_under_a_variant():
    page = Page("canfield", seed=7)
    page.w.edit()
    page.choose_game("Usual Canfield")
    page.press("Play")
    assert (page.w.game.rules.title, page.w.position.columns) == (
        "Usual Canfield",
        qw.Game("canfield", seed=7).position.columns,
    )
