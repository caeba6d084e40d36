"""Runs that move card by card."""

import random
from collections import deque

import pytest
from hypothesis import given
from tables import positions

import quadrangle_widget as qw
from quadrangle_widget.engine.runs import run_length, run_moves, run_targets

SPADES = [f"{rank}S" for rank in "KQJT98765432"]


def table(*columns, game="forty-thieves", **piles):
    rules = qw.Rules.named(game).replace(columns=len(columns))
    return qw.Position.build(rules, columns=columns, **piles)


def plan(position, source, size, target):
    return run_moves(position.referee, position.piles, source, size, target)


def carried(position, source, size, target):
    columns = list(position.columns)
    columns[target - 1] += columns[source - 1][-size:]
    columns[source - 1] = columns[source - 1][:-size]
    return tuple(columns)


@pytest.mark.parametrize(("spaces", "most"), [(0, 1), (1, 2), (2, 4), (3, 8)])
def test_each_space_doubles_the_run_that_can_move(spaces, most):
    for size in range(1, 12):
        host = SPADES[-size - 1]
        position = table(["2H", *SPADES[-size:]], host, *[""] * spaces)
        assert bool(plan(position, 1, size, 2)) == (size <= most)


def test_a_free_host_serves_as_a_space_does_and_a_fill_comes_in_its_turn():
    position = table("6D 5D", "7D", "2C 6D", game="quadrangle", base="10", waste="9H")
    assert plan(position, 1, 2, 2) == ["1-3", "1-2", "3-2"]
    assert plan(table("6D 5D", "7D", "6D 2C", game="quadrangle", base="10"), 1, 2, 2) is None


def test_what_is_not_a_run_or_has_no_host_does_not_move():
    position = table("9H 5S 4S", "TH", "7S", "", "")
    assert [plan(position, 1, 3, 2), plan(position, 1, 2, 3), plan(position, 1, 2, 1)] == [None] * 3


def fewest_moves(position, source, size, target):
    """By trying everything, with only the run's own cards."""
    floor = [len(column) for column in position.columns]
    floor[source - 1] -= size
    goal, seen, queue = carried(position, source, size, target), {position}, deque([(position, 0)])
    while queue:
        here, moves = queue.popleft()
        if here.columns == goal:
            return moves
        for move in here.legal_moves:
            between = isinstance(move.source, int) and isinstance(move.target, int)
            ours = between and len(here.column(move.source)) > floor[move.source - 1]
            if ours and (there := here.after(move)) not in seen:
                seen.add(there)
                queue.append((there, moves + 1))
    return None


def test_a_way_is_found_whenever_there_is_one():
    rng = random.Random(1)
    for _ in range(150):
        size = rng.randint(2, 5)
        run, spaces = SPADES[-size:], [""] * rng.randint(0, 2)
        hosts = [card for card in run[:-1] if rng.random() < 0.4]
        target = rng.choice(["", SPADES[-size - 1]])
        position = table([*rng.choice([[], ["2H"]]), *run], target, *hosts, *spaces)
        moves, fewest = plan(position, 1, size, 2), fewest_moves(position, 1, size, 2)
        assert (moves and len(moves)) == fewest, position.to_text()
        assert not moves or position.after(moves).columns == carried(position, 1, size, 2)


@given(positions)
def test_under_any_rules_a_run_arrives_and_nothing_else_moves_but_a_fill(position):
    referee, piles = position.referee, position.piles
    for source, column in enumerate(position.columns, 1):
        for size in range(2, run_length(referee, column) + 1):
            for target in run_targets(referee, piles, source, size):
                after = list(position.after(plan(position, source, size, target)).columns)
                if size == len(column) and referee.fill_source(piles):
                    after[source - 1] = ()
                assert tuple(after) == carried(position, source, size, target)
