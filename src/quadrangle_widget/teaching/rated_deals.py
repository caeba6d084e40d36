"""Deals by difficulty, and the deal of the day. `training/deals.py` writes their lists."""

from __future__ import annotations

import datetime
import hashlib
import json
import random
from collections.abc import Container
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

from ..engine.deal import as_seed
from ..engine.errors import quoted
from ..engine.near_games import Steps, is_trained, nearest_game
from ..engine.rules import Rules, as_rules

Difficulty = Literal["easy", "medium", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)


def deals(
    game: Rules | str = "quadrangle",
    *,
    difficulty: str = "medium",
    count: int = 1,
    seed: int | None = None,
) -> list[int]:
    """The numbers of `count` different deals that are "easy", "medium" or "hard".

    Each is proved winnable, and was rated by how often a player who cannot peek won it. They are
    picked at random from a list, or the same every time for a `seed`. Only named games have lists.

    >>> number, = qw.deals("corona", difficulty="easy", seed=1)
    >>> qw.solve(qw.Game("corona", seed=number).position).verdict
    'winnable'
    """
    rules = as_rules(game)
    if (level := str(difficulty).strip().lower()) not in DIFFICULTIES:
        raise ValueError(f'difficulty is "easy", "medium" or "hard", not {quoted(difficulty)}')
    listed = _list_of(rules, level)
    if type(count) is not int or not 1 <= count <= len(listed):
        raise ValueError(
            f"{rules.title} has {len(listed)} {level} deals, so count is a number from 1 to that, "
            f"not {quoted(count)}"
        )
    if seed is None:
        return random.SystemRandom().sample(listed, count)
    return _in_order(listed, as_seed(seed))[:count]


def deal_of_the_day(game: Rules | str = "quadrangle", *, day: datetime.date | None = None) -> int:
    """The number of a winnable deal for today, or for that `day`, by the player's own calendar.

    It is the same for everyone who has this release. Easy, medium and hard take turns.

    >>> import datetime
    >>> day = datetime.date(2027, 1, 1)
    >>> qw.deal_of_the_day("corona", day=day) == qw.deal_of_the_day("corona", day=day)
    True
    """
    if not isinstance(day := datetime.date.today() if day is None else day, datetime.date):
        raise TypeError(f"day is a datetime.date, not {quoted(day)}")
    turn, level = divmod(day.toordinal(), len(DIFFICULTIES))
    listed = _in_order(_list_of(as_rules(game), DIFFICULTIES[level]), "day")
    return listed[turn % len(listed)]


def has_rated_deals(rules: Rules) -> bool:
    return is_trained(rules) and nearest_game(rules).steps == Steps()


def difficulty_of(rules: Rules, number: int) -> Difficulty | None:
    return next((level for level in DIFFICULTIES if number in _list_of(rules, level)), None)


def fresh_deal(rules: Rules, difficulty: Difficulty, played: Container[int]) -> int:
    """One that has not been played, while any is left."""
    listed = _list_of(rules, difficulty)
    return random.SystemRandom().choice([n for n in listed if n not in played] or listed)


def _in_order(numbers: list[int], salt: object) -> list[int]:
    # Not `random.shuffle`, which may differ from one version of Python to the next.
    return sorted(numbers, key=lambda number: hashlib.sha256(f"{salt} {number}".encode()).digest())


def _list_of(rules: Rules, difficulty: str) -> list[int]:
    if not has_rated_deals(rules):
        raise ValueError(f"{rules.title} has no rated deals: only the named games do")
    return _lists()[nearest_game(rules).game.name][difficulty]


@cache
def _lists() -> dict[str, dict[str, list[int]]]:
    return dict(json.loads(files(__package__).joinpath("rated_deals.json").read_text("utf-8")))
