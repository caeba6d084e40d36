"""After a redeal the player has seen the stock, and nothing more."""

import re

from hypothesis import given
from tables import follow_hints, positions, seeds

import quadrangle_widget as qw


def second_pass(seed=7):
    return qw.Game("canfield", seed=seed).position.after(["draw"] * 13)


def test_a_view_knows_the_stock_only_once_it_has_gone_by():
    first_pass, position = qw.Game("canfield", seed=7).position.after("draw"), second_pass()
    assert first_pass.view().seen_stock == ()
    assert first_pass.view().sample(1).stock != first_pass.stock
    view = position.view()
    assert view.seen_stock == position.stock == view.sample(1).stock
    assert view.sample(1).reserve != position.reserve
    assert sorted(view.unseen) == sorted(position.stock + position.reserve[:-1])


def test_views_differ_by_the_seen_stock_and_never_by_the_reserve():
    position = second_pass()
    turned = position.piles._replace(stock=position.piles.stock[::-1])
    assert qw.Position.unchecked(position.referee, turned).view() != position.view()
    assert {position.view().sample(seed).view() for seed in range(5)} == {position.view()}


@given(positions, seeds)
def test_what_a_view_says_it_has_seen_was_face_up_in_the_waste(position, seed):
    position, shown = position.view().sample(seed), ()
    was_known = bool(position.redealt)
    for _ in range(120):
        if "draw" not in position.legal_moves or position.redealt:
            break
        shown, position = position.waste, position.after("draw")
    seen = position.view().seen_stock
    assert was_known or seen == (shown[len(shown) - len(seen) :] if position.redealt else ())


def test_hints_see_the_stock_through_first_and_say_why():
    """A card that leaves the waste changes the next pass, so only until then is a draw free."""
    games = [follow_hints(qw.Game("canfield", seed=seed), 12) for seed in (8, 11)]
    free = [it for game in games for it in game.positions[:-1] if len(it.waste) % 3 == 0]
    assert len(free) >= 12
    for position in free:
        if (hint := qw.hints(position)[0]).move == "draw":
            assert "costs nothing" in hint.reason
        else:
            assert (hint.move, position.waste[-1].rank) == ("w-f", position.base)


def test_a_base_card_is_banked_as_it_comes_up():
    for name, draws in (("canfield", 11), ("double-canfield", 6)):
        game = follow_hints(qw.Game(name, seed=11), draws + 1)
        assert game.history == ("draw",) * draws + ("w-f",)


def test_hints_draw_for_a_card_that_they_name_and_then_play_it():
    promises = 0
    for seed in range(1, 5):
        game = follow_hints(qw.Game("canfield", seed=seed), 120)
        for position in game.positions[:-1]:
            hint = qw.hints(position)[0]
            if said := re.match(r"The (\w+.) comes up in (\d+) draw", hint.reason):
                promises += 1
                drawn = position.after(["draw"] * int(said[2]))
                assert drawn.waste[-1].label == said[1]
                assert hint.plan[int(said[2])].source == "w"
                assert hint.plan[int(said[2])] in drawn.legal_moves
    assert promises > 20


def test_the_order_of_a_seen_stock_changes_the_chance():
    position = second_pass()
    stocks = (position.piles.stock[turn:] + position.piles.stock[:turn] for turn in range(3))
    tables = (
        qw.Position.unchecked(position.referee, position.piles._replace(stock=s)) for s in stocks
    )
    assert len({qw.chances(table).win for table in tables}) > 1
