"""The moves that a search tries from a state."""

from __future__ import annotations

from .cards import CARDS, COPIES, HEIGHTS, NO_CARD, SUITS, face_at, face_of, has, height_of, suit_of
from .play import AFTER_DRAWS, BANK, CARRIED, DRAW, NO_MOVE, foundation, move_of, source_of
from .records import Int32, Int64, Record, array, one, record
from .state import (
    HIGHER,
    LOWER,
    MOST_COLUMNS,
    NO_PILE,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
    can_bank,
    comes_up,
    fill_source,
    hides_stock,
    is_cycling,
    is_on_host,
)

# Eight cards for each column, two for each foundation, any card or group to a space, and a draw.
MOST_MOVES = 8 * MOST_COLUMNS + 2 * SUITS * COPIES + CARDS + MOST_COLUMNS + 1
# Where a dominant bank may be made from.
NOWHERE, FROM_COLUMNS, FROM_WASTE_TOO = range(3)


@record
class Pruning(Record):
    """Which moves are left out. No win is lost by them, unless `packing` has allowed short cuts."""

    dominant_banks = one(Int32)
    # If set, and no card is hidden from the search, more banks are dominant: see `dominant_bank`.
    more_banks = one(Int32)
    # If set, what lies on a host is built elsewhere only to uncover a card that can be banked.
    few_shuffles = one(Int32)
    every_take_back = one(Int32)  # or else only those of a card whose guest is waiting
    skips_draws = one(Int32)  # if set, a card is played with the draws that bring it up


@record
class MoveList(Record):
    showing = one(Int64)  # the set of faces on top of the columns
    space = one(Int32)  # an empty column, or NO_PILE. Any other would do as well
    count = one(Int32)
    moves = array(Int32, MOST_MOVES)


def list_moves(state: State, rules: PackedRules, pruning: Pruning, listed: MoveList) -> None:
    listed.count = 0
    dominant = dominant_bank(state, rules, pruning)
    if dominant != NO_MOVE:
        _add(listed, dominant)
        return
    listed.showing, listed.space = 0, NO_PILE
    for column in range(rules.columns):
        if state.top[column] == NO_CARD:
            listed.space = column
        else:
            listed.showing |= 1 << face_of(state.top[column])

    unseen = rules.fair != 0 and hides_stock(state)
    may_empty = not unseen or fill_source(state, rules) != STOCK
    for column in range(rules.columns):
        if state.size[column] > (0 if may_empty else 1):
            _add_column(state, rules, pruning, listed, column, may_empty)
    skipping = pruning.skips_draws != 0 or is_cycling(state, rules)
    if skipping:
        _add_drawn_cards(state, rules, listed)
    for pile in range(RESERVE if skipping else WASTE, RESERVE + 1):
        if state.top[pile] != NO_CARD:
            _add_card(state, rules, listed, move_of(pile, 0), state.top[pile], True)
    if rules.take_back:
        _add_take_backs(state, rules, pruning, listed)
    can_redeal = state.size[WASTE] > 0 and state.redealt < rules.redeals
    if (state.size[STOCK] > 0 or can_redeal) and not (unseen or skipping):
        _add(listed, DRAW)


def _add(listed: MoveList, move: int) -> None:
    listed.moves[listed.count] = move
    listed.count += 1


def _add_card(
    state: State, rules: PackedRules, listed: MoveList, move: int, card: int, to_space: bool
) -> None:
    """Here and in `_add_builds`, `move` lacks only its target."""
    if can_bank(state, face_of(card)):
        _add(listed, move + BANK)
    _add_builds(state, rules, listed, move, face_of(card), to_space)


def _add_builds(
    state: State, rules: PackedRules, listed: MoveList, move: int, face: int, to_space: bool
) -> None:
    hosts = listed.showing & rules.hosts[face]
    if hosts:
        for target in range(rules.columns):
            top = state.top[target]
            if top != NO_CARD and has(hosts, face_of(top)) and target != source_of(move):
                _add(listed, move + target)
    if to_space and listed.space != NO_PILE:
        _add(listed, move + listed.space)


