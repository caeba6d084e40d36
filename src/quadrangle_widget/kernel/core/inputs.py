"""The network's inputs. Each is a number, such as `SUIT[9][4]` for foundations of 9 and 4 cards.

The *features* of a state are the inputs that are true of it. A *wait* is how many cards must be
banked before a card can be. A change here or to a feature's meaning calls for new weights.
"""

from __future__ import annotations

from .cards import CARDS, HEIGHTS, SUITS
from .places import PAIRS, PLACES
from .records import Int16, Int32, Numbering, Record, array, grid, record
from .state import MOST_COLUMNS

_EITHER = 2
_WAITS = HEIGHTS
_FOUNDATION_SIZES = HEIGHTS + 1
# Whether a run has more than one card, lies under another, and is at its column's bottom.
_RUN_KINDS = 8
# The relaxation's three stages, played without the stock and again with it.
_STAGES = 6
# A *bridge* is the work that it takes to lay a host for a card.
BRIDGES = 8
# How a card of the reserve or of a seen stock lies.
_LIES = 5
# The cards that are hidden, in eights.
_PERIODS = 9

_inputs = Numbering()
_block = _inputs.block
STOCK = _block(CARDS + 1)  # cards left to draw
WASTE = _block(41)  # cards in the waste
SUIT = _block(_FOUNDATION_SIZES, _FOUNDATION_SIZES)
TWINS = _block(HEIGHTS, PAIRS)
CHAIN = _block(3, PLACES, PLACES)  # how soon a face is wanted, its best place, the next face's
BREAK = _block(_EITHER, HEIGHTS, HEIGHTS)  # in a column, a rank on one that is not its host
HOSTS = _block(_RUN_KINDS, PAIRS)  # a run, and the places of its hosts
RUN = _block(_RUN_KINDS, _WAITS, _EITHER)  # a run, its wait, and if its twin is banked
GUESTS = _block(_EITHER, PAIRS)  # a top card, alone or second of its face, and its guests' places
SHAPE = _block(5, HEIGHTS)  # a column's runs, and its bottom rank
BURIED = _block(12, _WAITS)  # in the waste, a card's depth and its wait
COVER = _block(_EITHER, HEIGHTS, HEIGHTS)  # in the waste, a rank on a rank, in one suit or not
WAY_OUT = _block(3, PAIRS)  # in the waste, a card's depth and the places of its hosts
LOOSE = _block(5, 8)  # spaces and lone cards that can leave, against the waste's size
RULES = _block(_EITHER)  # whether the last rank has a host
PRESSURE = _block(9, 16)  # the stock's size against the waste's
# A covered card: if it is in the waste, if its cover is of another suit, and the waits of both.
COVERED = _block(_EITHER, _EITHER, _WAITS, _WAITS)
COVER_HOSTS = _block(_EITHER, 4, PAIRS)  # likewise, how soon it is wanted, and its cover's hosts
STEP = _block(PLACES, PAIRS)  # the best place of the next face, and the places of a face's twins

# After each stage of the relaxation:
REACHED = _block(_STAGES, _FOUNDATION_SIZES, _FOUNDATION_SIZES)
JAM = _block(_STAGES, _WAITS)  # the wait of the waste's top card
LEFT = _block(_STAGES, 24, 13)  # the waste's size, and the spaces
STUCK = _block(2, _WAITS, 4)  # the stage, the wait of a column's top card, and the cards under it

SPACES = _block(MOST_COLUMNS + 1, 9)  # the columns, and how many of them are open

# In mixed games. First the reserve's size, if it is face down, if the stock is seen, and its size.
RESERVE = _block(14, _EITHER, _EITHER, 12)
LOOSE_CARD = _block(_LIES, _WAITS, BRIDGES)  # a card of the reserve or of a seen stock
LOOSE_HOSTS = _block(_LIES, PAIRS)  # the same, and the places of its hosts
NEIGHBOUR = _block(_EITHER, BRIDGES, BRIDGES)  # in a seen stock, how easily a card and its cover go
HEAD = _block(4, _WAITS, BRIDGES)  # a column's length, and its bottom card
TAIL = _block(HEIGHTS, HEIGHTS)  # a column's length, and its top rank
# A card of the reserve after the relaxation: with the stock or not, hidden, its wait, hosted.
RESERVE_GAP = _block(_EITHER, _EITHER, 8, _EITHER)

# After the playout: a suit's foundations, with many cards in the stock or few; for four sizes of
# the stock, the cards left in all and in the waste; and, won or not, its builds and spaces used.
PLAYED_OUT = _block(_EITHER, _FOUNDATION_SIZES, _FOUNDATION_SIZES)
UNPLAYED = _block(4, CARDS // 4 + 1)
UNPLAYED_WASTE = _block(4, 16)
PLAYOUT_WORK = _block(_EITHER, 10, 8)

# The rules that a near variant may change. Most count for more while more cards are to come.
COLUMNS = _block(MOST_COLUMNS + 1, _PERIODS)
DRAW = _block(3, _PERIODS)
PARTIAL_RUNS = _block(_EITHER, _PERIODS)
REDEALS = _block(3, 21)  # those that are left, against the waste's size
HOSTLESS = _block(HEIGHTS + 1)  # the lowest height that has no host
INPUTS = _inputs.count

# Each feature belongs to a suit, or else to the whole state.
NO_SUIT = SUITS
OWNERS = SUITS + 1
# Of one owner. No card gives more than ten, and its suit as a whole 53.
MOST_FEATURES = 10 * CARDS // SUITS + 53


@record
class Features(Record):
    count = array(Int32, OWNERS)
    inputs = grid(Int16, OWNERS, MOST_FEATURES)


def add_feature(features: Features, owner: int, number: int) -> None:
    count = features.count[owner]
    features.inputs[owner][count] = number
    features.count[owner] = count + 1
