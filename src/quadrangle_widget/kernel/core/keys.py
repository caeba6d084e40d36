"""Telling states apart. A state's key is the sum of its columns' keys and of `rest_key`.

Keys also break ties between equal scores, so to change one changes what the searches find.
"""

from __future__ import annotations

from .cards import NO_CARD, face_of
from .state import RESERVE, STOCK, WASTE, PackedRules, State

KEY_BITS = 30
KEY_MASK = (1 << KEY_BITS) - 1


def pile_key(state: State, pile: int) -> int:
    key = 0 if pile < WASTE else 61 + pile
    card = state.top[pile]
    for _ in range(state.size[pile]):
        key = ((key + face_of(card) + 1) * 747796405) & KEY_MASK
        key ^= key >> 13
        card = state.under[card]
    return key


def rest_key(state: State) -> int:
    """The reserve, and the stock until a redeal, only shrink, so their sizes tell them apart."""
    key = pile_key(state, WASTE) + state.size[RESERVE] * 668265263
    if state.redealt:
        key += pile_key(state, STOCK) + state.redealt * 374761393
    else:
        key += state.size[STOCK] * 277803737
    return key & KEY_MASK


def same_rest(state: State, other: State) -> bool:
    """Exact if one led to the other, since cards leave these piles but never change their order."""
    return (
        (state.size[WASTE] == other.size[WASTE])
        & (state.size[STOCK] == other.size[STOCK])
        & (state.size[RESERVE] == other.size[RESERVE])
        & (state.redealt == other.redealt)
    )


def same_state(state: State, other: State, rules: PackedRules) -> bool:
    """Equal but for the order of the columns. Proofs rest on this, never on keys alone."""
    if not same_rest(state, other) or state.face_down != other.face_down:
        return False
    columns = rules.columns
    matched = 0
    for column in range(columns):
        before = matched
        for step in range(columns):
            match = column + step if column + step < columns else column + step - columns
            if not (matched >> match) & 1 and _same_pile(state, column, other, match):
                matched |= 1 << match
                break
        if matched == before:
            return False
    if state.redealt and not _same_pile(state, STOCK, other, STOCK):
        return False
    return _same_pile(state, WASTE, other, WASTE)


def _same_pile(state: State, pile: int, other: State, other_pile: int) -> bool:
    card, other_card = state.top[pile], other.top[other_pile]
    while card != NO_CARD and face_of(card) == face_of(other_card):
        card, other_card = state.under[card], other.under[other_card]
    return card == other_card
