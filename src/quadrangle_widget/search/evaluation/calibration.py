"""From the network's score, which is a log of odds, to the chance that following the hints wins.

The network learned from a weaker player than the hints, so `training/` fits a correction for each
game. Each *condition* of the table or the rules adds an offset and a slope, times its amount.
"""

from __future__ import annotations

import math
from functools import lru_cache

from ...engine.near_games import Steps, is_trained, nearest_game
from ...engine.piles import Piles, hidden_stock
from ...engine.rules import Rules
from ...kernel import calibration_for

# Only a proof gives 0 or 1.
LEAST_CHANCE = 0.001
# The other entries of a calibration. The first steepens or flattens the middle of the curve. The
# others each have a chance for an ending with no good redeal left, and one for an ending with.
BEND, UNDECIDED, BESIDE_A_WIN = "bend", "undecided", "beside a win"


def logistic(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def conditions(rules: Rules, in_stock: int, in_reserve: int) -> dict[str, float]:
    """`in_stock` counts only the cards that have not been seen."""
    stock, steps = in_stock / 68, nearest_game(rules).steps or Steps()
    table = {"always": 1, "stock": stock, "stock squared": stock**2, "reserve": in_reserve / 13}
    changes = {rule: amount for rule, amount in steps._asdict().items() if amount}
    if changes.pop("draw", 0):
        changes[f"draw {rules.draw}"] = 1
    if passes := changes.pop("redeals", 0):
        # The hints know every card in a second pass and the network does not, so it underrates one.
        # The larger the draw, the fewer of them they can reach.
        name = "redeals" if rules.draw == 1 else "redeals with a larger draw"
        changes[name] = passes / max(rules.draw - 1, 1)
        changes[f"{name} by stock"] = changes[name] * stock
    return table | changes


def has_a_good_redeal(rules: Rules, redealt: int) -> bool:
    """A pass that draws several cards at a time shows too few of them to save many games."""
    return rules.draw == 1 and rules.redeals != "unlimited" and redealt < rules.redeals


def bend_at(score: float) -> float:
    return math.tanh(score / 2)


def chance_of(rules: Rules, score: float, table: Piles) -> float:
    offset, slope, bend = _curve(rules, len(hidden_stock(table)), len(table.reserve))
    odds = offset + slope * score + bend * bend_at(score)
    return LEAST_CHANCE + (1 - 2 * LEAST_CHANCE) * logistic(odds)


def undecided_chance(rules: Rules, table: Piles, *, beside_a_win: bool) -> float:
    """With every card known, how often hints still win after a search that settled nothing.

    Moves beside one that is known to win get a shorter search, and have their own figure.
    """
    chances = _calibration(rules).get(BESIDE_A_WIN if beside_a_win else UNDECIDED, (0.5, 0.5))
    chance = chances[has_a_good_redeal(rules, table.redealt)]
    return min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)


@lru_cache(maxsize=1024)
def _curve(rules: Rules, in_stock: int, in_reserve: int) -> tuple[float, float, float]:
    return curve_of(_calibration(rules), conditions(rules, in_stock, in_reserve))


def curve_of(
    fitted: dict[str, list[float]], amounts: dict[str, float]
) -> tuple[float, float, float]:
    """The offset, the slope and the bend."""
    offset, slope = 0.0, 1.0
    for name, amount in amounts.items():
        more_offset, more_slope = fitted.get(name, (0, 0))
        offset, slope = offset + amount * more_offset, slope + amount * more_slope
    return offset, slope, fitted.get(BEND, [0])[0]


def _calibration(rules: Rules) -> dict[str, list[float]]:
    return calibration_for(rules) if is_trained(rules) else {}
