"""The chance of winning, from what a player can see."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ...engine.moves import Move
from ...engine.near_games import is_trained
from ...engine.piles import Piles, is_won
from ...engine.referee import Referee
from ...engine.rules import Rules
from ...engine.sequences import MoveDict
from ...position import Position, View
from ..caveats import face_up_caveat
from .hints import seen_in
from .ranking import Ranking, ranking_of
from .wording import percent


@dataclass(frozen=True, repr=False)
class Chances:
    """What `chances` found. A chance is from 0 to 1, and is 0 or 1 only when that is proved.

    win: the chance of winning if the hints are followed from here.
    moves: every legal move, best first, with the chance if the hints are followed after it.
        A move may be looked up in any notation.
    exact: whether `win` is a proved 0 or 1, and not an estimate.

    Printed, it also says what it had to assume of a position that was only partly named.

    >>> end = qw.chances(qw.Position.build("corona", columns=["KS", "QS"], rest="banked"))
    >>> end.win, end.exact, end.moves["2-f"]
    (1.0, True, 1.0)
    """

    win: float
    moves: Mapping[Move, float]
    exact: bool
    _caveat: str = field(default="", compare=False)

    def __repr__(self) -> str:
        moves = ", ".join(f"{move} {percent(chance)}" for move, chance in self.moves.items())
        proved = ", proved" if self.exact else ""
        said = f"{percent(self.win)} to win{proved}{'; ' if moves else ''}{moves}"
        return f"<Chances: {said}{self._caveat and '. '}{self._caveat[:-1]}>"


def chances(position: Position | View) -> Chances:
    """The chance of winning now, and after each legal move. It never peeks.

    The named games have chances, and so do house rules that are a step or two from one.
    Other rules raise a ValueError: `rollout` works under any.

    >>> position = qw.Game("quadrangle", seed=7).position
    >>> qw.chances(position).win == qw.hints(position)[0].chance
    True
    """
    referee, piles = seen_in(position, "chances")
    require_training(referee.rules)
    found = chances_from(referee, piles, ranking_of(referee, piles))
    return replace(found, _caveat=face_up_caveat(position))


def chances_from(referee: Referee, piles: Piles, ranking: Ranking) -> Chances:
    moves = MoveDict(referee, piles, {option.move: option.chance for option in ranking})
    return Chances(win_chance(piles, ranking), moves, not ranking or ranking[0].exact)


def win_chance(piles: Piles, ranking: Ranking) -> float:
    return ranking[0].chance if ranking else float(is_won(piles))


def require_training(rules: Rules) -> None:
    if not is_trained(rules):
        raise ValueError(
            f"{rules.title} has no trained evaluation, so a percentage would be a guess: only "
            "the named games have one, and house rules that are a step or two from one. "
            "qw.rollout(position) plays to the end under any rules, and gives an interval"
        )
