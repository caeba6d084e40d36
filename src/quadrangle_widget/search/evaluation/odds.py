"""Judging a table by the cards that may come, and the luck of the one that does."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden, hidden_stock, masked
from ...engine.referee import Referee
from ...engine.rules import Rules
from ...kernel import Graph
from .calibration import chance_of, logistic
from .headway import reveals

# Moves tried after each card that may come. Once the stock is known, few cards may.
_MOVES_AFTER_A_CARD, _MOVES_WITH_THE_STOCK_KNOWN = 25, 40


class LookAhead(NamedTuple):
    """A table judged one card ahead: its score, that after each of the `cards` that may come, and
    the states that this took.
    """

    score: float
    cards: Sequence[Card]
    by_card: Mapping[Card, float]
    work: int


def look_ahead(referee: Referee, table: Piles, move: Move | None = DRAW) -> LookAhead:
    """The average over the cards that a draw of one, or a blind fill, may turn up.

    With None for `move`, the reserve's top card is hidden too, and it is the one turned.
    """
    if move in (DRAW, None):
        # A turn's hints all lead to the same few tables, though not always in the same columns.
        table = table._replace(columns=tuple(sorted(table.columns)))
    return _look_ahead(referee, table, move)


@lru_cache(maxsize=512)
def _look_ahead(referee: Referee, table: Piles, move: Move | None) -> LookAhead:
    cards = hidden(table) + (() if move else table.reserve[-1:])
    budget = _MOVES_AFTER_A_CARD if hidden_stock(table) else _MOVES_WITH_THE_STOCK_KNOWN
    by_card, work = Graph(referee, table, uses_network=True).look_ahead(move, cards, budget)
    return LookAhead(_average([by_card[card] for card in cards]), cards, by_card, work)


def _average(scores: Sequence[float]) -> float:
    """The score from which each of these is as likely to follow."""
    wins = math.fsum(map(logistic, scores))
    losses = math.fsum(logistic(-score) for score in scores)
    return math.log(wins / losses)


def luck_of(rules: Rules, ahead: LookAhead, card: Card, table: Piles) -> float:
    """What a card adds to the chance. Over all that may come, this averages exactly zero."""
    chances = {each: chance_of(rules, score, table) for each, score in ahead.by_card.items()}
    return chances[card] - math.fsum(map(chances.__getitem__, ahead.cards)) / len(ahead.cards)


def luck_of_move(referee: Referee, piles: Piles, move: Move) -> float:
    """Of the card that it turns from these unmasked piles. It is 0 for several cards, or none."""
    seen, after = masked(piles), referee.apply(piles, move)
    drawn = len(hidden_stock(piles)) - len(hidden_stock(after))
    if drawn > 1 or not reveals(piles, after):
        return 0.0
    if drawn:
        return luck_of(referee.rules, look_ahead(referee, seen, move), piles.stock[0], seen)
    ahead = look_ahead(referee, referee.apply(seen, move), None)
    return luck_of(referee.rules, ahead, after.reserve[-1], seen)
