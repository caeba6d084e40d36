"""Hints for rules with no trained evaluation. Its functions take masked piles."""

from __future__ import annotations

from ...engine.lines import distinct_moves, table_key
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles
from ...engine.referee import Referee
from ..evaluation.heuristic import gains, reveals
from .adviser import Line, advice
from .face_up_lines import general_line, heuristic_after
from .reasons import opened_by, reason

_NODES_FOR_RANKING = 16


def moves_with_reasons(referee: Referee, piles: Piles) -> list[tuple[Move, str]]:
    best = advice(referee, piles)
    lines = [best, *_alternatives(referee, piles, best[0])] if best else []
    return [(line[0], reason(referee, piles, line, first=line is best)) for line in lines]


def _alternatives(referee: Referee, piles: Piles, best: Move) -> list[Line]:
    ranked: list[tuple[int, Line]] = []
    seen = {table_key(referee.apply(piles, best))}
    for move in distinct_moves(referee, piles):
        after = referee.apply(piles, move)
        if move is DRAW or (key := table_key(after)) in seen:
            continue
        seen.add(key)
        value = heuristic_after(referee, piles, move, after)
        if not reveals(piles, move, after):
            value = max(value, general_line(referee, after, _NODES_FOR_RANKING)[0])
        if gains(referee, piles, move):
            ranked.append((value, (move,)))
        elif follow := opened_by(referee, piles, move):
            ranked.append((value, (move, follow)))
    lines = [line for _, line in sorted(ranked, key=lambda entry: -entry[0])]
    return [*lines, (DRAW,)] if best is not DRAW and referee.can_draw(piles) else lines
