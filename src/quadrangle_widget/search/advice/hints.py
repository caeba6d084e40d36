"""Hints: the useful moves, best first, each with its reason. They never peek."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import quoted
from ...engine.lines import distinct_moves, table_key
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, masked
from ...engine.referee import Referee
from ...position import Position, View
from ..evaluation.heuristic import reveals
from .adviser import Line, advice, gains
from .lookahead import general_line, heuristic_after
from .reasons import reason

_NODES_FOR_RANKING = 16


@dataclass(frozen=True)
class Hint:
    """A `move` worth playing, and the `reason`.

    >>> print(qw.hints(qw.Position.build("corona", columns=["AS 5H", "6H"], waste="9C"))[0])
    1-2: Uncovers the A♠, a base card.
    """

    move: Move
    reason: str

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def hints(position: Position | View) -> tuple[Hint, ...]:
    """The useful moves, best first; none when the game is won or seen to be stuck.

    They come from the `View` alone, and the same view always gets the same hints.

    >>> position = qw.Game("quadrangle", seed=7).position
    >>> qw.hints(position) == qw.hints(position.view())
    True
    """
    if not isinstance(position, Position | View):
        raise TypeError(
            f"hints needs a Position or a View, such as game.position, not {quoted(position)}"
        )
    referee, piles = position.referee, masked(position.piles)
    best = advice(referee, piles)
    lines = [best, *_alternatives(referee, piles, best[0])] if best else []
    return tuple(Hint(line[0], reason(referee, piles, line, first=line is best)) for line in lines)


def best_move(position: Position | View) -> Move | None:
    """The first hint's move, without the cost of the others."""
    line = advice(position.referee, masked(position.piles))
    return line[0] if line else None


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
        elif follow := _opened_by(referee, piles, move):
            ranked.append((value, (move, follow)))
    lines = [line for _, line in sorted(ranked, key=lambda entry: -entry[0])]
    return [*lines, (DRAW,)] if best is not DRAW and referee.can_draw(piles) else lines


def _opened_by(referee: Referee, piles: Piles, shuffle: Move) -> Move | None:
    """A gainful move from a pile that had none before the shuffle."""
    after = referee.apply(piles, shuffle)
    could = {move.source for move in referee.legal_moves(piles) if gains(referee, piles, move)}
    for move in distinct_moves(referee, after):
        fresh = move is not DRAW and move.source not in (*could, shuffle.target)
        if fresh and gains(referee, after, move):
            return move
    return None
