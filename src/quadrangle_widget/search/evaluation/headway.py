"""How far a game has come, and what a move does for that."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ...engine.moves import Move
from ...engine.piles import Pile, Piles, hidden_count, hidden_stock, is_won
from ...engine.referee import Referee
from ...engine.rules import Rules
from ...kernel import cycles


@lru_cache(maxsize=1 << 14)
def breaks(referee: Referee, column: Pile) -> int:
    """How many cards lie on one that is not their host."""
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
        sum(breaks(referee, column) for column in piles.columns),
        0 if may_take_back else -sum(piles.heights),
    )


def is_progress(referee: Referee, piles: Piles, move: Move) -> bool:
    after = referee.apply(piles, move)
    return is_won(after) or remaining(referee, after) < remaining(referee, piles)


def gains(referee: Referee, piles: Piles, move: Move) -> bool:
    """Progress, or banking even where the card may come back."""
    return move.target == "f" or is_progress(referee, piles, move)


def shuffle_can_wait(referee: Referee, piles: Piles, move: Move) -> bool:
    """Where any run moves, cards need not leave their host until it can be banked."""
    if not (referee.rules.partial_runs and isinstance(move.source, int)) or move.target == "f":
        return False
    column = piles.columns[move.source - 1]
    leaves_host = move.size < referee.run_length(column)
    return leaves_host and not referee.can_bank(piles, column[-move.size - 1])


def is_reversible(referee: Referee, before: Piles, after: Piles) -> bool:
    """False only if no line can lead back, so that hints which go there cannot be looping."""

    def lasting(piles: Piles) -> tuple[int, ...]:
        return (
            len(piles.stock) + len(piles.waste) + len(piles.reserve),
            sum(breaks(referee, column) for column in piles.columns),
            0 if referee.rules.take_back else sum(piles.heights),
        )

    return lasting(before) == lasting(after)


def reveals(before: Piles, after: Piles) -> bool:
    """Whether a card that the player had never seen was turned up."""
    return hidden_count(after) < hidden_count(before)


def turns_a_card(before: Piles, after: Piles) -> bool:
    """Seen before or not. Whoever is set a position has not watched its stock go by."""
    return reveals(before, after) or len(after.stock) < len(before.stock)


def draw_is_free(rules: Rules, piles: Piles) -> bool:
    """Whether a draw shows new cards and buries none, or further draws lead back to here."""
    if cycles(rules):
        return bool(hidden_stock(piles)) and len(piles.waste) % rules.draw == 0
    return bool(hidden_stock(piles)) and not piles.waste and rules.draw == 1
