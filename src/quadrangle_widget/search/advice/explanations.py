"""All that is said of a move: its reason, and how it compares with another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...engine.lines import table_key
from ...engine.moves import DRAW
from ...engine.piles import Piles
from ...engine.referee import Referee
from ..detours import tables_along
from .claims import Claim, Reason
from .differences import drawback
from .options import Option
from .reasons import part_in_plan, reason_for
from .themes import Theme
from .wording import Wording, theme_of

_ONLY_BY_THE_NETWORK = (Claim.RIVAL_IS_CLOSE, Claim.RIVAL_IS_WEAKER)


class Explanation(NamedTuple):
    reason: str
    detail: str
    theme: Theme


class Grounds(NamedTuple):
    """A move's reason, and the rival that it speaks of, if any."""

    reason: Reason
    rival: Option | None = None


def grounds_for(
    referee: Referee, piles: Piles, option: Option, rivals: Sequence[Option]
) -> Grounds:
    """`rivals` begin with the best. Its reason may be what is wrong with another move, since a draw
    has no part to play, and a player will ask why a card is not banked.
    """
    best, *others = rivals
    reason = reason_for(referee, piles, option, best)
    if option.move != best.move or option.for_the_win:
        return Grounds(reason)
    banks = [other for other in others if other.move.target == "f"]
    if reason.claim not in (Claim.DRAWS_ON, Claim.DRAWS_OVER):
        is_telling = reason.step or theme_of(reason) is Theme.RESERVE
        for bank in (it for it in banks if it.move.source == option.move.source):
            found = drawback(referee, piles, option, bank)
            if found.claim in (Claim.RIVAL_BANKS_HOST, Claim.RIVAL_TAKES_PLACE) and not is_telling:
                return Grounds(found, bank)
        return Grounds(reason)
    if not others:
        return Grounds(Reason(Claim.NOTHING_GAINS))
    found = drawback(referee, piles, option, rival := (banks or others)[0])
    if found.claim in _ONLY_BY_THE_NETWORK and _can_wait(referee, piles, rival):
        return Grounds(Reason(Claim.CAN_WAIT), rival)
    return Grounds(found, rival)


def explained(
    referee: Referee, piles: Piles, option: Option, rivals: Sequence[Option]
) -> Explanation:
    reason, rival = grounds_for(referee, piles, option, rivals)
    said, best = Wording(referee, piles, option, rival).sentence(reason), rivals[0]
    if option.move != best.move:
        detail = _compared(referee, piles, best, option)
    elif rival := rival or next(iter(rivals[1:]), None):
        detail = _compared(referee, piles, option, rival)
    else:
        detail = Wording(referee, piles, option).sentence(Reason(Claim.HAS_NO_RIVAL))
    if reason.claim in (Claim.LOST, Claim.UNDECIDED):  # the news has taken the reason's place
        part = part_in_plan(referee, piles, option.plan)
        detail = Wording(referee, piles, option).sentence(part)
    return Explanation(said, detail, theme_of(reason))


def mistake_explained(
    referee: Referee, piles: Piles, better: Option, played: Option
) -> Explanation:
    """Its theme is that of what was wrong with it, or else of what the better move is for."""
    found, wording = (
        drawback(referee, piles, better, played),
        Wording(referee, piles, better, played),
    )
    about = (
        part_in_plan(referee, piles, better.plan) if found.claim in _ONLY_BY_THE_NETWORK else found
    )
    return Explanation(wording.sentence(found), wording.comparison(found), theme_of(about))


def is_same_plan(referee: Referee, piles: Piles, one: Option, other: Option) -> bool:
    """The same moves in another order, or with twins that do the same."""
    if len(one.plan) != len(other.plan) and other.move not in one.plan:
        return False
    ends = (table_key(tables_along(referee, piles, it.plan)[-1]) for it in (one, other))
    return next(ends) == next(ends)


def _compared(referee: Referee, piles: Piles, better: Option, rival: Option) -> str:
    wording = Wording(referee, piles, better, rival)
    if not rival.idle and is_same_plan(referee, piles, better, rival):
        return wording.sentence(Reason(Claim.RIVAL_ENDS_ALIKE))
    return wording.comparison(drawback(referee, piles, better, rival))


def _can_wait(referee: Referee, piles: Piles, rival: Option) -> bool:
    """Whether the move leaves the waste alone, and the draw the columns."""
    moved, drawn = referee.apply(piles, rival.move), referee.apply(piles, DRAW)
    return moved.waste == piles.waste and drawn.columns == piles.columns
