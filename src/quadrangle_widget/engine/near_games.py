"""Which named game some rules play like, and how many steps from it they are.

A *step* is a column more or fewer, one more redeal, another draw of up to three cards, or a change
to `wrap`, `onto_base` or `partial_runs`. A *near variant* is one or two steps from a named game.
"""

from __future__ import annotations

from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from .family import GAMES, NamedGame
from .rules import FAMILY, Rules, nearest_of

MOST_STEPS = 2
_DRAWS = 1, 2, 3


class Steps(NamedTuple):
    """What has been added to each of the first three rules, and a 1 for each other that differs."""

    columns: int = 0
    redeals: int = 0
    draw: int = 0
    wrap: int = 0
    onto_base: int = 0
    partial_runs: int = 0

    @property
    def distance(self) -> int:
        return abs(self.columns) + self.redeals + bool(self.draw) + sum(self[3:])


class Nearest(NamedTuple):
    """`steps` is None for rules that are further off than a near variant."""

    game: NamedGame
    steps: Steps | None


@lru_cache(maxsize=64)
def nearest_game(rules: Rules) -> Nearest:
    """By how they play, whatever they are called."""
    near = [(found, game) for game in GAMES.values() if (found := _family(game.name).get(rules))]
    if not near:
        return Nearest(nearest_of(rules, GAMES.values()), None)
    steps, game = min(near, key=lambda pair: pair[0].distance)
    return Nearest(game, steps)


def near_variants(name: str) -> list[Rules]:
    """Of a named game, the nearest first."""
    found = _family(name)
    return sorted(filter(lambda it: found[it].distance, found), key=lambda it: found[it].distance)


@cache
def _family(name: str) -> dict[Rules, Steps]:
    """The game itself and its near variants."""
    game, found = FAMILY[name], {}
    columns = range(-MOST_STEPS, MOST_STEPS + 1)
    redeals = range(1 if game.redeals == "unlimited" else MOST_STEPS + 1)
    draws = [draw - game.draw for draw in _DRAWS]
    for steps in map(Steps._make, product(columns, redeals, draws, *[(0, 1)] * 3)):
        if steps.distance <= MOST_STEPS:
            found[_after(game, steps)] = steps
    return found


def _after(game: Rules, steps: Steps) -> Rules:
    return game.replace(
        columns=game.columns + steps.columns,
        redeals=game.redeals if game.redeals == "unlimited" else game.redeals + steps.redeals,
        draw=game.draw + steps.draw,
        wrap=game.wrap != steps.wrap,
        onto_base=game.onto_base != steps.onto_base,
        partial_runs=game.partial_runs != steps.partial_runs,
    )


def is_trained(rules: Rules) -> bool:
    """Other rules borrow a network, whose scores order their moves but are no chances."""
    game, steps = nearest_game(rules)
    return steps is not None and game.is_trained
