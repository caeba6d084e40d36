import random
import re

import pytest
from hypothesis import given, settings
from tables import GAMES, house_rules, positions, seeds

import quadrangle_widget as qw
from quadrangle_widget.search.advice import adviser
from quadrangle_widget.search.advice.hints import best_move
from quadrangle_widget.search.kernel import compiled


def forget():
    adviser.advice.cache_clear()
    adviser._preferred.cache_clear()


def follow(game):
    passed = set()
    while game.position.status == "playing":
        assert game.position not in passed
        passed.add(game.position)
        game.play(best_move(game.position))
    return game.position.status


@given(positions, seeds)
def test_shuffling_the_hidden_cards_changes_no_advice(position, seed):
    advice = qw.hints(position)
    forget()
    assert qw.hints(position.view().sample(random.Random(seed))) == advice
    assert len({hint.move for hint in advice}) == len(advice)


@given(positions)
def test_reasons_are_true(position):
    for hint in qw.hints(position):
        after = position.after(hint.move)
        tops = {pile[-1].label for pile in (*after.columns, after.waste) if pile}
        assert hint.reason.endswith(".")
        for label, claim in re.findall(
            r"[Uu]ncovers the (\w+.)(, a base card|, which can)?", hint.reason
        ):
            assert label in tops
            if "base" in claim:
                assert qw.Card(label).rank == position.base
            elif claim:
                piles = {str(n): pile for n, pile in enumerate(after.columns, 1)} | {
                    "w": after.waste
                }
                assert any(
                    piles.get(str(m.source), ())[-1:] == (qw.Card(label),)
                    for m in after.legal_moves
                    if m != "draw"
                )


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_following_the_first_hint_never_loops(name):
    compiled.fastest_run()
    deals = range(20 if name in ("quadrangle", "corona") else 2)
    ends = [follow(qw.Game(name, seed=seed)) for seed in deals]
    assert ends.count("won") >= len(ends) // 5


@pytest.mark.slow
@settings(max_examples=8)
@given(house_rules(), seeds)
def test_following_the_first_hint_never_loops_under_house_rules(rules, seed):
    assert follow(qw.Game(rules, seed=seed)) in ("won", "stuck")


def test_advice_is_the_same_compiled_or_not(monkeypatch):
    compiled.fastest_run()
    games = [qw.Game(seed=3), qw.Game(seed=3)]
    for game in games:
        forget()
        for _ in range(60):
            game.play(best_move(game.position))
        monkeypatch.setenv("QUADRANGLE_WIDGET_PLAIN", "1")
    assert games[0].history == games[1].history


def test_a_hint_never_waits_on_a_compile(monkeypatch):
    monkeypatch.setattr(compiled, "_ready", [])
    monkeypatch.setattr(compiled, "_compile", lambda: pytest.fail("compiled"))
    assert qw.hints(qw.Game(seed=11).position.after("draw"))


def test_when_only_a_draw_is_legal_the_hint_says_draw():
    (hint,) = qw.hints(qw.Position.build("corona", waste="KS"))
    assert (hint.move, "only way" in hint.reason) == ("draw", True)


def test_an_ugly_move_that_is_the_only_way_on_is_given_with_what_it_leads_to():
    # The 9♣ can be banked only once the 8♥ has left it, to bury the 7♥ deeper.
    rules = qw.Rules.named("corona").replace(columns=3, build="any")
    columns = ["TC 9C 8H", "7H 9H", "TH JH QH JC QC KC KH"]
    position = qw.Position.build(rules, columns=columns, rest="banked")
    (hint,) = qw.hints(position)
    assert (position.status, hint.move) == ("playing", "1-2")
    assert "sets up the next move: bank 9♣" in hint.reason