def _add_column(
    state: State,
    rules: PackedRules,
    pruning: Pruning,
    listed: MoveList,
    column: int,
    may_empty: bool,
) -> None:
    """The moves of its top card, and then of each group, from the smallest up."""
    card, move = state.top[column], move_of(column, 0)
    if can_bank(state, face_of(card)):
        _add(listed, move + BANK)
    while state.under[card] != NO_CARD:
        under, hosted = state.under[card], rules.moves_groups and is_on_host(state, rules, card)
        is_idle = pruning.few_shuffles and hosted and not can_bank(state, face_of(under))
        if (move < CARRIED or rules.partial_runs) and not is_idle:
            _add_builds(state, rules, listed, move, face_of(card), True)
        if not hosted:
            return
        card, move = under, move + CARRIED
    if may_empty:
        _add_builds(state, rules, listed, move, face_of(card), False)


def _add_drawn_cards(state: State, rules: PackedRules, listed: MoveList) -> None:
    """The draws that bring a card up are one move with the play of it, so a draw is no move."""
    for pile in (WASTE, STOCK):
        step = 1 if pile == STOCK else -1
        card, size = state.top[pile], state.size[WASTE] + max(step, 0)
        while card != NO_CARD:
            if comes_up(state, rules, size):
                _add_card(state, rules, listed, size * AFTER_DRAWS + move_of(WASTE, 0), card, True)
            card, size = state.under[card], size + step


def _add_take_backs(state: State, rules: PackedRules, pruning: Pruning, listed: MoveList) -> None:
    every = pruning.every_take_back != 0
    waiting = listed.showing
    for pile in (WASTE, RESERVE):
        if state.top[pile] != NO_CARD:
            waiting |= 1 << face_of(state.top[pile])
    for suit in range(SUITS):
        banked = state.banked[suit]
        for which in range(COPIES - rules.packs, COPIES):
            # Of two equal foundations the lower gives the card, so that it stays the lower.
            if banked[which] and (which == LOWER or banked[HIGHER] > banked[LOWER]):
                face, source = face_at(banked[which] - 1, suit), foundation(suit, which)
                if every or waiting & rules.guests[face]:
                    _add_builds(state, rules, listed, move_of(source, 0), face, every)


def dominant_bank(state: State, rules: PackedRules, pruning: Pruning) -> int:
    """A bank that is as good as any other move, so that no other need be tried; or NO_MOVE.

    Its twin can follow, none of its guests is left, and no fill or later draw changes. With
    `more_banks`, a guest may be left if it is as spare itself, and the bank may take a card off the
    reserve: whatever that card could do from there, it can do from a column of its own.
    """
    if pruning.dominant_banks == NOWHERE or state.face_down:
        return NO_MOVE
    more = pruning.more_banks != 0 and rules.fair == 0
    for column in range(rules.columns):
        if _is_spare(state, rules, state.top[column], more) and (
            more or state.size[column] > 1 or _never_fills(state, rules)
        ):
            return move_of(column, BANK)
    if pruning.dominant_banks == FROM_WASTE_TOO and _is_spare(state, rules, state.top[WASTE], more):
        return move_of(WASTE, BANK)
    if more and _is_spare(state, rules, state.top[RESERVE], more):
        return move_of(RESERVE, BANK)
    return NO_MOVE


def _is_spare(state: State, rules: PackedRules, card: int, guests_may_follow: bool) -> bool:
    face = face_of(card)
    if card == NO_CARD or state.banked[suit_of(face)][LOWER] != height_of(face):
        return False
    # Its guests, then theirs, and so on. A suit is next at one height only, so this soon ends.
    guests, height = rules.guests[face], height_of(face)
    while guests:
        height, theirs = height - 1 if height else HEIGHTS - 1, 0
        for suit in range(SUITS):
            guest, banked = face_at(height, suit), state.banked[suit][LOWER]
            if has(guests, guest) and banked <= height:
                if banked < height or not guests_may_follow:
                    return False
                theirs |= rules.guests[guest]
        guests = theirs
    return True


def _never_fills(state: State, rules: PackedRules) -> bool:
    spent = rules.fills[0] == RESERVE and state.size[RESERVE] == 0
    return rules.fills[1 if spent else 0] == NO_PILE
