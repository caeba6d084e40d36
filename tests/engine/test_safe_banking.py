"""Cards that are banked for the player."""

import random

import pytest
from hypothesis import given
from tables import GAMES, positions

import quadrangle_widget as qw
from quadrangle_widget.engine.cards import card_of
from quadrangle_widget.engine.lines import table_key
from quadrangle_widget.engine.safe_banking import safe_banks


def banks(position):
    return safe_banks(position.referee, position.piles)


@pytest.mark.parametrize(
    ("game", "cards", "line"),
    [
        ("corona", {"columns": ["9H 2S AS", "9C AS"]}, "1-f 2-f 1-f"),
        # The other 2♠ may need the one place that there is.
        ("corona", {"columns": ["9H 2S"], "foundations": "AS"}, ""),
        # That would force a fill.
        ("corona", {"columns": ["AS"]}, ""),
        ("corona", {"columns": ["9H"], "waste": "AS"}, "w-f"),
        ("forty-thieves", {"columns": ["AS"], "waste": "AH"}, "1-f w-f"),
        # A base card is the host of the last rank.
        ("quadrangle", {"columns": ["9H 7S"], "base": "7"}, ""),
        ("canfield", {"columns": ["9H 3S"], "base": "2", "foundations": "2S 2H"}, ""),
        ("canfield", {"columns": ["9H 3S"], "base": "2", "foundations": "2S 2H 2D"}, "1-f"),
        # One card fewer changes which cards a pass shows.
        ("canfield", {"waste": "9C 3S", "base": "2", "foundations": "2S 2H 2D"}, ""),
        ("deuces", {"columns": ["4S 3S"], "foundations": "2S 2S"}, "1-f"),
    ],
)
def test_only_a_card_that_nothing_needs_is_banked(game, cards, line):
    named = [*cards.get("columns", ()), *["KH", "KD", "KC", "QH", "QD", "QC"] * 2]
    columns = named[: qw.Rules.named(game).columns]
    assert banks(qw.Position.build(game, **cards | {"columns": columns})) == line.split()


def can_be_won(start):
    referee, pending, seen = start.referee, [start.piles], set()
    while pending:
        piles = pending.pop()
        if min(piles.heights) == 13:
            return True
        if (key := table_key(piles)) not in seen:
            seen.add(key)
            # Banking is tried first.
            moves = sorted(referee.legal_moves(piles), key=lambda move: move.target == "f")
            pending += [referee.apply(piles, move) for move in moves]
    return False


def small_endgame(rng):
    rules = qw.Rules.named(rng.choice(GAMES)).replace(columns=rng.randint(1, 3))
    if rng.random() < 0.3:
        rules = rules.replace(build=rng.choice(["suit", "any"]), draw=rng.randint(1, 3))
    if rng.random() < 0.2:
        rules = rules.replace(fill=rng.sample(["waste", "stock"], rng.randint(1, 2)))
    rules = rules.replace(partial_runs=rng.random() < 0.2)
    base = 7 if rules.base == "turned" else rules.base
    left = [
        card_of(base - step, suit)
        for suit in "SHCD"[: 4 // rules.packs]
        for _ in range(rules.packs)
        for step in range(1, rng.randint(2, 5))
    ]
    rng.shuffle(left)
    columns = [[left.pop()] for _ in range(rules.columns)]
    waste, stock, reserve = [], [], []
    for card in left:
        rng.choice([*columns, waste, stock, *[reserve] * bool(rules.reserve)]).append(card)
    piles = {"columns": columns, "waste": waste, "stock": stock, "reserve": reserve or None}
    return qw.Position.build(rules.replace(take_back=False), base=base, rest="banked", **piles)


def test_no_win_is_lost_by_it():
    rng, tried = random.Random(0), 0
    for _ in range(1500):
        if line := banks(position := small_endgame(rng)):
            tried += 1
            assert can_be_won(position.after(line)) == can_be_won(position), position.to_text()
    assert tried > 300


def test_a_card_that_could_hold_a_space_against_the_next_draw_stays():
    rules = qw.Rules.named("corona").replace(packs=1, columns=2, fill=("waste",))
    stock = "KS JH JS KH QH QS TH 9S"
    position = qw.Position.build(rules, columns=["TS KD"], stock=stock, rest="banked")
    assert (can_be_won(position), can_be_won(position.after("1-f"))) == (True, False)
    assert banks(position) == []


def test_guests_in_any_suit_are_followed_down_to_the_base_without_a_long_wait():
    rules = qw.Rules.named("pluto").replace(build="any", onto_base=False, columns=1)
    position = qw.Position.build(rules, columns=["AH AS"], rest="banked")
    assert banks(position) == ["1-f", "1-f"]


@given(positions)
def test_it_forces_no_fill_and_does_not_peek(position):
    for move in banks(position):
        assert "fills it" not in position.explain(move)
        assert banks(position.view().sample(random.Random(1)))[0] == move
        position = position.after(move)
