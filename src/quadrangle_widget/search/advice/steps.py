"""From a step in the kernel's graph to the move that a player makes."""

from __future__ import annotations

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from ..kernel import Graph
from .options import Wanted


def move_to(referee: Referee, piles: Piles, graph: Graph, state: int) -> tuple[Move, Wanted | None]:
    """The move to a state next to the start, or else a draw, with the card that it is made for."""
    for move in referee.legal_moves(piles):
        if graph.after(move) == state:
            return move, None
    return DRAW, wanted_card(referee, piles, graph.piles(state))


def wanted_card(referee: Referee, piles: Piles, table: Piles) -> Wanted:
    """`table` has one card fewer in a stock that cycles. Draws bring it up within two passes."""
    draws = 0
    while not (piles.waste and _leaves(referee, piles, table)):
        piles, draws = referee.apply(piles, DRAW), draws + 1
    return Wanted(piles.waste[-1], draws)


def _leaves(referee: Referee, piles: Piles, table: Piles) -> bool:
    """Whether playing the waste's top card leaves the table's stock, as the kernel winds it."""
    waste = piles.waste[:-1]
    if not piles.stock or len(waste) % referee.rules.draw == 0:
        return (table.waste, table.stock) == ((), waste + piles.stock)
    return (table.waste, table.stock) == (waste, piles.stock)
