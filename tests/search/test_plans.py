"""A hint's plan: where it ends, that it wastes no move, and that the next hint keeps to it."""

import re
from collections import deque
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from tables import GAMES, follow_hints, one_way_to_win, played, positions, trained_positions

import quadrangle_widget as qw
from quadrangle_widget.engine.lines import table_key
from quadrangle_widget.engine.piles import hidden_count, masked
from quadrangle_widget.search.advice.ranking import first_option
from quadrangle_widget.search.advice.steps import steps_of
from quadrangle_widget.search.detours import without_detours


def plan_at(position):
    return first_option(position.referee, masked(position.piles)).plan


def fewest_moves(start, end, most):
    """By a plain search of every legal move that turns no card, or None beyond `most`."""
    goal, pending, seen = table_key(end.piles), deque([(start, 0)]), {table_key(start.piles)}
    while pending:
        here, moves = pending.popleft()
        if table_key(here.piles) == goal:
            return moves
        for there in map(here.after, here.legal_moves if moves < most else ()):
            key = table_key(there.piles)
            if key not in seen and hidden_count(there.piles) == hidden_count(start.piles):
                seen.add(key)
                pending.append((there, moves + 1))
    return None


@given(positions | trained_positions)
def test_a_plan_runs_from_the_hint_to_the_move_that_turns_a_card_or_to_the_win(position):
    for hint in qw.hints(position):
        assert hint.plan[0] == hint.move
        along = [*accumulate(hint.plan, qw.Position.after, initial=position)]
        hidden = [hidden_count(each.piles) for each in along]
        if hint.chance == 1:
            assert along[-1].status == "won"
        elif hidden[0] > 1 and position.stock and not position.redealt:
            assert set(hidden[:-1]) == {hidden[0]} and hidden[-1] < hidden[0]
        elif hidden[0] > 1:
            assert set(hidden[:-1]) == {hidden[0]}


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_next_hint_is_the_plans_next_move(name):
    game = follow_hints(qw.Game(name, seed=11), 150)
    plans = [plan_at(position) for position in game.positions[:-1]]
    kept = [before[1] == plan[0] for before, plan in pairwise(plans) if before[1:]]
    assert len(kept) > 5 and sum(kept) >= 0.95 * len(kept)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["quadrangle", "corona", "forty-thieves", "chameleon"])
def test_no_shorter_line_leads_to_a_plans_table(name):
    checked = 0
    for position in follow_hints(qw.Game(name, seed=12), 110).positions[:-1]:
        line = plan_at(position)[:-1]
        if 1 < len(line) <= 4 and hidden_count(position.piles) > 1:
            checked += 1
            assert fewest_moves(position, position.after(line), len(line)) == len(line)
    assert checked


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seed", "moves"), [("deuces", 11, 60), ("corona", 11, 150)])
def test_what_is_promised_comes_next(name, seed, moves):
    hints = [qw.hints(p)[0] for p in follow_hints(qw.Game(name, seed=seed), moves).positions[:-1]]
    promises = [pair for pair in pairwise(hints) if re.search(r" next\.$", pair[0].reason)]
    assert promises and all(after.move == hint.plan[1] for hint, after in promises)


@pytest.mark.parametrize(
    ("name", "seed", "moves"), [("quadrangle", 12, 30), ("forty-thieves", 3, 9)]
)
def test_no_card_goes_to_and_fro_or_onto_a_host_on_its_way_to_be_banked(name, seed, moves):
    passed = follow_hints(qw.Game(played(name, seed, moves)), 8).positions
    for before, after in zip(passed, passed[2:], strict=False):
        assert fewest_moves(before, after, 1) is None


@pytest.mark.parametrize(
    ("line", "shorter"),
    [
        ("1-2 2-f", "1-f"),
        ("1-2 2-3 3-2", "1-2"),
        ("1-2 1-f 2-f", "1-f 1-f"),
        ("1-2 1-f", "1-2 1-f"),
    ],
)
def test_a_parked_card_is_moved_once(line, shorter):
    position = qw.Position.build("corona", columns=["KC AH AS", "KD 2S", "KD 2S"])
    moves = [*map(qw.Move, line.split())]
    assert without_detours(position.referee, position.piles, moves) == shorter.split()


def test_every_move_that_keeps_a_win_has_a_plan_that_wins():
    for position in follow_hints(qw.Game(one_way_to_win())).positions[:-1:6]:
        for hint in qw.hints(position, moves=position.legal_moves):
            assert (position.after(hint.plan).status == "won") == (hint.chance == 1)


def test_a_base_card_that_comes_up_in_a_plan_is_banked_once():
    start = qw.Game("double-canfield", seed=2_000_056)
    for position in follow_hints(start, 32).positions:
        assert hidden_count(position.after(plan_at(position)).piles) < hidden_count(position.piles)


def test_a_lone_card_is_not_sent_from_space_to_space():
    columns = ["", "AH KH", "QD JD TD", "", "", "QH 3D 8D 7D 6D 5D 4D", "KD 9D 8H 7H 6H 5H 4H 3H"]
    columns += ["", "", "2D AD", "", "2H"]
    position = qw.Position.build("quadrangle", base="9C", columns=columns, rest="banked")
    line = [*map(qw.Move, ["12-11", "2-12", "2-11"])]
    assert without_detours(position.referee, position.piles, line) == ["2-11", "2-12"]
    assert follow_hints(qw.Game(position)).position.status == "won"


def test_a_series_of_draws_is_one_step_only_through_a_stock_that_has_been_seen():
    plan, first_pass = (
        [*map(qw.Move, ["draw", "draw", "w-f", "draw"])],
        qw.Game("canfield").position,
    )
    assert [len(step) for step in steps_of(first_pass.piles, plan)] == [1, 1, 1, 1]
    assert [len(step) for step in steps_of(first_pass.after(["draw"] * 13).piles, plan)] == [
        2,
        1,
        1,
    ]


def test_a_game_that_a_hint_proves_to_be_over_is_stuck():
    position = qw.Position.build(
        "forty-thieves",
        foundations="8S AS KH 9H KC 4C KD AD",
        columns=["TD", "TS", "JH", "TS", "KH", "QC JC TC 9C", "", "7C", "4S 3S", "8S"],
        waste="QH JS 4D 5S QS 8D 5C 6S 7D QD 2D JD 3D KS 9S TH 9S 6C 8C KC 9D QS 5D KD 7S 2S "
        "6D JS KS",
    )
    chances = qw.chances(position)
    assert (chances.win, chances.exact, qw.hints(position), position.status) == (
        0,
        True,
        (),
        "stuck",
    )
