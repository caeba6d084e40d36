"""Hints: the useful moves, best first, each with its reason. They never peek."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import quoted
from ...engine.lines import distinct_moves, table_key
from ...engine.moves import Move
from ...engine.piles import Piles, is_won, masked
from ...engine.progress import is_stuck
from ...engine.referee import Referee
from ...position import Position, View
from ..evaluation.headway import gains
from ..evaluation.odds import is_trained
from . import comparisons
from .options import Option
from .ranking import Ranking, first_move, leads_on, ranking_of
from .reasons import opened_by


@dataclass(frozen=True)
class Hint:
    """A `move` worth playing, the `reason`, and the `chance` of winning after it.

    `chance` is as in `chances`, or None under house rules.

    >>> print(qw.hints(qw.Position.build("corona", waste="KC AS"))[0])
    w-f: Better than drawing: it gets the A♠ out of the waste.
    """

    move: Move
    reason: str
    chance: float | None = None

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def hints(position: Position | View) -> tuple[Hint, ...]:
    """The useful moves, best first; none when the game is won or no way on is found.

    They come from the `View` alone, and the same view always gets the same hints.

    >>> position = qw.Game("quadrangle", seed=7).position
    >>> qw.hints(position) == qw.hints(position.view())
    True
    """
    referee, piles = seen_in(position, "hints")
    return hints_from(referee, piles, ranking_of(referee, piles))


def seen_in(position: Position | View, asker: str) -> tuple[Referee, Piles]:
    if not isinstance(position, Position | View):
        raise TypeError(
            f"{asker} needs a Position or a View, such as game.position, not {quoted(position)}"
        )
    return position.referee, masked(position.piles)


def hints_from(referee: Referee, piles: Piles, ranking: Ranking) -> tuple[Hint, ...]:
    if not leads_on(ranking) or _is_over(referee, piles):
        return ()
    best, *others = _useful(referee, piles, ranking)
    reasons = [comparisons.for_best(referee, piles, best, others)]
    reasons += [comparisons.for_other(referee, piles, option, best) for option in others]
    trained = is_trained(referee.rules)
    return tuple(
        Hint(option.move, reason, option.chance if trained else None)
        for option, reason in zip((best, *others), reasons, strict=True)
    )


def best_move(position: Position | View) -> Move | None:
    """The first hint's move, without the cost of the others."""
    referee, piles = position.referee, masked(position.piles)
    return None if _is_over(referee, piles) else first_move(referee, piles)


def _is_over(referee: Referee, piles: Piles) -> bool:
    return is_won(piles) or is_stuck(referee, piles)


def _useful(referee: Referee, piles: Piles, ranking: Ranking) -> list[Option]:
    """Less idle shuffles, and moves that give the same table as a better one."""
    distinct = set(distinct_moves(referee, piles))
    useful = {table_key(referee.apply(piles, ranking[0].move)): ranking[0]}
    for option in ranking[1:]:
        move = option.move
        has_a_point = option.table or gains(referee, piles, move) or opened_by(referee, piles, move)
        if move in distinct and has_a_point and not option.idle:
            useful.setdefault(table_key(referee.apply(piles, move)), option)
    return list(useful.values())
