"""Where each card lies, as the network's features speak of it."""

from __future__ import annotations

from .cards import (
    CARDS,
    FACES,
    HEIGHTS,
    NO_CARD,
    SUITS,
    face_at,
    face_of,
    first_copy,
    has,
    has_later,
    has_later_in_suit,
)
from .records import Int8, Int16, Record, array, record
from .state import (
    HIGHER,
    KINDS,
    LOWER,
    ON_FOUNDATION,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
    comes_up,
    hides_stock,
    is_cycling,
)

# The places a card can be in, roughly from the easiest to reach to the hardest.
# "Late" means under a card of a later rank, and "inverted" under one of its own suit.
# IN_STOCK is any hidden card while the stock has some. In a stock that cycles and has been seen,
# a card that draws can bring up counts as the waste's top.
PLACES = 16
(
    BANKED,
    ON_TOP,
    IN_TOP_RUN,
    WASTE_TOP,
    UNDER_ONE_RUN,
    RESERVE_TOP,
    UNDER_ONE_RUN_LATE,
    IN_STOCK,
    WASTE_SHALLOW,
    UNDER_RUNS,
    IN_RESERVE,
    UNDER_RUNS_LATE,
    WASTE_LATE,
    INVERTED,
    WASTE_DEEP,
    WASTE_INVERTED,
) = range(PLACES)
# A *pair* is the places of two cards, in either order, as one number.
PAIRS = PLACES * (PLACES + 1) // 2


@record
class Places(Record):
    of_card = array(Int8, CARDS)
    nearest = array(Int8, FACES)  # the better place of those of its copies that are in play
    wait = array(Int8, FACES)  # how many cards must be banked before it can be
    twins = array(Int16, FACES)  # the pair of its two copies
    of_kind = array(Int16, KINDS)  # the pair of the two best placed cards of a kind


def pair_of(near: int, far: int) -> int:
    return (far * (far + 1) >> 1) + near


def find_places(state: State, rules: PackedRules, places: Places) -> None:
    for card in range(CARDS):
        places.of_card[card] = BANKED if state.under[card] == ON_FOUNDATION else IN_STOCK
    _place_reserve(state, places)
    if is_cycling(state, rules):
        _place_cycling_cards(state, rules, places)
    else:
        _place_waste(state, places)
    for column in range(rules.columns):
        _place_column(state, rules, places, column)
    _place_faces(state, places)


def _place_reserve(state: State, places: Places) -> None:
    card = state.top[RESERVE]
    while card != NO_CARD and not hides_stock(state):
        places.of_card[card] = IN_RESERVE
        card = state.under[card]
    if state.top[RESERVE] != NO_CARD and not state.face_down:
        places.of_card[state.top[RESERVE]] = RESERVE_TOP


def _place_cycling_cards(state: State, rules: PackedRules, places: Places) -> None:
    for pile in (WASTE, STOCK):
        step = 1 if pile == STOCK else -1
        card, size = state.top[pile], state.size[WASTE] + max(step, 0)
        while card != NO_CARD:
            if comes_up(state, rules, size):
                places.of_card[card] = WASTE_TOP
            else:
                next_up = comes_up(state, rules, size + 1)
                places.of_card[card] = WASTE_SHALLOW if next_up else WASTE_LATE
            card, size = state.under[card], size + step


def _place_waste(state: State, places: Places) -> None:
    card, above = state.top[WASTE], 0
    for depth in range(state.size[WASTE]):
        buried = WASTE_SHALLOW if depth < 3 else WASTE_LATE if depth < 8 else WASTE_DEEP
        place = buried if depth else WASTE_TOP
        places.of_card[card] = WASTE_INVERTED if has_later_in_suit(above, face_of(card)) else place
        above |= 1 << face_of(card)
        card = state.under[card]


def _place_column(state: State, rules: PackedRules, places: Places, column: int) -> None:
    card = state.top[column]
    if card == NO_CARD:
        return
    places.of_card[card] = ON_TOP
    above = runs_above = 0
    for _ in range(state.size[column] - 1):
        cover = face_of(card)
        above |= 1 << cover
        card = state.under[card]
        face = face_of(card)
        runs_above += 1 - has(rules.hosts[cover], face)
        late = has_later(above, face)
        under_one = UNDER_ONE_RUN_LATE if late else UNDER_ONE_RUN
        under_more = UNDER_RUNS_LATE if late else UNDER_RUNS
        place = IN_TOP_RUN if runs_above == 0 else under_one if runs_above == 1 else under_more
        places.of_card[card] = INVERTED if has_later_in_suit(above, face) else place


def _place_faces(state: State, places: Places) -> None:
    for face in range(FACES):
        one, other = places.of_card[first_copy(face)], places.of_card[first_copy(face) + 1]
        near, far = min(one, other), max(one, other)
        places.nearest[face] = far if near == BANKED else near
        # Unless the game is mixed, each face is a kind of its own.
        places.twins[face] = places.of_kind[face] = pair_of(near, far)
    for suit in range(SUITS):
        higher, lower = state.banked[suit][HIGHER], state.banked[suit][LOWER]
        for height in range(HEIGHTS):
            places.wait[face_at(height, suit)] = height - (higher if higher <= height else lower)
