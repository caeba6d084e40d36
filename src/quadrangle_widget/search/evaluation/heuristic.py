"""A plain measure of how good a table is, for any rules, and of how far a game has come."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ...engine.moves import DRAW, Move
from ...engine.piles import Pile, Piles, is_won
from ...engine.referee import Referee

# In tenths of a banked card.
_BANKED, _BREAK, _INVERSION, _RESERVE, _LONE, _TOP = 10, 10, 8, 30, 5, 3
# For one space, two, and so on: a space hoarded is a card left in the waste.
_SPACES = (0, 25, 45, *range(58, 170, 8))


def heuristic(referee: Referee, piles: Piles) -> int:
    """Higher is better. Of face-down cards only the number counts."""
    base = piles.base.rank
    total = _BANKED * sum(piles.heights) - _RESERVE * len(piles.reserve)
    total += _SPACES[piles.columns.count(())]
    for column in piles.columns:
        total += _column_heuristic(referee, base, column)
    total += _TOP * len({column[-1] for column in piles.columns if column})
    if referee.can_redeal(piles):
        return total - 4 * (len(piles.waste) + len(piles.stock))
    # With one pass, the earlier a card's rank the more it hurts to leave it in the waste.
    return total - sum(31 - 2 * ((card.rank - base) % 13) for card in piles.waste)


@lru_cache(maxsize=1 << 14)
def _column_heuristic(referee: Referee, base: int, column: Pile) -> int:
    if len(column) < 2:
        return _LONE * len(column)
    total = -_BREAK * _breaks(referee, column)
    earliest: dict[str, int] = {}
    for card in column:
        height = (card.rank - base) % 13
        if height > earliest.setdefault(card.suit, height):
            total -= _INVERSION
        else:
            earliest[card.suit] = height
    return total


@lru_cache(maxsize=1 << 14)
def _breaks(referee: Referee, column: Pile) -> int:
    return sum(under not in referee.hosts[card] for under, card in pairwise(column))


def remaining(referee: Referee, piles: Piles) -> tuple[int, ...]:
    """What is left to do. No move makes it greater, so lowering it again and again must end.

    Moves that leave it equal are shuffles. Once a card may have to be taken back, banking is one.
    """
    endless = referee.rules.redeals == "unlimited" and piles.redealt > 0
    may_take_back = referee.rules.take_back and (endless or not referee.can_draw(piles))
    return (
        -piles.redealt,
        len(piles.stock) + len(piles.waste) + len(piles.reserve),
        0 if endless else len(piles.stock),
        sum(_breaks(referee, column) for column in piles.columns),
        0 if may_take_back else -sum(piles.heights),
    )


def is_progress(referee: Referee, piles: Piles, move: Move) -> bool:
    after = referee.apply(piles, move)
    return is_won(after) or remaining(referee, after) < remaining(referee, piles)


def gains(referee: Referee, piles: Piles, move: Move) -> bool:
    """Progress, or banking even where the card may come back."""
    return move.target == "f" or is_progress(referee, piles, move)


def reveals(before: Piles, move: Move, after: Piles) -> bool:
    """Whether a move turns up a hidden card."""
    turned = len(before.reserve) > max(len(after.reserve), 1)
    return turned or move is DRAW or len(after.stock) < len(before.stock)
