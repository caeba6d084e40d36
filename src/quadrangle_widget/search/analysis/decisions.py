"""What each move of a game cost, and what each turned card gave or took. None of it peeks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from ...engine.errors import counted
from ...engine.moves import Move
from ...engine.piles import masked
from ...position import Position
from ..advice.chances import win_chance
from ..advice.explanations import mistake_explained
from ..advice.options import ABOUT_EQUAL, Option, Work
from ..advice.ranking import Ranking, leads_on, rank
from ..advice.themes import Theme
from ..evaluation.headway import reveals
from ..rollouts.estimates import gap_between
from ..rollouts.trials import trial

_Key = TypeVar("_Key")

# The costliest mistakes are rolled out until this many stand, or this many have been tried.
_CONFIRMED, _MOST_CHECKED = 3, 6
# A check ends after a round of trials that settles it.
_TRIALS_A_ROUND, _ROUNDS = 6, 3


@dataclass(frozen=True)
class Mistake:
    """Move `number`, counting from 1, was `played` where `better` was there to be found.

    cost: the chance of winning that this gave away.
    reason, detail, theme: as a hint has them. The reason is what was wrong with the move.
    confirmed: whether a rollout or a proof bears it out. Only the costliest are rolled out.

    >>> game = qw.Game("quadrangle", seed=7)
    >>> game.play(["draw"] * 20)
    >>> worst = qw.analyse(game).mistakes[0]
    >>> worst.played, worst.better in game.positions[worst.number - 1].legal_moves, worst.confirmed
    (Move('draw'), True, True)
    """

    number: int
    played: Move
    better: Move
    cost: float
    reason: str
    detail: str = ""
    theme: Theme | None = None
    confirmed: bool = False


class Judgement(NamedTuple):
    """Of one move. The chance after it is the chance before, less `cost`, plus the other two.

    `luck` is 0 unless it turned a card up. `revised` is what the coach saw only afterwards.
    """

    cost: float
    luck: float
    revised: float
    mistake: Mistake | None = None
    is_checked: bool = False


def judge(
    number: int, before: Position, move: Move, ranked: Ranking, ranked_after: Ranking
) -> Work[Judgement]:
    """Of the two rankings only the best moves count."""
    referee, piles = before.referee, masked(before.piles)
    after = referee.apply(piles, move)
    reached, luck = win_chance(after, ranked_after), 0.0
    if not ranked:  # a card is taken back in a game that was won
        return Judgement(0.0, 0.0, reached - 1)
    best = ranked[0]
    if reveals(piles, after) and not best.for_the_win:
        played = best
        if move != best.move:
            options = yield from rank(referee, piles, (move,))
            played = next(option for option in options if option.move == move)
        luck = reached - played.chance
    else:
        # The next position was in plain sight, so the move is worth what is found there.
        rest = ranked_after[0].plan if leads_on(ranked_after) and not reveals(piles, after) else ()
        played = Option((move, *rest), reached, not ranked_after or ranked_after[0].exact)
    # A search that settled nothing has no better move to name.
    has_better = move != best.move and (best.exact or not best.for_the_win)
    cost = max(best.chance - played.chance, 0.0) if has_better else 0.0
    judgement = Judgement(cost, luck, played.chance - best.chance + cost)
    if cost < ABOUT_EQUAL:
        return judgement
    proved = best.exact and played.exact
    said = mistake_explained(referee, piles, best, played)
    mistake = Mistake(number, move, best.move, cost, *said, confirmed=proved)
    # With every card known there is nothing to shuffle.
    return judgement._replace(mistake=mistake, is_checked=best.for_the_win)


def next_to_check(judgements: Mapping[_Key, Judgement]) -> _Key | None:
    if (
        sum(it.is_checked and not it.mistake for it in judgements.values())
        > _MOST_CHECKED - _CONFIRMED
    ):
        return None
    mistakes = [key for key, judgement in judgements.items() if judgement.mistake]
    costliest = sorted(mistakes, key=lambda key: -judgements[key].cost)[:_CONFIRMED]
    return next((key for key in costliest if not judgements[key].is_checked), None)


def checked(before: Position, judgement: Judgement) -> Work[Judgement]:
    """A mistake that a rollout does not bear out was the coach's own, and costs nothing."""
    referee, piles, rows = before.referee, masked(before.piles), list[tuple[float, ...]]()
    if judgement.is_checked or not (mistake := judgement.mistake):
        return judgement
    for number in range(_ROUNDS * _TRIALS_A_ROUND):
        rows.append((yield from trial(referee, piles, (mistake.better, mistake.played), 0, number)))
        if len(rows) % _TRIALS_A_ROUND == 0:
            gap = gap_between(*zip(*rows, strict=True))
            if gap.gap > 0 and not gap.too_close:
                return judgement._replace(mistake=replace(mistake, confirmed=True), is_checked=True)
            if gap.high < ABOUT_EQUAL:
                break
    return Judgement(0.0, judgement.luck, judgement.revised - judgement.cost, is_checked=True)


def costliest_first(judgements: Iterable[Judgement]) -> tuple[Mistake, ...]:
    found = (judgement.mistake for judgement in judgements if judgement.mistake)
    return tuple(sorted(found, key=lambda mistake: -mistake.cost))


def points(chance: float) -> int:
    return round(100 * chance)


def in_points(chance: float) -> str:
    return counted(points(chance), "point")


def summary(first: float, last: float, judgements: Iterable[Judgement]) -> tuple[str, str]:
    """The mistakes, and then what else changed the chance. The points that are named add up."""
    mistakes = costliest_first(judgements := list(judgements))
    cost = points(sum(mistake.cost for mistake in mistakes))
    luck = points(sum(judgement.luck for judgement in judgements))
    rest = points(last) - points(first) + cost - luck
    others = (("The cards", luck), ("Small slips and second looks", rest))
    said = [
        f"{what} {'gave' if gain > 0 else 'took'} {counted(abs(gain), 'point')}."
        for what, gain in others
        if gain
    ]
    found = f"{counted(len(mistakes), 'mistake')} cost {counted(cost, 'point')}."
    return found if mistakes else "No mistake was found.", " ".join(said)
