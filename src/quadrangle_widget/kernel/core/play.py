"""Moves as numbers, and what each does to a state."""

from __future__ import annotations

from .cards import CARDS, COPIES, NO_CARD, face_at, face_of, first_copy, height_of, suit_of
from .state import (
    ENDLESS,
    HIGHER,
    LOWER,
    NO_PILE,
    ON_FOUNDATION,
    PILES,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
    fill_source,
    head_of,
    hides_stock,
)

# A move's target is a pile or BANK. Its source is a pile, or what `foundation` gives.
BANK, FIRST_FOUNDATION = PILES, PILES + 1
_PLACE_BITS = 5
_PLACE_MASK = (1 << _PLACE_BITS) - 1
# Added to a move: CARRIED for each card that rides on the one that moves, and AFTER_DRAWS times a
# number if the stock is first gone through until the waste holds that many cards.
CARRIED = 1 << 2 * _PLACE_BITS
AFTER_DRAWS = CARRIED << CARDS.bit_length()
_CARRIED_MASK = AFTER_DRAWS - CARRIED
NO_MOVE = -1


def move_of(source: int, target: int) -> int:
    return (source << _PLACE_BITS) + target


def source_of(move: int) -> int:
    return (move >> _PLACE_BITS) & _PLACE_MASK


def target_of(move: int) -> int:
    return move & _PLACE_MASK


def size_of(move: int) -> int:
    return ((move & _CARRIED_MASK) >> 2 * _PLACE_BITS) + 1


def foundation(suit: int, which: int) -> int:
    return FIRST_FOUNDATION + COPIES * suit + which


DRAW = move_of(STOCK, WASTE)


def play(state: State, rules: PackedRules, move: int) -> None:
    """Make a move and its forced fills."""
    source, target = source_of(move), target_of(move)
    if move == DRAW:
        _draw(state, rules)
        for column in range(rules.columns):
            _fill(state, rules, column)
        return
    if move & _CARRIED_MASK:
        _move_group(state, source, target, size_of(move))
    elif source >= FIRST_FOUNDATION:
        _put(state, _take_back(state, source), target)
    else:
        if move >= AFTER_DRAWS:
            _turn_to(state, move // AFTER_DRAWS)
        card = _take(state, rules, source)
        if target == BANK:
            _bank(state, card)
        else:
            _put(state, card, target)
    if source < WASTE:
        _fill(state, rules, source)


def turn_card(state: State, rules: PackedRules) -> None:
    """At a stop: the reserve's top card if that is face down, and otherwise the stock's."""
    if state.face_down:
        state.face_down = 0
    else:
        play(state, rules, DRAW)


def rewind(state: State, rules: PackedRules) -> None:
    """Make one state of all those that draws alone lead round, if the stock cycles and is known."""
    if rules.cycles and not (rules.fair and hides_stock(state)):
        state.redealt = 1
        if state.size[STOCK] == 0 or rules.whole_draws[state.size[WASTE]]:
            _turn_to(state, 0)


def exchange(state: State, one: int, other: int) -> None:
    """Each of two cards takes the place of the other."""
    for card in range(CARDS):
        state.under[card] = _exchanged(state.under[card], one, other)
    for pile in range(PILES):
        state.top[pile] = _exchanged(state.top[pile], one, other)
    state.under[one], state.under[other] = state.under[other], state.under[one]


def _exchanged(card: int, one: int, other: int) -> int:
    return other if card == one else one if card == other else card


def _draw(state: State, rules: PackedRules) -> None:
    if state.size[STOCK]:
        _turn_to(state, state.size[WASTE] + min(state.size[STOCK], rules.draw))
    else:
        _turn_to(state, 0)
        state.redealt = 1 if rules.redeals == ENDLESS else state.redealt + 1


def _turn_to(state: State, size: int) -> None:
    """Move cards between the stock and the waste until the waste has this many."""
    while state.size[WASTE] < size:
        _put(state, _lift(state, STOCK), WASTE)
    while state.size[WASTE] > size:
        _put(state, _lift(state, WASTE), STOCK)


def _fill(state: State, rules: PackedRules, column: int) -> None:
    if state.top[column] == NO_CARD:
        source = fill_source(state, rules)
        if source != NO_PILE:
            _put(state, _take(state, rules, source), column)


def _move_group(state: State, source: int, target: int, size: int) -> None:
    head = head_of(state, source, size)
    uncovered, state.under[head] = state.under[head], state.top[target]
    state.top[target], state.top[source] = state.top[source], uncovered
    state.size[target] += size
    state.size[source] -= size


def _bank(state: State, card: int) -> None:
    banked = state.banked[suit_of(face_of(card))]
    banked[HIGHER if banked[HIGHER] == height_of(face_of(card)) else LOWER] += 1
    state.under[card] = ON_FOUNDATION


def _take_back(state: State, source: int) -> int:
    suit, which = divmod(source - FIRST_FOUNDATION, COPIES)
    state.banked[suit][which] -= 1
    card = first_copy(face_at(state.banked[suit][which], suit))
    return card if state.under[card] == ON_FOUNDATION else card + 1


def _take(state: State, rules: PackedRules, pile: int) -> int:
    if pile == RESERVE and rules.fair and state.size[RESERVE] > 1:
        state.face_down = 1
    return _lift(state, pile)


def _lift(state: State, pile: int) -> int:
    card = state.top[pile]
    state.top[pile] = state.under[card]
    state.size[pile] -= 1
    return card


def _put(state: State, card: int, pile: int) -> None:
    state.under[card] = state.top[pile]
    state.top[pile] = card
    state.size[pile] += 1
