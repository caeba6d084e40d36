"""A position and its rules, as the kernel holds them."""

from __future__ import annotations

from .cards import CARDS, COPIES, FACES, HEIGHTS, NO_CARD, SUITS, face_of, has, height_of, suit_of
from .records import Int8, Int32, Int64, Record, array, grid, one, record

MOST_COLUMNS = 16
# The columns are numbered from 0, and these piles follow.
WASTE, RESERVE, STOCK, PILES = range(MOST_COLUMNS, MOST_COLUMNS + 4)
NO_PILE = -1
ON_FOUNDATION = -2
# A suit's two foundations. One pack is played as two, with the higher complete from the start.
HIGHER, LOWER = range(COPIES)
ENDLESS = 100
# Faces that take the same guests are of one *kind*, which has the number of the first of them.
# Where a face has no host or no guest, its kind of them is NO_KIND.
NO_KIND = FACES
KINDS = FACES + 1


@record
class State(Record):
    under = array(Int8, CARDS)  # the card under each card, or NO_CARD, or ON_FOUNDATION
    top = array(Int8, PILES)
    size = array(Int8, PILES)
    banked = grid(Int8, SUITS, COPIES)  # the cards on each foundation
    redealt = one(Int8)
    face_down = one(Int8)  # set in a fair search once the reserve's top card has gone


@record
class PackedRules(Record):
    hosts = array(Int64, FACES)  # the set of faces that each may go on
    guests = array(Int64, FACES)  # and that may go on it
    kind = array(Int8, FACES)
    host_kind = array(Int8, FACES)
    guest_kind = array(Int8, FACES)
    fills = array(Int8, 4)  # the piles that a space fills from, and then NO_PILE
    # Whether a number of cards is a whole number of draws. To divide would take far longer.
    whole_draws = array(Int8, CARDS + 1)
    columns = one(Int32)
    packs = one(Int32)
    hostless = one(Int32)  # the lowest height that has no host, or HEIGHTS
    draw = one(Int32)  # cards at a time
    redeals = one(Int32)  # or ENDLESS
    moves_groups = one(Int32)  # set if a column that is one run moves in one piece
    partial_runs = one(Int32)  # and if any run at its top does
    take_back = one(Int32)
    # Set if the stock can be gone through at will, and no fill depends on where it stands.
    cycles = one(Int32)
    mixed = one(Int32)  # set if there is a reserve, the stock cycles, or suits mix in a column
    fair = one(Int32)  # set for hints: no hidden card is looked at


def can_bank(state: State, face: int) -> bool:
    banked = state.banked[suit_of(face)]
    return (banked[HIGHER] == height_of(face)) | (banked[LOWER] == height_of(face))


def head_of(state: State, column: int, size: int) -> int:
    """The lowest of this many cards at the top of a column."""
    card = state.top[column]
    for _ in range(size - 1):
        card = state.under[card]
    return card


def is_on_host(state: State, rules: PackedRules, card: int) -> bool:
    under = state.under[card]
    return under != NO_CARD and has(rules.hosts[face_of(card)], face_of(under)) != 0


def fill_source(state: State, rules: PackedRules) -> int:
    index = 0
    while rules.fills[index] != NO_PILE and state.size[rules.fills[index]] == 0:
        index += 1
    return rules.fills[index]


def hides_stock(state: State) -> bool:
    return state.size[STOCK] > 0 and state.redealt == 0


def is_cycling(state: State, rules: PackedRules) -> bool:
    """Whether the stock cycles and has been seen."""
    return rules.cycles != 0 and state.redealt != 0


def comes_up(state: State, rules: PackedRules, size: int) -> bool:
    """Whether draws alone can leave the waste with this many cards."""
    ahead = size - state.size[WASTE]
    return (
        (rules.cycles != 0 and rules.whole_draws[size] != 0)
        or ahead == state.size[STOCK]
        or (ahead >= 0 and rules.whole_draws[ahead] != 0)
    )


def cards_to_draw(state: State) -> int:
    return state.size[STOCK] + state.size[WASTE]


def hidden_cards(state: State) -> int:
    """How many cards a player has yet to see."""
    stock = 0 if state.redealt else state.size[STOCK]
    return stock + max(state.size[RESERVE] - 1, 0) + state.face_down


def is_won(state: State) -> bool:
    complete = 0
    for suit in range(SUITS):
        complete += state.banked[suit][LOWER]
    return complete == SUITS * HEIGHTS
