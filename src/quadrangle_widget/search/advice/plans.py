"""From a line in the graph to a plan: the moves up to the one that turns a card, or to the win."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ...engine.moves import DRAW, Move, Place
from ...engine.piles import Piles, height_of, hidden_stock
from ...engine.referee import Referee, moved_cards
from ...kernel import Graph, cycles, dominant_bank
from ..detours import tables_along, without_detours
from ..evaluation.headway import draw_is_free, is_reversible, reveals
from .options import Option


def forced_move(referee: Referee, piles: Piles) -> Move | None:
    """A move that needs no search: a dominant bank, or a draw that costs nothing."""
    if referee.legal_moves(piles) == (DRAW,) and hidden_stock(piles):
        return DRAW
    if bank := dominant_bank(referee, piles):
        return bank
    if not draw_is_free(referee.rules, piles):
        return None
    # A whole pass through the stock is too long for a base card to be left lying.
    for move in referee.legal_moves(piles) if cycles(referee.rules) else ():
        if move.target == "f" and not height_of(moved_cards(piles, move)[0], piles.base):
            return move
    return DRAW


def tidied(referee: Referee, piles: Piles, line: Sequence[Move], *, then_draws: bool) -> list[Move]:
    """With no wasted move, and in one order whichever order the search came upon."""
    moves = without_detours(referee, piles, line)
    if then_draws:
        return _in_order(referee, piles, _without_spare_shuffles(referee, piles, moves))
    return _in_order(referee, piles, moves[:-1]) + moves[-1:]


def _without_spare_shuffles(referee: Referee, piles: Piles, moves: list[Move]) -> list[Move]:
    """A shuffle that nothing comes of can as well be made after the draw, if it is still wanted."""
    tables = tables_along(referee, piles, moves)

    def is_as_far(table: Piles) -> bool:
        end = tables[-1]
        return (
            is_reversible(referee, table, end)
            and sum(table.heights) >= sum(end.heights)
            and table.columns.count(()) >= end.columns.count(())
        )

    moves = moves[: next(index for index, table in enumerate(tables) if is_as_far(table))]
    for index in reversed(range(len(moves))):
        if moves[index].target != "f" and is_reversible(referee, *tables[index : index + 2]):
            rest = tables_along(referee, tables[index], moves[index + 1 :])
            if rest and is_as_far(rest[-1]):
                del moves[index]
    return moves


def _in_order(referee: Referee, piles: Piles, moves: list[Move]) -> list[Move]:
    """Of moves that touch no pile in common, banks come first and shuffles last."""
    if len(moves) < 2 or DRAW in moves:
        return moves
    tables = tables_along(referee, piles, moves)
    left = [_Waiting.of(referee, table, move) for table, move in zip(tables, moves, strict=False)]
    ordered, table = [], piles
    while left:
        ready, touched = [], set[Place]()
        for waiting in left:
            if touched.isdisjoint(waiting.touches):
                ready.append(waiting)
            touched |= waiting.touches
        banks = [waiting for waiting in ready if waiting.move.target == "f"]
        dominant = dominant_bank(referee, table) if banks[1:] else None
        left.remove(first := next((it for it in banks if it.move is dominant), min(ready)))
        ordered.append(first.move)
        table = referee.apply(table, first.move)
    return ordered


class _Waiting(NamedTuple):
    """A move to be put in order, and the piles that it touches. A suit means its foundations."""

    turn: int
    move: Move
    touches: set[Place]

    @classmethod
    def of(cls, referee: Referee, piles: Piles, move: Move) -> _Waiting:
        after, suit = referee.apply(piles, move), moved_cards(piles, move)[0].suit
        touches = {suit if place == "f" else place for place in (move.source, move.target)}
        # What fills an emptied column, if anything, depends on what has left those piles.
        may_fill = referee.rules.fill and () in referee.carry(piles, move).columns
        if may_fill or move.source == "r":
            touches.add("w")
        kinds = move.target == "f", "w" in touches, not is_reversible(referee, piles, after), True
        return cls(kinds.index(True), move, touches)


def up_to_a_card(referee: Referee, piles: Piles, line: Sequence[Move]) -> tuple[Move, ...]:
    """A line that ends with a card still to be drawn gets its draw. A free draw comes at once."""
    plan, left = list[Move](), [*line, *[DRAW] * bool(hidden_stock(piles))]
    while left:
        if plan and draw_is_free(referee.rules, piles):
            forced = forced_move(referee, piles) or DRAW
            left = left if forced is left[0] else [forced, DRAW]
        plan.append(left.pop(0))
        if reveals(piles, piles := referee.apply(piles, plan[-1])):
            break
    return tuple(plan)


def polished(referee: Referee, piles: Piles, option: Option) -> Option:
    """A move other than the best, with the rest of its plan tidied. It may turn out to be idle."""
    first, *rest = line = list(option.plan)
    draws = line[-1] is DRAW and bool(hidden_stock(piles))
    if not rest or first is DRAW:
        return option
    after = referee.apply(piles, first)
    if option.for_the_win:
        return option._replace(plan=(first, *without_detours(referee, after, rest)))
    rest = tidied(referee, after, rest[: len(rest) - draws], then_draws=draws)
    is_wasted = len(tidied(referee, piles, [first, *rest], then_draws=draws)) <= len(rest)
    plan = up_to_a_card(referee, piles, [first, *rest])
    return option._replace(plan=plan, idle=option.idle or is_wasted)


def state_after_first(referee: Referee, piles: Piles, graph: Graph, line: Sequence[Move]) -> int:
    """In the graph, the draws through a stock that cycles are one move with the play of a card."""
    if line[0] is DRAW and cycles(referee.rules):
        draws = len([*takewhile(lambda move: move is DRAW, line)])
        waste = tables_along(referee, piles, line[:draws])[-1].waste
        return graph.after(line[draws], waste_size=len(waste))
    return graph.after(line[0])


def line_by(referee: Referee, piles: Piles, graph: Graph, step: int, end: int) -> list[Move]:
    """From the start by way of a state next to it."""
    head = graph.line(piles, graph.start, step)
    return head + graph.line(tables_along(referee, piles, head)[-1], step, end)
