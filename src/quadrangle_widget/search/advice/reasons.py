"""A move's part in its plan. Only cards that a player has seen are named."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ...engine.explain import fill_after
from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, height_of, hidden_stock, is_won
from ...engine.referee import Referee
from ...engine.safe_banking import is_safe
from ...kernel import cycles
from ..detours import tables_along
from ..evaluation.headway import draw_is_free, reveals
from .claims import Claim, Copy, Reason
from .options import Option
from .steps import Traced, copies_in, traced
from .uses import is_wanted_soon, waiting_guest

# A reason looks this many moves down its plan, draws apart.
_HORIZON = 12


def reason_for(referee: Referee, piles: Piles, option: Option, best: Option) -> Reason:
    """The news of a search for the win comes first."""
    if option.for_the_win and option.chance < 1:
        if best.chance == 1:
            return Reason(Claim.LOSES if option.exact else Claim.MAY_LOSE)
        end = tables_along(referee, piles, option.plan)[-1]
        if (banked := sum(end.heights) - sum(piles.heights)) > 0 and not reveals(piles, end):
            return Reason(Claim.LOST if option.exact else Claim.UNDECIDED, number=banked)
    return part_in_plan(referee, piles, option.plan)


def part_in_plan(referee: Referee, piles: Piles, plan: Sequence[Move]) -> Reason:
    moves = list(islice(traced(referee, piles, plan), _HORIZON))
    if plan[0] is DRAW:
        return _for_draw(referee, piles, moves)
    first, *later = moves
    if all(move.target == "f" for move in plan) and is_won(tables_along(referee, piles, plan)[-1]):
        return Reason(Claim.BANKING_WINS if plan[1:] else Claim.WINS, number=len(plan))
    return (
        _off_the_reserve(piles, first)
        or _fill(first)
        or next(_prepared(piles, first, later), None)
        or _in_itself(referee, piles, first, {move.card for move in moves})
    )


def _for_draw(referee: Referee, piles: Piles, moves: list[Traced]) -> Reason:
    if hidden_stock(piles) and referee.legal_moves(piles) == (DRAW,):
        return Reason(Claim.ONLY_DRAW)
    if draw_is_free(referee.rules, piles):
        return Reason(Claim.FREE_PASS if cycles(referee.rules) else Claim.FREE_DRAW)
    if hidden_stock(piles) and cycles(referee.rules):
        return Reason(Claim.FIRST_PASS)
    if hidden_stock(piles) and piles.waste and not fill_after(referee, piles, DRAW):
        return Reason(Claim.DRAWS_OVER, (copies_in(piles)["w"][len(piles.waste) - 1],))
    if hidden_stock(piles) or not moves or moves[0].move.source != "w":
        return Reason(Claim.DRAWS_ON)
    wanted = moves[0]
    if wanted.onto:
        return Reason(Claim.DRAWS_TO_BUILD, (wanted.card, wanted.onto), wanted.step, wanted.step)
    claim = Claim.DRAWS_TO_BANK if wanted.move.target == "f" else Claim.DRAWS_FOR_SPACE
    return Reason(claim, (wanted.card,), wanted.step, wanted.step)


def _off_the_reserve(piles: Piles, first: Traced) -> Reason | None:
    if first.move.source != "r":
        return None
    return Reason(Claim.TURNS_RESERVE if piles.reserve[1:] else Claim.ENDS_RESERVE, (first.card,))


def _fill(first: Traced) -> Reason | None:
    if not (fill := first.fill):
        return None
    if not first.filler:
        return Reason(Claim.FILLS_BLIND, number=fill.column)
    claim = Claim.FILLS_FROM_RESERVE if fill.source == "reserve" else Claim.FILLS_FROM_WASTE
    return Reason(claim, (first.filler,), fill.column)


def _prepared(piles: Piles, first: Traced, later: list[Traced]) -> Iterator[Reason]:
    """Each later move that the first makes possible, soonest first; then those that it nears."""
    source, freed, card = first.move.source, first.uncovers, first.card
    # In a stock that is drawn through again, a card comes up whatever lay on it.
    in_reach = [move for index, move in enumerate(later, 1) if move.step == index or source != "w"]
    for move in later:
        if freed and move in in_reach and (use := _use_of(freed, move)):
            yield use
        elif move.onto == card:
            yield Reason(Claim.LAYS_HOST, (card, move.card), step=move.step)
        elif not freed and isinstance(source, int) and move.move.target == source:
            yield Reason(Claim.OPENS_SPACE_FOR, (move.card,), source, move.step)
        elif first.move.target == move.move.target == "f" and _follows(piles, card, move.card):
            yield Reason(Claim.BANKS_FOR_NEXT, (move.card,), step=move.step)
        if move.card == card:
            break
    if isinstance(source, int) and freed:
        under = copies_in(piles)[source][: freed.place]
        for move in later:
            for copy in (copy for copy in reversed(under) if copy in (move.card, move.onto)):
                yield Reason(Claim.DIGS, (copy,), step=move.step)


def _use_of(freed: Copy, move: Traced) -> Reason | None:
    if move.filler == freed:
        return Reason(Claim.FREES_TO_FILL, (freed,), step=move.step)
    if move.onto == freed:
        return Reason(Claim.FREES_HOST, (freed, move.card), step=move.step)
    if move.card != freed:
        return None
    if move.move.target == "f":
        return Reason(Claim.FREES_TO_BANK, (freed,), step=move.step)
    if move.onto:
        return Reason(Claim.FREES_TO_BUILD, (freed, move.onto), step=move.step)
    return Reason(Claim.FREES_FOR_SPACE, (freed,), step=move.step)


def _follows(piles: Piles, card: Copy, then: Copy) -> bool:
    heights = (height_of(copy.card, piles.base) for copy in (then, card))
    return card.card.suit == then.card.suit and next(heights) == next(heights) + 1


def _in_itself(referee: Referee, piles: Piles, first: Traced, moved: set[Copy]) -> Reason:
    move, card, freed = first.move, first.card, first.uncovers
    after = referee.apply(piles, move)
    if move.card:
        return Reason(Claim.TAKES_BACK, (card,))
    if move.source == "w":
        is_last_chance = piles.stock and not referee.can_redeal(piles)
        return Reason(Claim.SAVES_FROM_DRAW if is_last_chance else Claim.LEAVES_WASTE, (card,))
    if not freed:
        opens = after.columns.count(()) > piles.columns.count(())
        return (
            Reason(Claim.OPENS_SPACE, number=int(move.source)) if opens else Reason(Claim.SHUFFLES)
        )
    if move.target == "f" and not height_of(card.card, piles.base):
        return Reason(Claim.STARTS_FOUNDATION, (card, freed))
    if move.target == "f" and is_safe(referee, piles, move):
        return Reason(Claim.BANKS_SAFELY, (card, freed))
    was_hosted = freed.card in referee.hosts[card.card]
    if was_hosted and first.onto:
        return Reason(Claim.SHUFFLES)
    if not freed.place:
        return Reason(Claim.LEAVES_ALONE, (freed,), int(move.source))
    if is_wanted_soon(after, freed.card):
        return Reason(Claim.SHOWS_WANTED, (freed,))
    if not was_hosted and (guest := waiting_guest(referee, piles, freed.card, moved)):
        return Reason(Claim.SHOWS_HOST, (freed, guest))
    return Reason(Claim.BANKS if move.target == "f" else Claim.UNCOVERS, (freed,))
