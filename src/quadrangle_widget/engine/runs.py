"""Moving a run one card at a time, by way of open spaces and free hosts. Nothing here peeks."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from .moves import Move, move_of
from .piles import Pile, Piles
from .referee import Referee

# Planning a longer one could hold up a move.
LONGEST_RUN = 26


class _Task(NamedTuple):
    """A run to move, with all that decides how. Runs that are alike in this share one plan."""

    # For each card above the bottom one, whether a free host is waiting for it.
    hosted: tuple[bool, ...]
    # Open spaces, other than the two ends.
    spaces: int
    leaves_space: bool
    takes_space: bool


class _Plan(NamedTuple):
    """Set aside the cards from `split` up, move the rest, and put those back on top."""

    moves: int
    split: int
    in_space: bool


def run_length(referee: Referee, column: Pile) -> int:
    """How many cards at the top of a column may be carried one by one."""
    return min(referee.run_length(column), LONGEST_RUN)


def run_targets(referee: Referee, piles: Piles, source: int, size: int) -> list[int]:
    """The columns that the top `size` cards of a column, which are a run, can reach."""
    targets = range(1, len(piles.columns) + 1)
    return [target for target in targets if _can_reach(referee, piles, source, size, target)]


def run_moves(
    referee: Referee, piles: Piles, source: int, size: int, target: int
) -> list[Move] | None:
    """Single moves that carry a run to a column and leave every other card in its place."""
    if size > run_length(referee, piles.columns[source - 1]):
        return None
    if not _can_reach(referee, piles, source, size, target):
        return None
    task, spaces, hosts = _survey(referee, piles, source, size, target)
    return list(_moves(task, source, target, spaces, hosts))


def _can_reach(referee: Referee, piles: Piles, source: int, size: int, target: int) -> bool:
    card, under = piles.columns[source - 1][-size], piles.columns[target - 1]
    if target == source or (under and under[-1] not in referee.hosts[card]):
        return False
    return _plan(_survey(referee, piles, source, size, target)[0]) is not None


def _survey(
    referee: Referee, piles: Piles, source: int, size: int, target: int
) -> tuple[_Task, list[int], list[int]]:
    """The task, its spaces, and the column of each upper card's free host or else 0."""
    columns = piles.columns
    others = {n: column for n, column in enumerate(columns, 1) if n not in (source, target)}
    spaces = [number for number, column in others.items() if not column]
    tops = {number: column[-1] for number, column in others.items() if column}
    hosts = []
    for card in columns[source - 1][len(columns[source - 1]) - size + 1 :]:
        hosts.append(next((n for n, top in tops.items() if top in referee.hosts[card]), 0))
        # A run that wraps may hold a card twice, and a host takes only one.
        tops.pop(hosts[-1], None)
    leaves_space = size == len(columns[source - 1]) and not referee.fill_source(piles)
    task = _Task(tuple(map(bool, hosts)), len(spaces), leaves_space, not columns[target - 1])
    return task, spaces, hosts


def _stages(task: _Task, split: int, in_space: bool) -> tuple[_Task, _Task, _Task]:
    hosted, spaces, leaves_space, takes_space = task
    lower, upper, left = hosted[: split - 1], hosted[split:], spaces - in_space
    return (
        _Task(upper, left + takes_space, False, in_space),
        _Task(lower, left, leaves_space, takes_space),
        _Task(upper, left + leaves_space, in_space, False),
    )


@lru_cache(maxsize=20_000)
def _plan(task: _Task) -> _Plan | None:
    if not task.hosted:
        return _Plan(1, 0, False)
    plans = []
    for split, hosted in enumerate(task.hosted, 1):
        # A host is never worse than a space, which it leaves free for other cards.
        if hosted or task.spaces:
            stages = [_plan(stage) for stage in _stages(task, split, not hosted)]
            if all(stages):
                plans.append(_Plan(sum(plan.moves for plan in stages if plan), split, not hosted))
    return min(plans, default=None)


def _moves(
    task: _Task, source: int, target: int, spaces: list[int], hosts: list[int]
) -> Iterator[Move]:
    plan = _plan(task)
    if not (plan and plan.split):
        yield move_of(source, target)
        return
    aside, rest, back = _stages(task, plan.split, plan.in_space)
    stop, left = (spaces[0], spaces[1:]) if plan.in_space else (hosts[plan.split - 1], spaces)
    lower, upper = hosts[: plan.split - 1], hosts[plan.split :]
    yield from _moves(aside, source, stop, left + [target] * task.takes_space, upper)
    yield from _moves(rest, source, target, left, lower)
    yield from _moves(back, stop, target, left + [source] * task.leaves_space, upper)
