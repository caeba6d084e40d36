"""Following a real table from code: `Game.turned`, slips, and what is said of guessed cards."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import house_rules, lines, shape, turned_up, what_shows

import quadrangle_widget as qw

REAL = qw.Game("corona", seed=7).position
COPIES = {
    "json": lambda game: qw.Game.from_json(game.to_json()),
    "text": lambda game: qw.Game.parse(game.to_text()),
    "pickle": lambda game: pickle.loads(pickle.dumps(game)),
    "copy": qw.Game.copy,
}
CANFIELD = "game: canfield\nbase: AS\n1: 9H 8C\n2: 5D\n3: KC\n4: 8S\nreserve: 4H\n"


def follow(real, game, moves):
    for move in moves:
        before = real.position
        real.play(move)
        game.play(move)
        if cards := turned_up(before, real.position):
            game.turned(cards)
        assert game.position.view() == real.position.view()


def at_random(real, count, seed=0):
    rng = random.Random(seed)
    while len(real.history) < count and real.position.legal_moves:
        yield rng.choice(real.position.legal_moves)


def with_a_draw(card="9H"):
    game = qw.Game(qw.Position.build("corona", columns=["KS 10H", "KC 10D"]))
    game.play("draw")
    game.turned(card)
    return game


@given(house_rules(), st.integers(0, 99), st.sampled_from(list(COPIES)))
def test_any_game_is_followed_through_a_save_and_its_history_is_the_real_one(rules, seed, form):
    real = qw.Game(rules, seed=seed)
    game = qw.Game(what_shows(real.position))
    follow(real, game, at_random(real, 12, seed))
    game = COPIES[form](game)
    follow(real, game, at_random(real, 30, seed))
    assert game.history == real.history
    assert [at.view() for at in game.positions] == [at.view() for at in real.positions]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["corona", "canfield"])
def test_a_whole_game_gets_the_hints_and_the_analysis_of_the_real_one(name):
    real = qw.Game(name, seed=100003)
    game = qw.Game(what_shows(real.position))
    while len(real.history) < 70 and (hints := qw.hints(game.position)):
        assert hints == qw.hints(real.position)
        follow(real, game, [hints[-1].move])
    assert qw.analyse(game).chances == qw.analyse(real).chances


def test_a_deal_or_a_sample_can_be_followed_too_and_has_no_number_then():
    real, game = qw.Game(REAL), qw.Game("corona", seed=7)
    follow(real, qw.Game(REAL.view().sample(1)), at_random(real, 40))
    game.play("draw")
    game.turned("7H")
    assert (game.seed, qw.Game.from_json(game.to_json()).position.waste) == (None, ("7H",))


def test_a_card_that_was_named_stays_there_on_every_branch():
    game = with_a_draw("2C")
    game.play("draw")
    game.turned("3C")
    game.restart()
    game.play("draw draw")
    assert game.position.waste == ("2C", "3C")


def test_a_slip_is_corrected_at_once_or_later_and_keeps_moves_comments_and_rings():
    game = with_a_draw("5C")
    game.turned("6C")
    game.node.comment, game.node.highlights = "Here.", "6C@w"
    game.play("draw")
    game.turned("9H")
    game.play("w-1")
    game.turned("7C", instead_of="w")
    game.turned("QS", instead_of="KS@1")
    game.go_to(1)
    assert (game.position.waste, game.node.comment) == (("7C",), "Here.")
    assert game.node.highlights in (("7C",), ("7C@w",))
    game.turned("8C")
    game.go_to(3)
    assert (game.position.waste, game.position.column(1)) == (("8C",), ("QS", "TH", "9H"))
    assert shape(qw.Game.parse(game.to_text())) == shape(game)


def test_two_cards_that_were_mixed_up_are_swapped_in_one_call():
    game = qw.Game(qw.Position.parse(CANFIELD + "stock: 34"))
    game.turned("KC 5D", instead_of="5D KC")
    assert game.position.columns[1:3] == (("KC",), ("5D",))


def test_a_move_that_was_taken_back_and_no_longer_fits_is_dropped():
    game = with_a_draw()
    game.play("w-1")
    game.undo()
    game.turned("9D")
    assert (list(lines(game)), game.position.waste) == ([(), ("draw",)], ("9D",))


@pytest.mark.parametrize("kept_for", ["standing there", "a comment", "later cards"])
def test_a_correction_that_would_cost_real_moves_is_refused(kept_for):
    game = with_a_draw()
    game.play("w-1")
    if kept_for == "a comment":
        game.node.comment = "Mine."
    if kept_for == "later cards":
        game.play("draw")
        game.turned("2C")
    game.go_to(2 if kept_for == "standing there" else 1)
    before = game.to_json()
    with pytest.raises(qw.InvalidPositionError, match="move 2, w-1, could not have been played"):
        game.turned("9D", instead_of="1" if kept_for == "standing there" else "w")
    assert game.to_json() == before


@pytest.mark.parametrize(
    ("cards", "options", "cause"),
    [
        ("2C 3C KC", {}, "cannot be the K♣, which is in column 3"),
        ("2C 3C AS", {}, "cannot be the A♠, which is on a foundation"),
        ("2C 3C 4H", {}, "which is in the reserve"),
        ("2C 3C 2C", {}, "cannot be the 2♣"),
        ("2C", {}, "turned up 3 cards, not 1"),
        ("2C 3C 1X", {}, "'1X' is not a card"),
        ("2C", {"instead_of": "AS"}, "has been banked"),
        ("2C", {"instead_of": "s"}, "does not show"),
        ("2C 3C", {"instead_of": "5D"}, "one card that shows for each"),
    ],
)
def test_an_impossible_card_is_refused_with_the_reason(cards, options, cause):
    game = qw.Game(qw.Position.parse(CANFIELD + "stock: 34"))
    game.play("draw")
    before = game.to_json()
    with pytest.raises(ValueError, match=cause):
        game.turned(cards, **options)
    assert game.to_json() == before


def test_both_twins_are_accounted_for_and_a_move_may_turn_nothing():
    game = qw.Game(qw.Position.build("corona", columns=["KS 10H", "KS JH"]))
    with pytest.raises(ValueError, match="No move is made"):
        game.turned("2C")
    game.play("draw")
    with pytest.raises(ValueError, match="one is in column 1, and the other is in column 2"):
        game.turned("KS")
    with pytest.raises(ValueError, match="shows twice: write KS@1 or KS@2"):
        game.turned("2C", instead_of="KS")
    game.play("1-2")
    with pytest.raises(ValueError, match="Move 2, 1-2, turned up no card"):
        game.turned("2C")


def test_a_waste_of_which_only_the_top_was_named_is_named_as_it_is_uncovered():
    game = qw.Game(qw.Position.parse(CANFIELD + "waste: 7H\nstock: 25 cards\nreserve size: 12"))
    assert [len(game.position.waste), len(game.position.reserve)] == [9, 12]
    assert "counts on 8 face-up cards filled in" in repr(qw.chances(game.position))
    game.play("w-1")
    for card in ("2C", "3C"):
        game.turned(card)
        assert game.position.waste[-1] == card


@pytest.mark.parametrize(
    "line", ["stock: 34", "Stock,34", "Stock size - 34", "stock: 34 cards", "reserve size: 12"]
)
def test_a_size_as_people_type_it(line):
    position = qw.Position.parse(CANFIELD + line)
    assert (len(position.stock), len(position.reserve)) == (34, 12)
    assert qw.Position.parse(position.to_text(), strict=True).to_text() == position.to_text()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CANFIELD + "stock: 40\nreserve size: 12", "6 cards too many: only 45 are left"),
        (CANFIELD + "stock: 30\nreserve size: 12", "4 cards too few.* the waste is empty"),
        (CANFIELD + "stock: 20", "13 cards at most, and this one would have 26"),
        (CANFIELD + "stock: 20\nwaste: 2C", "reserve's size is missing"),
        (CANFIELD + "stock: 34\nredealt: 1", "name its cards"),
        (CANFIELD + "stock: 2C 3C\nstock size: 1\nreserve size: 1", "named in the stock than"),
        (CANFIELD + "stock: 34\nrest: banked", "cannot be given"),
        (CANFIELD + "stock: ? ? ?", "give the stock size"),
        (CANFIELD.replace("2: 5D\n", "") + "stock: 34", "Column 2 is not given"),
        (CANFIELD.replace("reserve: 4H\n", "") + "stock: 34", "reserve is not given"),
        ("There are 34 cards in the stock\n" + CANFIELD, "has no known label"),
        (
            what_shows(qw.Game(seed=7).position).to_text().partition("base")[0]
            + "base: 5\nstock: 9",
            "base card is missing",
        ),
    ],
    ids=range(12),
)
def test_a_table_that_does_not_add_up_is_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        qw.Position.parse(text)


@pytest.mark.parametrize("form", ["json", "pickle", "copy"])
def test_whatever_peeks_says_that_cards_were_filled_in(form):
    game = qw.Game(qw.Position.build("corona", columns=REAL.columns))
    game.play("draw")
    game = COPIES[form](game)
    found = [
        qw.solve(game.position, max_nodes=50),
        qw.solve(pickle.loads(pickle.dumps(game.position)), goal="draw 1"),
        qw.review(game, max_nodes=50),
    ]
    assert {(it.filled, "68 of the cards were filled in by us" in repr(it)) for it in found} == {
        (68, True)
    }
    assert "filled" not in repr(qw.solve(REAL, max_nodes=50)) + repr(qw.chances(REAL))


def test_once_every_card_is_named_nothing_is_a_guess():
    real, game = qw.Game(REAL), qw.Game(what_shows(REAL))
    follow(real, game, ["draw"] * 68)
    assert (game.start, qw.review(game, max_nodes=50).filled) == (REAL, 0)


def test_chances_say_what_they_lack_and_take_the_stocks_size():
    real = REAL.after(["draw"] * 30)
    partial = qw.Position.build("corona", columns=real.columns, waste=real.waste[-1:])
    assert "No stock size was given" in repr(qw.chances(partial))
    assert "No stock size was given" in repr(qw.rollout(partial, trials=1))
    assert len(what_shows(real, whole_waste=False).stock) == 38
    assert repr(qw.chances(what_shows(real))) == repr(qw.chances(real))
