import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from tables import (
    GAMES,
    MAIN_GAMES,
    follow_hints,
    forget_advice,
    house_rules,
    one_way_to_win,
    positions,
    seeds,
    trained_positions,
    wander,
)

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import hidden_count
from quadrangle_widget.search.advice import best_tables, endgame
from quadrangle_widget.search.advice.hints import best_move
from quadrangle_widget.search.advice.wording import percent


def follow(game):
    return follow_hints(game, 5000).position.status


def has_ended(position):
    return position.status != "playing" or not qw.hints(position)


@pytest.fixture(scope="module")
def hinted():
    """Every position of two games that follow the hints, with its hints."""
    games = [follow_hints(qw.Game(name, seed=2)) for name in MAIN_GAMES]
    return [(position, qw.hints(position)) for game in games for position in game.positions[:-1]]


@given(positions | trained_positions, seeds)
def test_shuffling_the_hidden_cards_changes_no_advice(position, seed):
    advice = qw.hints(position)
    forget_advice()
    assert qw.hints(position.view().sample(random.Random(seed))) == advice
    assert len({hint.move for hint in advice}) == len(advice)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_following_the_first_hint_never_loops(name):
    deals, least = {"forty-thieves": (4, 1), "chameleon": (12, 0), "canfield": (6, 2)}.get(
        name, (2, 1)
    )
    ends = [follow(qw.Game(name, seed=seed)) for seed in range(deals)]
    assert ends.count("won") >= least


@pytest.mark.slow
@settings(max_examples=12)
@given(house_rules(), seeds)
def test_following_the_first_hint_never_loops_under_house_rules(rules, seed):
    assert has_ended(follow_hints(qw.Game(rules, seed=seed), 5000).position)


@pytest.mark.slow
def test_hints_do_not_loop_when_the_search_sees_only_a_part_of_the_graph(monkeypatch):
    monkeypatch.setattr(best_tables, "MOVES_FROM_HERE", 12)
    monkeypatch.setattr(endgame, "MOVES_FROM_HERE", 150)
    forget_advice()
    games = [follow_hints(qw.Game(name, seed=seed), 5000) for name in GAMES for seed in range(2)]
    ended = [has_ended(game.position) for game in games]
    forget_advice()
    assert all(ended)


def test_hints_do_not_go_to_and_fro_between_two_tables_that_look_ahead_alike():
    start = qw.Position.build(
        "forty-thieves",
        foundations="KS AS KH AH 4C KD",
        columns=[
            *("", "", "3H", "6S", "7D QC 3S QC JC TC 9C 8C 7C 6C"),
            *("", "6H 5H", "4S 4D", "9H 8H", "TD KD 2C"),
        ],
        waste="KS QH 5C 2H QD 2S 4C TS 9S 8D 7C 5D 6C KC KH QS 6D TC JD JC",
        stock="5C 3D 9C TH KC 2D 8C 7H 7S 5S AD AC 9D JH 4H JS 3C 8S",
    )
    passed = follow_hints(qw.Game(start), 8).positions
    assert len(set(passed)) == len(passed) == 9


def test_with_no_card_hidden_the_move_that_wins_comes_first_and_the_one_that_loses_says_so():
    first, *others = qw.hints(one_way_to_win())
    assert (first.move, first.chance) == ("3-12", 1)
    assert one_way_to_win().after(first.plan).status == "won"
    bank = next(hint for hint in others if hint.move == "12-f")
    assert (bank.chance, bank.reason.startswith("This loses")) == (0, True)
    assert follow(qw.Game(one_way_to_win())) == "won"


@pytest.mark.slow
@pytest.mark.parametrize("budget", [300, endgame.MOVES_FROM_HERE])
def test_a_win_that_the_search_finds_is_kept_to_the_end(budget, monkeypatch):
    monkeypatch.setattr(endgame, "MOVES_FROM_HERE", budget)
    forget_advice()
    wins = 0
    deals = {"quadrangle": (2, 3, 53, 4, 5), "deuces": (1, 2), "canfield": range(1, 7)}
    for game in (qw.Game(name, seed=seed) for name in deals for seed in deals[name]):
        ends = [p for p in follow_hints(game).positions if hidden_count(p.piles) <= 1]
        known = [qw.chances(position).win == 1 for position in ends]
        assert known == sorted(known)
        assert any(known) == (game.position.status == "won")
        wins += any(known)
    forget_advice()
    assert wins >= 3


@pytest.mark.slow
def test_the_first_hint_is_the_head_of_the_one_ranking(hinted):
    for position, hints in hinted:
        ranked = [*qw.chances(position).moves.items()]
        listed = [(hint.move, hint.chance) for hint in hints]
        assert listed == [entry for entry in ranked if entry in listed]
        assert listed[0] == ranked[0]
        assert best_move(position) == hints[0].move


@pytest.mark.slow
def test_a_draw_over_a_card_that_could_be_banked_says_why_not(hinted):
    passed_over = 0
    for position, (first, *_) in hinted:
        if first.move == "draw" and any(move.target == "f" for move in position.legal_moves):
            passed_over += 1
            assert re.search(r"[Bb]anking the \w+|any other move can wait", first.reason)
    assert passed_over


@pytest.mark.slow
def test_each_hint_says_how_it_compares_and_cites_nothing_unseen(hinted):
    kinds = Counter()
    for position, hints in hinted:
        assert not any(re.search("evaluation|same table", h.reason + h.detail) for h in hints)
        for hint in hints[1:] if len(position.stock) > 1 else ():
            close = hints[0].chance - hint.chance < 0.01
            kinds[close] += 1
            both = (
                rf"wins {percent(hints[0].chance)} of games, and .* wins {percent(hint.chance)}\."
            )
            assert re.search("is about as good as" if close else both, hint.detail)
    assert min(kinds[True], kinds[False]) > 20


def test_house_rules_far_from_any_game_get_hints_with_no_percentage():
    for rules in (qw.Rules.named("canfield").replace(draw=4), qw.Rules(columns=9)):
        hints = qw.hints(wander(qw.Game(rules, seed=1), 5).position)
        assert {hint.chance for hint in hints} == {None}


@given(trained_positions, seeds)
def test_the_order_of_the_columns_changes_no_chance(position, seed):
    columns = random.Random(seed).sample(position.columns, len(position.columns))
    moved = qw.Position.unchecked(position.referee, position.piles._replace(columns=tuple(columns)))
    assert qw.chances(moved).win == qw.chances(position).win
