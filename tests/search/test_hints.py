import itertools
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
from quadrangle_widget.engine.piles import hidden_count, masked
from quadrangle_widget.search.advice import endgame, middle_game
from quadrangle_widget.search.advice.differences import advantages
from quadrangle_widget.search.advice.hints import best_move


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


@given(positions | trained_positions)
def test_reasons_are_true(position):
    for hint in qw.hints(position):
        # What follows these words is about another move, or about the end of a line.
        own = re.split(r"is better: it|begins a line", hint.reason)[0]
        after = position.after(hint.move)
        tops = {pile[-1].label for pile in (*after.columns, after.waste) if pile}
        assert hint.reason.endswith(".")
        for label, claim in re.findall(r"[Uu]ncovers the (\w+.)(, a base card|, which can)?", own):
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
    monkeypatch.setattr(middle_game, "_MOVES_FROM_HERE", 12)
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
    assert "This wins; banking the 5♥ would lose." in first.reason
    bank = next(hint for hint in others if hint.move == "12-f")
    assert (bank.chance, bank.reason.endswith("This loses.")) == (0, True)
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
            assert re.search(r"[Bb]anking the \w+", first.reason)
            assert re.search(r"can wait|but drawing |: it ", first.reason)
    assert passed_over


@pytest.mark.slow
def test_each_reason_is_its_own_and_says_how_the_move_compares(hinted):
    kinds = Counter()
    for position, hints in hinted:
        # Two moves can do the very same, as when each uncovers a twin.
        kinds["repeated"] += len({hint.reason for hint in hints}) < len(hints)
        if len(hints) > 1 and len(position.stock) > 1:
            for hint in hints[1:]:
                close = hints[0].chance - hint.chance < 0.01
                kinds[close] += 1
                assert ("About as good as" if close else "is better: it") in hint.reason
            if hints[0].move != "draw":
                equal = re.search("about as good|the same table", hints[0].reason)
                assert bool(equal) == (hints[0].chance - hints[1].chance < 0.01)
    assert min(kinds[True], kinds[False]) > 20
    assert kinds["repeated"] < len(hinted) / 20


@given(trained_positions)
def test_what_is_said_to_set_two_moves_apart_is_there_on_the_table(position):
    piles = masked(position.piles)
    quiet = [m for m in position.legal_moves if position.after(m).stock == position.stock]
    for one, other in itertools.permutations(map(position.after, quiet[:4]), 2):
        said = advantages(position.referee, piles, masked(one.piles), masked(other.piles))
        tops = [{column[-1] for column in p.columns if column} for p in (one, other)]
        banked = [Counter(card for pile in p.foundations for card in pile) for p in (one, other)]
        for phrase in said:
            if phrase.endswith("open"):
                assert one.columns.count(()) > other.columns.count(())
                continue
            card, *more = map(qw.Card, re.findall(r"\w+[♠♥♣♦]", phrase))
            if "out of the waste" in phrase:
                assert Counter((*one.waste, card)) <= Counter(other.waste)
            elif "off the reserve" in phrase:
                assert (*one.reserve, card) == other.reserve
            elif "later pass" in phrase:
                assert one.waste == (*other.waste, card)
            elif phrase.startswith("banks"):
                assert banked[0][card] > banked[1][card]
            elif phrase.startswith("uncovers") or "showing" in phrase:
                assert card in tops[0] - tops[1]
                assert ("the last host" in phrase) <= (banked[0][card] == position.rules.packs - 1)
                assert all(guest.rank % 13 + 1 == card.rank for guest in more)
            elif "alone" in phrase or "saves the space" in phrase:
                assert one.columns.count((card,)) > other.columns.count((card,))
            elif "to fill" in phrase:
                assert one.waste == (*other.waste, card)
            elif "foundations" in phrase:
                assert (banked[0][card], banked[1][card]) == (0, 1)
            else:
                depth = int(re.search(r"under (\d+)|$", phrase)[1] or 0)
                assert any(column[-depth - 1 :][:1] == (card,) for column in one.columns)


def test_twins_are_told_apart_by_what_each_uncovers():
    columns = ["7C KH", "8C 2D", "KS 2D"]
    start = qw.Position.build("corona", columns=columns, foundations="AD 8C", waste="QH")
    one, other = (masked(start.after(move).piles) for move in ("2-f", "3-f"))
    said = advantages(start.referee, masked(start.piles), one, other)
    assert said[0] == "uncovers the 8♣, the last host for the 7♣"


def test_house_rules_get_hints_with_no_percentage():
    for rules in (qw.Rules.named("canfield").replace(draw=1), qw.Rules(columns=10)):
        hints = qw.hints(wander(qw.Game(rules, seed=1), 5).position)
        assert {hint.chance for hint in hints} == {None}


@given(trained_positions, seeds)
def test_the_order_of_the_columns_changes_no_chance(position, seed):
    columns = random.Random(seed).sample(position.columns, len(position.columns))
    moved = qw.Position.unchecked(position.referee, position.piles._replace(columns=tuple(columns)))
    assert qw.chances(moved).win == qw.chances(position).win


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
