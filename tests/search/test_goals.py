"""`solve` with a goal, held to a plain search through every line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tables import positions

import quadrangle_widget as qw
from quadrangle_widget.search.solving.goal_search import GoalSearch
from quadrangle_widget.search.solving.goals import read_goal

START = qw.Game(seed=8).position


def fewest_moves(start, holds, most):
    level = {start}
    for moves in range(most + 1):
        if any(map(holds, level)):
            return moves
        level = {p.after(move) for p in level for move in p.legal_moves} if moves < most else ()
    return None


def goals_after(start, rng):
    end = start
    for _ in range(3):
        end = end.after(rng.choice(end.legal_moves)) if end.legal_moves else end
    piles = [(number, pile) for number, pile in enumerate(end.columns, 1) if pile]
    number, pile = rng.choice(piles or [(1, ["AS"])])
    banked = [pile[-1] for pile in end.foundations if pile] or ["AS"]
    return [
        f"banked {end.banked}",
        f"bank {rng.choice(banked)}",
        f"uncover {pile[-1]}",
        f"place {pile[-1]} on {pile[-2:][0]}",
        f"fill {pile[0]}",
        f"fill {number} with {pile[0]} and draw 2",
        "empty waste",
    ]


@given(positions, st.randoms(use_true_random=False))
def test_the_shortest_way_is_as_short_as_any_and_none_means_none(position, rng):
    if len(position.legal_moves) > 15:
        return
    for text in goals_after(position, rng):
        goal = read_goal(text, position)
        search = GoalSearch(position, goal, within=3).search(10**6)
        found = None if search.line is None else len(search.line)
        assert found == fewest_moves(position, goal.holds, 3), text
        assert search.proved_none == (found is None)


@given(positions, st.sampled_from(["AS", "7H", "KD KD", "2C 5C"]))
def test_a_card_to_bank_is_one_more_than_at_the_start(position, cards):
    goal, before = read_goal(f"bank {cards}", position), sum(position.foundations, ())
    for after in map(position.after, position.legal_moves):
        now, wanted = sum(after.foundations, ()), cards.split()
        enough = all(now.count(c) >= before.count(c) + wanted.count(c) for c in wanted)
        assert goal.holds(after) == enough


@pytest.mark.parametrize("goal", ["banked 10", "banked 40", "fill KH", lambda p: len(p.waste) > 2])
def test_a_way_that_is_found_is_a_steps_solution(goal):
    found = qw.solve(START, goal=goal, max_nodes=50_000)
    assert (found.verdict, found.shortest) == ("winnable", False)
    assert qw.Step("", START, goal, found.moves).check(found.moves[:-1]).outcome == "open"


def test_shortest_says_whether_it_is_proved():
    near = qw.solve(START, goal="banked 10", shortest=True)
    far = qw.solve(START, goal="banked 40", shortest=True, max_nodes=10_000)
    assert (len(near.moves), near.shortest, far.verdict, far.shortest) == (
        14,
        True,
        "winnable",
        False,
    )
    end = qw.Position.build("corona", columns=["JS KS QS"], rest="banked")
    assert len(qw.solve(end, shortest=True).moves) == 5


def test_a_goal_is_unwinnable_only_when_that_is_proved():
    assert qw.solve(START, goal="bank 7S 7S 7S").verdict == "unwinnable"
    assert qw.solve(START, goal=lambda p: False, max_nodes=6_000).verdict == "unknown"
    assert qw.solve(START, goal="banked 1", shortest=True).moves == ()
    with pytest.raises(qw.NotationError, match="not a goal"):
        qw.solve(START, goal="bank")


def test_a_choice_of_moves_is_reached_by_any_of_them_and_by_no_other():
    first, second, *others = START.legal_moves
    step = qw.Step("Choose.", START, f"Play {first} or {second}", [first], within=1)
    outcomes = [step.check([move]).outcome for move in (first, second, *others)]
    assert outcomes == ["passed", "passed", *["failed"] * len(others)]
    with pytest.raises(qw.NotationError, match="A move of the goal cannot be played"):
        qw.Step("Choose.", START, "play w-f or 1-1", [first])
