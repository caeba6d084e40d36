"""Tips: each is true of its table, comes once, and is in nobody's way."""

import re

import pytest
from page import Page
from tables import GAMES, wander

import quadrangle_widget as qw
from quadrangle_widget.formats.links import game_fragment
from quadrangle_widget.records import tips
from quadrangle_widget.widget.view.tips import next_tip

pytestmark = pytest.mark.usefixtures("newcomer")
CARD = r"((?:10|[2-9AJQK])[♠♥♣♦])"


def tip_on(page):
    return page.frame["bar"].get("dismiss", {}).get("name")


def play_by_hints(page, moves):
    """The tips that came, in order."""
    shown = [tip_on(page)]
    while page.w.status == "playing" and len(shown) < moves and (best := qw.hints(page.w.position)):
        page.play(best[0].move)
        shown.append(tip_on(page))
    return list(filter(None, shown))


def restart_python():
    tips._in_this_process.clear()


def test_a_first_game_says_the_aim_and_the_building_and_then_each_rule_once():
    page = Page(seed=8)
    assert page.said == (
        "Move all 104 cards to the ringed piles, the foundations. Each takes one suit, from the 7 "
        "upwards. In the columns, a card goes on the next higher card of its own suit. "
        "Here the 8♦ can go on the 9♦."
    )
    assert page.frame["marks"]["arrows"] == [["4", "7"]]
    assert [pile for pile, _ in page.frame["marks"]["ringed"]] == [f"f{n}" for n in range(1, 9)]
    shown = play_by_hints(page, 100)
    assert shown[:2] == ["aim", "moving"]
    assert sorted(shown[2:]) == ["base", "fill", "one pass", "wrap"]
    restart_python()
    assert play_by_hints(Page(seed=8), 100) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_tip_is_true_of_its_table(game):
    played, met = wander(qw.Game(game, seed=3), 150), set()
    for position in played.positions:
        seen = frozenset({f"game {game}"})
        while tip := next_tip(position, seen):
            seen |= {tip.name}
            said, legal = f"{tip.headline} {tip.text}", position.legal_moves
            for card, host in re.findall(f"{CARD} can go on the {CARD}", said):
                assert any(
                    isinstance(move.target, int)
                    and position.column(move.target)[-1:] == (qw.Card(host),)
                    and card in position.explain(move)
                    for move in legal
                )
            for card in re.findall(f"{CARD} can (?:start a foundation|be banked)", said):
                assert any(move.target == "f" and card in position.explain(move) for move in legal)
            for card, comes in re.findall(f"Move the {CARD}, and the {CARD}", said):
                columns = [n for n, it in enumerate(position.columns, 1) if it == (qw.Card(card),)]
                moves = [move for move in legal if move.source in columns]
                assert moves and all(
                    position.after(move).column(move.source) == (qw.Card(comes),) for move in moves
                )
        met |= seen
    rules = played.rules
    assert {"aim", "moving"} < met
    assert ("one pass" in met) == (not rules.redeals)
    assert "fill" not in met or rules.fill
    assert "wrap" not in met or rules.wrap
    assert "reserve" not in met or rules.reserve


def test_a_tip_tells_nothing_of_a_hidden_card():
    position = qw.Position.build("corona", columns=["5D", "KC 6D"])
    others = [position.view().sample(seed) for seed in range(5)]
    seen = frozenset({"aim", "moving", "base", "game corona"})
    assert {next_tip(it, seen).text for it in others} == {
        "Move the 5♦, and the next card of the stock takes its place."
    }


def test_putting_a_tip_away_brings_no_other_before_the_next_move():
    page = Page(seed=8)
    page.press("Next")
    assert ("click" in page.said, "tap" in page.frame["bar"]["touchText"]) == (True, True)
    page.press("Got it")
    assert (tip_on(page), page.frame["marks"].get("ringed")) == (None, None)
    page.play("draw")
    assert (tip_on(page), page.frame["aloud"][:25]) == ("one pass", "Drew the ace of spades. Y")


def test_a_tip_outlasts_a_refusal_a_hint_a_panel_and_a_cell():
    page = Page(seed=8)
    page.play("1-2")
    assert (page.frame["bar"]["tone"], page.buttons()) == ("bad", ["Rules"])
    page.ask("hint")
    assert tip_on(page) is None
    page.ask("dismiss", advice=True)
    page.press("How to play")
    page.w.game.play("draw")
    page.catch_up()
    assert tip_on(page) == "aim"


def test_a_tip_that_is_played_past_unread_stays(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("time.monotonic", lambda: now[0])
    monkeypatch.setattr("quadrangle_widget.widget.features.tips.SECONDS_TO_READ", 2.5)
    page, shown = Page(seed=8), []
    for now[0] in (1, 2, 3, 4, 6):
        page.play("draw")
        shown.append(tip_on(page))
    assert shown == ["aim", "aim", "moving", "moving", "one pass"]


def test_no_tips_means_none_in_any_game():
    page = Page(seed=8)
    page.press("No tips")
    restart_python()
    assert play_by_hints(page, 30) + play_by_hints(Page("canfield", seed=8), 30) == []


def test_a_new_game_says_how_it_differs_once():
    page = Page(seed=8)
    page.press("Next")
    page.choose_game("Corona")
    assert page.said.startswith("Corona is new to you. Foundations start from aces")
    page.press("Got it")
    page.choose_game("Quadrangle")
    assert tip_on(page) == "moving"
    restart_python()
    assert tip_on(Page("corona", seed=8)) == "moving"
    said = Page(qw.Rules.named("pluto").replace(draw=3, redeals=1)).said
    assert "is new to you. Pluto with 2 changes. Cards in a draw: 3." in said


def test_a_board_that_may_not_record_writes_nothing_and_still_does_not_repeat(records_home):
    Page(seed=8, record=False).press("Next")
    assert (tip_on(Page(seed=9, record=False)), list(records_home.glob("*"))) == ("moving", [])


def test_someone_who_played_before_there_were_tips_is_told_only_of_new_games():
    qw.SolitaireWidget(seed=8).game.play(["draw"] * 20)
    assert play_by_hints(Page(seed=9), 30) == []
    assert play_by_hints(Page("canfield", seed=9), 30) == ["game canfield"]
    restart_python()
    assert play_by_hints(Page("canfield", seed=8), 30) == []


def test_a_link_greets_a_newcomer_with_the_aim_and_a_lesson_has_no_tips():
    sender = Page("corona", seed=7, record=False)
    sender.press("Share a link…")
    sender.press("Position")
    page = Page(seed=1)
    page.ask("open-link", value=sender.frame["panel"]["blocks"][1]["text"])
    assert (page.w.position, tip_on(page)) == (sender.w.position, "aim")
    assert tip_on(Page(qw.lessons()[0])) is None
    page.ask("open-link", value=game_fragment("game: corona\ndeal: 7\ndraw {What now?}"))
    assert page.said == "A game after 1 move. “What now?”"
