"""Deals by difficulty. `benchmarks/deals.py` shows that the three differ.

When the lists change, `python tests/teaching/record_rated_wins.py` finds wins for a new sample.
"""

import datetime
import json
import random
from pathlib import Path

import pytest
from page import Page
from tables import GAMES

import quadrangle_widget as qw
from quadrangle_widget.teaching import rated_deals
from training import deals as training

LEVELS = ("easy", "medium", "hard")
WINS = Path(__file__).with_name("rated_wins.json")


def listed(name, level):
    return rated_deals._lists()[name][level]


@pytest.mark.parametrize("name", GAMES)
def test_each_game_has_three_lists_apart_and_a_sample_of_them_is_won(name):
    numbers = [number for level in LEVELS for number in listed(name, level)]
    assert len(set(numbers)) == len(numbers) >= 3 * training.FEWEST
    for level in LEVELS:
        (number,) = qw.deals(name, difficulty=level, seed=0)
        moves = json.loads(WINS.read_text())[f"{name} {number}"]
        assert qw.Game(name, seed=number).position.after(moves.split(", ")).status == "won"


def test_the_player_that_rates_them_cannot_peek():
    start = qw.Game("corona", seed=7).position
    other = qw.Position.build(
        "corona", columns=start.columns, stock=random.Random(0).sample(start.stock, 68)
    )
    turns = [
        training.turn(it.referee, training.masked(it.piles), random.Random(1))
        for it in (start, other)
    ]
    assert (turns[0], start != other) == (turns[1], True)


def test_a_seed_gives_the_same_deals_and_more_go_on_from_them():
    few, more = (qw.deals("Corona", difficulty=" Hard", count=n, seed=3) for n in (2, 9))
    assert (few, len(set(more))) == (more[:2], 9)
    assert set(more) <= set(listed("corona", "hard"))
    assert few != qw.deals("corona", difficulty="hard", count=2, seed=4)
    assert sorted(qw.deals(count=len(every := listed("quadrangle", "medium")))) == every


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"difficulty": "fiendish"}, '"easy", "medium" or "hard"'),
        ({"count": 1000}, r"has \d+ medium deals"),
        ({"count": True}, "count is a number"),
        ({"game": qw.Rules(columns=5)}, "only the named games"),
    ],
)
def test_wrong_arguments_are_refused_with_the_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        qw.deals(**options)


def test_the_deal_of_the_day_rests_on_the_date_alone_and_a_year_repeats_none():
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(365)]
    numbers = [qw.deal_of_the_day("corona", day=day) for day in days]
    assert (len(set(numbers)), numbers[0]) == (365, 501999)
    assert qw.deal_of_the_day("corona", day=datetime.datetime(2027, 1, 1, 23)) == numbers[0]
    with pytest.raises(TypeError, match=r"datetime\.date"):
        qw.deal_of_the_day(day="2027-01-01")


def test_the_board_deals_one_that_has_not_been_played_and_it_is_no_help(monkeypatch):
    lists = {"corona": {"easy": [1, 2, 3], "medium": [4], "hard": [5]}}
    monkeypatch.setattr(rated_deals, "_lists", lambda: lists)
    page, dealt = Page("corona", seed=7), []
    for _ in range(3):
        page.press("A deal that can be won…")
        page.press("Easy")
        assert page.said.startswith(f"Deal {page.w.game.seed}, easy.")
        dealt.append(page.w.game.seed)
        page.play("draw")
    assert (sorted(dealt), page.frame["panel"]) == ([1, 2, 3], None)
    assert "True" not in qw.statistics().to_csv()


def test_the_deal_of_the_day_is_not_dealt_over_itself_and_is_resumed():
    page = Page("corona", seed=7)
    page.press("Deal of the day")
    page.play("draw")
    page.press("Deal of the day")
    assert (page.w.game.seed, page.w.game.history) == (qw.deal_of_the_day("corona"), ("draw",))
    page.press("New deal")
    page.press("Deal of the day")
    page.press("Resume")
    assert page.w.game.history == ("draw",)


def test_house_rules_are_not_offered_them():
    assert "Deal of the day" not in json.dumps(Page(qw.Rules(columns=5)).frame["menus"])
