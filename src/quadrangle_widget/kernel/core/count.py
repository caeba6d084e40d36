"""Plain counts. A learned score goes flat as a win nears, and these cannot."""

from __future__ import annotations

from .cards import CARDS, NO_CARD, SUITS, face_of, has, has_later_in_suit, height_of
from .state import HIGHER, LOWER, RESERVE, STOCK, WASTE, PackedRules, State, can_bank, hidden_cards

# The work that each of these stands for, in tenths of a move.
_CARD, _BREAK, _INVERSION, _FILLED_COLUMN = 10, 10, 10, 8
_CARD_NOT_BANKED, _ON_A_WANTED_CARD = 15, 3
_STILL_TO_COME = 50
_COMING_ROUND_AGAIN = 24
# With no redeal, the sooner a card is wanted the more it hurts to have it in the waste.
_BASE_CARD_IN_WASTE, _LESS_FOR_EACH_HEIGHT = 46, 3

_HEADWAY_OF_A_CARD_SEEN = 128


def plain_count(state: State, rules: PackedRules) -> int:
    """Less than zero by the work that is left."""
    work = work_in_rest(state, rules)
    for column in range(rules.columns):
        work += work_in_column(state, rules, column)
    return -work


def roundabout_work(state: State, rules: PackedRules) -> int:
    """What a search may add to the count, so that a win which it finds is a short one.

    Without it, cards are built into long columns that take dozens of moves to undo.
    """
    work = 0
    for column in range(rules.columns):
        card = state.top[column]
        work += _CARD_NOT_BANKED * state.size[column]
        for depth in range(state.size[column]):
            work += _ON_A_WANTED_CARD * depth if can_bank(state, face_of(card)) else 0
            card = state.under[card]
    return work


def work_in_column(state: State, rules: PackedRules, column: int) -> int:
    card = state.top[column]
    if card == NO_CARD:
        return 0
    work = _FILLED_COLUMN + _CARD * state.size[column]
    above = 0
    for _ in range(state.size[column] - 1):
        cover = face_of(card)
        above |= 1 << cover
        card = state.under[card]
        work += _BREAK * (1 - has(rules.hosts[cover], face_of(card)))
        work += _INVERSION * has_later_in_suit(above, face_of(card))
    return work


def work_in_rest(state: State, rules: PackedRules) -> int:
    """Of the reserve, the stock and the waste."""
    work = _STILL_TO_COME * state.size[RESERVE]
    if state.redealt < rules.redeals:
        return work + _COMING_ROUND_AGAIN * (state.size[STOCK] + state.size[WASTE])
    work += _STILL_TO_COME * state.size[STOCK]
    card, above = state.top[WASTE], 0
    for _ in range(state.size[WASTE]):
        face = face_of(card)
        work += _CARD + _BASE_CARD_IN_WASTE - _LESS_FOR_EACH_HEIGHT * height_of(face)
        work += _INVERSION * has_later_in_suit(above, face)
        above |= 1 << face
        card = state.under[card]
    return work


def headway(state: State) -> int:
    """Cards seen, and then cards banked. A game is stuck when no line adds to it."""
    total = _HEADWAY_OF_A_CARD_SEEN * (CARDS - hidden_cards(state) + state.face_down)
    for suit in range(SUITS):
        total += state.banked[suit][HIGHER] + state.banked[suit][LOWER]
    return total
