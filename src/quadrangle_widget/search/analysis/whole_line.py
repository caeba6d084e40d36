"""Judging every move of a line, in slices. `analyse` and the records' analyses share this."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from ...engine.piles import masked
from ...kernel import kernel_digest
from ...position import Position
from ..advice.chances import win_chance
from ..advice.options import Work
from ..advice.ranking import Ranking, rank
from .decisions import Judgement, checked, judge, next_to_check
from .verdict_cache import Line

_T = TypeVar("_T")

# Raise it when a change to the Python alters what moves cost, so that stored analyses are redone.
METHOD = 5
# The latest results, so that work which was stopped by Ctrl-C is not done again.
_remembered: dict[Hashable, Any] = {}
_MOST_REMEMBERED = 600


class Judged(NamedTuple):
    """The chance at each position of a line, and a judgement of each move."""

    chances: tuple[float, ...]
    judgements: list[Judgement]


def coach_version() -> str:
    return f"{METHOD} {kernel_digest()}"


def judge_line(played: Line, tell: Callable[[str], None] = lambda doing: None) -> Work[Judged]:
    rankings, judged = list[Ranking](), dict[int, Judgement]()
    for number, position in enumerate(played.positions):
        tell(f"Analysing move {number} of {len(played.moves)}")
        rankings.append((yield from best_at(position)))
        if number:
            before, move = played.positions[number - 1], played.moves[number - 1]
            judged[number] = yield from judge(number, before, move, *rankings[-2:])
        yield
    while doubtful := next_to_check(judged):
        tell(f"Checking move {doubtful}")
        asked = played.positions[doubtful - 1], judged[doubtful]
        judged[doubtful] = yield from _once(asked, checked(*asked))
    tables = (position.piles for position in played.positions)
    return Judged(tuple(map(win_chance, tables, rankings)), list(judged.values()))


def best_at(position: Position) -> Work[Ranking]:
    seen = position.referee, masked(position.piles)
    return _once(seen, rank(*seen, ()))


def _once(key: Hashable, work: Work[_T]) -> Work[_T]:
    found: _T | None = _remembered.get(key)
    if found is None:
        found = _remembered[key] = yield from work
        for old in list(_remembered)[:-_MOST_REMEMBERED]:
            _remembered.pop(old, None)
    return found
