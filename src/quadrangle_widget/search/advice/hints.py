"""Hints: the useful moves, best first, each with its plan and its reason. They never peek."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ...engine.errors import quoted
from ...engine.lines import distinct_moves
from ...engine.moves import Move
from ...engine.near_games import is_trained
from ...engine.piles import Piles, is_won, masked
from ...engine.referee import Referee
from ...engine.resolve import Playable, split_line
from ...kernel import is_stuck
from ...position import Position, View
from ..evaluation.headway import gains
from .explanations import explained, is_same_plan
from .options import Option
from .plans import polished
from .ranking import Ranking, first_move, leads_on, ranking_of
from .themes import Theme


@dataclass(frozen=True)
class Hint:
    """A `move` worth playing, and the `plan` that it begins.

    plan: the moves from this one to the one that turns a card, or to the win.
    reason: one short sentence on the move's part in the plan, which is about `theme`.
    detail: how it compares with the next best move, or with the best if it is not that.
    chance: of winning after it, as in `chances`, or None under house rules that have none.

    >>> hint = qw.hints(qw.Position.build("corona", waste="KC AS"))[0]
    >>> print(hint)
    w-f: It gets the A♠ out of the waste before a draw buries it.
    >>> hint.plan[0], hint.plan[-1]
    (Move('w-f'), Move('draw'))
    """

    move: Move
    reason: str
    chance: float | None = None
    plan: tuple[Move, ...] = ()
    detail: str = ""
    theme: Theme | None = None

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def hints(
    position: Position | View, *, moves: Playable | Iterable[Playable] | None = None
) -> tuple[Hint, ...]:
    """The useful moves, best first; none when the game is won or no way on is found.

    With `moves`, a hint for each of those, however poor. They come from the `View` alone, and the
    same view always gets the same hints.

    >>> position = qw.Game("quadrangle", seed=7).position
    >>> qw.hints(position) == qw.hints(position.view())
    True
    >>> qw.hints(position, moves="8H-f")[0].move
    Move('6-f')
    """
    referee, piles = seen_in(position, "hints")
    asked = None if moves is None else moves_in(position, moves)
    advised = Advised(referee, piles, ranking_of(referee, piles))
    return advised.hints if asked is None else tuple(map(advised.hint_for, asked))


def seen_in(position: Position | View, asker: str) -> tuple[Referee, Piles]:
    if not isinstance(position, Position | View):
        raise TypeError(
            f"{asker} needs a Position or a View, such as game.position, not {quoted(position)}"
        )
    return position.referee, masked(position.piles)


def moves_in(position: Position | View, moves: Playable | Iterable[Playable]) -> list[Move]:
    """Moves to choose between, each named once. An illegal one raises."""
    return list(dict.fromkeys(map(position.move, split_line(moves))))


def best_move(position: Position | View) -> Move | None:
    """The first hint's move, without the cost of the others."""
    referee, piles = position.referee, masked(position.piles)
    return None if _is_over(referee, piles) else first_move(referee, piles)


def _is_over(referee: Referee, piles: Piles) -> bool:
    return is_won(piles) or is_stuck(referee, piles)


class Advised:
    """Masked piles with their ranking, and the hints that are made from it."""

    def __init__(self, referee: Referee, piles: Piles, ranking: Ranking) -> None:
        self.referee, self.piles, self.ranking = referee, piles, ranking

    @cached_property
    def useful(self) -> list[Option]:
        """One option for each plan, less those that waste a move. Empty if there is no hint."""
        referee, piles = self.referee, self.piles
        if not leads_on(self.ranking) or _is_over(referee, piles):
            return []
        useful, distinct = [self.ranking[0]], set(distinct_moves(referee, piles))
        for option in self.ranking[1:]:
            if option.idle or option.move not in distinct or not self._has_a_point(option):
                continue
            if not self._is_among(option, useful):
                option = polished(referee, piles, option)
                useful += [] if option.idle or self._is_among(option, useful) else [option]
        return useful

    @cached_property
    def rivals(self) -> list[Option]:
        """What a move is compared with: the useful ones, and any other bank outside the plan."""
        useful = self.useful or [*self.ranking[:1]]
        listed = {*useful[0].plan, *(option.move for option in useful)}
        banks = [it for it in self.ranking if it.move.target == "f" and it.move not in listed]
        return [*useful, *(self.option_for(bank.move) for bank in banks if not bank.for_the_win)]

    @cached_property
    def hints(self) -> tuple[Hint, ...]:
        return tuple(map(self._hint, self.useful))

    def option_for(self, move: Move) -> Option:
        option = next(option for option in self.ranking if option.move == move)
        return option if option is self.ranking[0] else polished(self.referee, self.piles, option)

    def hint_for(self, move: Move) -> Hint:
        """For any legal move."""
        return self._hint(self.option_for(move))

    def keeping_to(self, plan: tuple[Move, ...]) -> Advised:
        """With this plan first, in place of the best, for one that is as good and under way."""
        kept = self.ranking[0]._replace(plan=plan)
        others = (option for option in self.ranking if option.move != kept.move)
        return Advised(self.referee, self.piles, (kept, *others))

    def _is_among(self, option: Option, others: list[Option]) -> bool:
        return any(is_same_plan(self.referee, self.piles, other, option) for other in others)

    def _has_a_point(self, option: Option) -> bool:
        """In a search for the win, most moves are only other ways to put off the same line."""
        if not option.for_the_win:
            return True
        is_as_short = len(option.plan) <= len(self.ranking[0].plan)
        return is_as_short and gains(self.referee, self.piles, option.move)

    def _hint(self, option: Option) -> Hint:
        reason, detail, theme = explained(self.referee, self.piles, option, self.rivals)
        chance = option.chance if is_trained(self.referee.rules) else None
        return Hint(option.move, reason, chance, option.plan, detail, theme)
