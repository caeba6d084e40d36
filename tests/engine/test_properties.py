"""What holds in every position of every game, house rules included."""

import pickle
import random

from hypothesis import given
from hypothesis import strategies as st
from tables import all_cards, any_rules, positions, seeds, wander

import quadrangle_widget as qw

PACK = [rank + suit for rank in "A23456789TJQK" for suit in "SHCD"]


@given(any_rules, seeds)
def test_no_card_is_lost_and_undo_restores_exactly(rules, seed):
    game = qw.Game(rules, seed=seed)
    passed = [game.position]
    while len(passed) < 120 and game.position.legal_moves:
        passed.append(wander(game, 1, seed + len(passed)).position)
        assert all_cards(game.position) == sorted(PACK * rules.packs)
    for position in reversed(passed[:-1]):
        assert game.undo()
        assert game.position == position
    assert not game.undo()
    while game.redo():
        pass
    assert game.position == passed[-1]


@given(positions)
def test_why_not_agrees_with_legal_moves(position):
    columns = range(1, len(position.columns) + 2)
    sources = [*columns, "w", "r", *(f"f{pile[-1]}" for pile in position.foundations if pile)]
    moves = {"draw", *(f"{s}-{t}" for s in sources for t in ("f", *columns))}
    moves |= {f"{s}-{t}x{n}" for s in columns for t in columns for n in (2, 3)}
    for move in moves | set(position.legal_moves):
        assert (position.why_not(move) is None) == (move in position.legal_moves), move
        assert position.explain(move).endswith(".")


@given(positions, st.integers(0, 99))
def test_a_view_tells_nothing_of_the_hidden_order(position, seed):
    other = position.view().sample(random.Random(seed))
    assert other.view() == position.view()
    assert pickle.dumps(other.view()) == pickle.dumps(position.view())
    assert all_cards(other) == all_cards(position)
    assert (str(other), other.to_svg()) == (str(position), position.to_svg())
    for move in position.legal_moves:
        assert other.explain(move) == position.explain(move)


@given(positions)
def test_positions_survive_pickling(position):
    copy = pickle.loads(pickle.dumps(position))
    assert (copy, hash(copy), copy.legal_moves) == (position, hash(position), position.legal_moves)


@given(any_rules, seeds)
def test_stuck_is_what_a_plain_search_finds(rules, seed):
    position = wander(qw.Game(rules, seed=seed), 400, seed).position
    seen, pending, goes_on = {position}, [position], False
    while pending and len(seen) < 1500 and not goes_on:
        here = pending.pop()
        for after in map(here.after, here.legal_moves):
            goes_on |= after.banked > position.banked
            goes_on |= len(after.reserve[:-1]) < len(position.reserve[:-1])
            if after not in seen:
                seen.add(after)
                pending.append(after)
    if goes_on:
        assert position.status != "stuck"
    elif not pending and not position.stock:
        assert position.status in ("stuck", "won")
