"""From the network's scores, which are logs of odds, to the chance that following hints wins."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from ...engine.rules import FAMILY, Rules
from ..kernel.graph import Graph
from ..kernel.weight_files import shipped

TRAINED = (FAMILY["quadrangle"], FAMILY["corona"])
# Moves tried after each card that may come.
_MOVES_AFTER_A_CARD = 25
# Only a proof gives 0 or 1.
_LEAST = 0.001


class LookAhead(NamedTuple):
    """A table judged one card ahead: its score, that after each card, and the states it took."""

    score: float
    by_card: Mapping[Card, float]
    work: int


def is_trained(rules: Rules) -> bool:
    return rules in TRAINED


def look_ahead(referee: Referee, table: Piles, move: Move = DRAW) -> LookAhead:
    """The average over the cards that a draw, or a blind fill, may turn up."""
    if move is DRAW:
        # A turn's hints all lead to the same few tables, though not always in the same columns.
        table = table._replace(columns=tuple(sorted(table.columns)))
    return _look_ahead(referee, table, move)


@lru_cache(maxsize=512)
def _look_ahead(referee: Referee, table: Piles, move: Move) -> LookAhead:
    by_card, work = Graph(referee, table, fair=True).look_ahead(move, _MOVES_AFTER_A_CARD)
    return LookAhead(average(by_card, table), by_card, work)


def average(by_card: Mapping[Card, float], table: Piles) -> float:
    """The score before a card is turned, from the score after each that it may be."""
    wins = sum(logistic(by_card[card]) for card in table.stock)
    losses = sum(logistic(-by_card[card]) for card in table.stock)
    return math.log(wins / losses)


def logistic(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def terms(score: float, table: Piles) -> tuple[float, ...]:
    """What the calibration weighs. The network learned from a weaker player than the hints."""
    left = len(table.stock) / 68
    return 1, score, left, left * score, left * left


def chance_of(score: float, table: Piles) -> float:
    weights = shipped("network").calibration["terms"]
    odds = sum(weight * term for weight, term in zip(weights, terms(score, table), strict=True))
    return _LEAST + (1 - 2 * _LEAST) * logistic(odds)


def undecided_chance(*, beside_a_win: bool) -> float:
    """With every card known, how often hints still win after a search that settled nothing.

    Moves beside one that is known to win get a shorter search, and have their own figure.
    """
    return shipped("network").calibration["undecided"][beside_a_win]
