"""What is wrong with a rival move, as something that a player can see in the two plans."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from ...engine.moves import DRAW
from ...engine.piles import Piles, height_of, hidden_stock, slots_of
from ...engine.referee import Referee
from ..detours import tables_along
from .claims import Claim, Copy, Reason
from .options import ABOUT_EQUAL, Option
from .steps import Traced, copies_in, traced
from .uses import is_wanted_soon, wait_of, waiting_guest


class _Course:
    """What a plan does to each card."""

    def __init__(self, referee: Referee, piles: Piles, option: Option) -> None:
        self.moves = list(traced(referee, piles, option.plan))
        self.end = tables_along(referee, piles, option.plan)[-1]
        fillers = [move.filler for move in self.moves if move.filler]
        self.moved = {*(move.card for move in self.moves), *fillers}
        self.banked = {move.card for move in self.moves if move.move.target == "f"}
        self.covered = {move.onto for move in self.moves if move.onto}
        self.uncovered = [move.uncovers for move in self.moves if move.uncovers]


def drawback(referee: Referee, piles: Piles, better: Option, rival: Option) -> Reason:
    """Where only the network tells the two apart, this says no more than that."""
    if better.for_the_win and rival.chance < better.chance:
        return Reason(Claim.RIVAL_LOSES if rival.exact else Claim.RIVAL_MAY_LOSE)
    is_close = better.chance - rival.chance < ABOUT_EQUAL
    if rival.idle and is_close and rival.move.target != "f":
        return Reason(Claim.RIVAL_IS_LONGER)
    ours, theirs = _Course(referee, piles, better), _Course(referee, piles, rival)
    found = _left_in_the_waste(piles, ours, theirs, draws=rival.move is DRAW)
    if rival.move is not DRAW:
        first = theirs.moves[0]
        given_up = _given_up(referee, piles, ours, theirs, first)
        found = chain(
            _host_in_use(ours, theirs, first), found, given_up, _left_buried(piles, ours, theirs)
        )
    if not better.for_the_win and (reason := next(found, None)):
        return reason
    return Reason(Claim.RIVAL_IS_CLOSE if is_close else Claim.RIVAL_IS_WEAKER)


def _left_in_the_waste(
    piles: Piles, ours: _Course, theirs: _Course, *, draws: bool
) -> Iterator[Reason]:
    """The topmost of the cards that only the better plan takes from the waste."""
    taken = [copy for copy in ours.moved - theirs.moved if copy.pile == "w"]
    taken.sort(key=lambda copy: -copy.place)
    if taken and not any(copy.pile == "w" for copy in theirs.moved - ours.moved):
        buries = draws and hidden_stock(piles)
        yield Reason(Claim.RIVAL_BURIES if buries else Claim.RIVAL_LEAVES_WASTE, (taken[0],))


def _host_in_use(ours: _Course, theirs: _Course, first: Traced) -> Iterator[Reason]:
    """The better plan puts a card on the very one that the rival banks or covers."""
    if (lost := _top_lost_by(first)) and (lost not in theirs.moved or first.move.target == "f"):
        for move in ours.moves:
            if move.onto == lost and move.card not in theirs.moved:
                yield _lost_host(lost, move.card, banks=first.move.target == "f")


def _top_lost_by(move: Traced) -> Copy | None:
    """The top card of a column that a move banks or covers."""
    lost = move.card if move.move.target == "f" else move.onto
    return lost if lost and isinstance(lost.pile, int) else None


def _given_up(
    referee: Referee, piles: Piles, ours: _Course, theirs: _Course, first: Traced
) -> Iterator[Reason]:
    """What the rival move itself uses up, and the better plan keeps."""
    if (fill := first.fill) and fill.source == "stock":
        yield Reason(Claim.RIVAL_FILLS_BLIND, number=fill.column)
    elif fill and first.filler and fill.source == "waste" and first.card not in ours.moved:
        spent = Reason(Claim.RIVAL_SPENDS_FILL, (first.filler,), fill.column)
        yield from [spent] if hidden_stock(piles) else []
    banks = first.move.target == "f"
    if not (banks or first.onto) and theirs.end.columns.count(()) < ours.end.columns.count(()):
        yield Reason(Claim.RIVAL_SPENDS_SPACE)
    lost = _top_lost_by(first)
    # A card that the better plan builds is as good a host there, wherever it came from.
    if banks and ours.moves and ours.moves[0].card == first.card:
        lost = first.card
    gone = ours.banked if banks else ours.moved | theirs.moved
    if lost and lost not in ours.covered | gone:
        yield from _kept_for_later(referee, piles, lost, ours.moved | theirs.moved, banks=banks)
    if banks and first.card not in ours.banked and _is_one_place_for_two(piles, first.card):
        yield Reason(Claim.RIVAL_TAKES_PLACE, (first.card,))


def _kept_for_later(
    referee: Referee, piles: Piles, top: Copy, moved: set[Copy], *, banks: bool
) -> Iterator[Reason]:
    if not banks and not top.place:
        yield Reason(Claim.RIVAL_COVERS_LONE, (top,), int(top.pile))
    if guest := waiting_guest(referee, piles, top.card, moved):
        yield _lost_host(top, guest, banks=banks)
    if not banks and is_wanted_soon(piles, top.card):
        yield Reason(Claim.RIVAL_COVERS_WANTED, (top,))


def _lost_host(host: Copy, guest: Copy, *, banks: bool) -> Reason:
    return Reason(Claim.RIVAL_BANKS_HOST if banks else Claim.RIVAL_COVERS_HOST, (host, guest))


def _is_one_place_for_two(piles: Piles, copy: Copy) -> bool:
    height = height_of(copy.card, piles.base)
    return min(piles.heights[slot] for slot in slots_of(copy.card.suit, piles)) < height


def _left_buried(piles: Piles, ours: _Course, theirs: _Course) -> Iterator[Reason]:
    """Of the cards that only the better plan uncovers, the one that is wanted soonest."""
    covered = {copy for n in range(len(piles.columns)) for copy in copies_in(piles)[n + 1][:-1]}
    freed = [it for it in ours.uncovered if it in covered and it not in theirs.uncovered]
    split_off = {rider for move in theirs.moves if move.uncovers for rider in move.riders}
    if freed := [copy for copy in freed if copy not in theirs.moved | split_off]:
        soonest = min(freed, key=lambda copy: wait_of(piles, copy.card))
        yield Reason(Claim.RIVAL_LEAVES_BURIED, (soonest,), int(soonest.pile))
