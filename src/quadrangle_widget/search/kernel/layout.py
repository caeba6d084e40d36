"""Where everything lies in the kernel's flat arrays.

A face is 4 * height + suit, its height counted from the base rank. A card is 2 * face + copy.
"""

from __future__ import annotations

from collections.abc import MutableSequence

Ints = MutableSequence[int]

NO_CARD = -1
# Each suit has its own "no face", NO_FACE + suit, so that a feature can name just a suit.
NO_FACE = 52
NO_SUIT = 56


class _Offsets:
    """Hands out consecutive stretches of an array."""

    def __init__(self) -> None:
        self.size = 0

    def __call__(self, length: int = 1) -> int:
        self.size += length
        return self.size - length


# Piles are numbered as columns from 0, then these. A move is 32 * source + target.
WASTE = 16
BANK = 17
DRAW = 32 * 18

# `cells`, one byte each: a state. Piles are linked lists.
_cell = _Offsets()
_cell(104)  # first, for each card, the card under it
TOP = _cell(WASTE + 1)
HEIGHT = _cell(8)  # by suit, the higher of a pair first
DRAWN = _cell()
CELLS = _cell.size

# `links`: what the search knows of a state.
_link = _Offsets()
PARENT = _link()
MOVE = _link()
KEY = _link()
SCORE = _link()
NEXT = _link()  # in its bucket
LINKS = _link.size

# `nodes`: the same for a graph, where several moves may lead to a state.
_node = _Offsets()
_node(LINKS)  # first, as in `links`; NEXT is the next state with the same hash slot
SEEN = _node()  # the last search that reached it
EDGES = _node()  # where its moves' results begin in `edges`, or 0 if they are not listed yet
EDGES_END = _node()
WINS = _node()  # set once a win is known from it
COLUMN_KEYS = _node(WASTE)
NODE = _node.size

# `buckets`: a priority queue for each count of cards drawn, as stacks of states by score.
BUCKETS = 2048
BUCKET_SHIFT = 5
ONE = 1024  # a score is the log of the odds of winning, times this

# `work`: the rules and the deal, then registers, then scratch space.
MAX_MOVES = 17 * 4 + 1
_work = _Offsets()
COLUMNS = _work()
STOCK_SIZE = _work()
STOCK = _work(104)
SIGHT = _work(104)  # the place that features give to the stock's nth card
HOST = _work(52)
GUEST = _work(52)
FAIR = _work()  # set for hints: no move may turn a card of the stock

ROOM = _work()  # how many states the arrays hold
SLOTS = _work()  # the size of the hash table, a power of two

STORED = _work()
WAITING = _work()
SPENT = _work()
LAYER = _work()
QUOTA = _work()
WIDTH = _work()
BEST = _work()
PEAK = _work(105)  # the highest bucket in use, by layer
SEARCHES = _work()
BEST_AT = _work()  # what SPENT was when BEST was found
PATIENCE = _work()  # for training: if set, a search stops this long after that
EDGES_USED = _work()
SORTS = _work()  # for hints: if set, a graph's states keep their columns in the order of their keys
OUTCOMES = _work(52)  # by face, the score that turning it up leads to

MOVES = _work(MAX_MOVES)
PLACE = _work(104)
PAIR = _work(NO_SUIT + 1)
WAIT = _work(52)
# For `easier_game`: each pile's top card, the spaces, each foundation's height, and counts by face.
TOPS = _work(WASTE + 1)
SPACES = _work()
REACHED = _work(8)
AT_HAND = _work(NO_SUIT)
TAKEN = _work(NO_SUIT)
HOSTS_FREE = _work(NO_SUIT)
# Six for each card, one for each step of a suit, three for each column, and the rest.
MAX_MARKS = 6 * 104 + 48 + 3 * 16 + 45
MARKS = _work(MAX_MARKS)
WORK = _work.size

# Why a run returns.
PAUSED, WON, EXHAUSTED, FULL = range(4)

# The places a card can be in, roughly from the easiest to reach to the hardest.
# "Late" means under a card of a later rank, and "inverted" under one of its own suit.
(
    BANKED,
    ON_TOP,
    IN_TOP_RUN,
    WASTE_TOP,
    UNDER_ONE_RUN,
    STOCK_SOON,
    UNDER_ONE_RUN_LATE,
    IN_STOCK,
    WASTE_SHALLOW,
    UNDER_RUNS,
    STOCK_FAR,
    UNDER_RUNS_LATE,
    WASTE_LATE,
    INVERTED,
    WASTE_DEEP,
    WASTE_INVERTED,
) = range(16)
PAIRS = 16 * 17 // 2

# `weights`: these tables, once for each stage of the stock.
_table = _Offsets()
W_STOCK = _table(105)  # cards left to draw
W_WASTE = _table(41)  # cards in the waste
W_SUIT = _table(14 * 14)  # the heights of a suit's foundations
W_TWINS = _table(13 * PAIRS)  # a rank, and the places of its twins
W_CHAIN = _table(3 * 16 * 16)  # how soon a face is wanted, its best place, the next face's
W_BREAK = _table(2 * 13 * 13)  # in a column, a rank on a rank that is not its host
W_HOSTS = _table(8 * PAIRS)  # a kind of run, and the places of its hosts
W_RUN = _table(8 * 13 * 2)  # a kind of run, how soon it is wanted, and if its twin is banked
W_GUESTS = _table(2 * PAIRS)  # a top card, alone or second of its face, and its guests' places
W_SHAPE = _table(5 * 13)  # a column's runs, and its bottom rank
W_BURIED = _table(12 * 13)  # in the waste, a card's depth and how soon it is wanted
W_COVER = _table(2 * 13 * 13)  # in the waste, a rank on a rank
W_WAY_OUT = _table(3 * PAIRS)  # in the waste, a card's depth and the places of its hosts
W_LOOSE = _table(5 * 8)  # spaces and lone cards that can leave, against the waste's size
STAGE = _table.size
STAGES = 5

# The network reads those features and these. "Piled" is in a column, or else in the waste.
N_RULES = _table(2)  # whether the last rank has a host
N_PRESSURE = _table(9 * 16)  # the stock's size against the waste's
N_COVERED = _table(4 * 13 * 13)  # piled, how soon a card is wanted against how soon its cover is
N_COVER_HOSTS = _table(2 * 4 * PAIRS)  # the same against the places of its cover's hosts
N_STEP = _table(16 * PAIRS)  # the places of a face's twins, and the best place of the next face
# After each of the easier game's three stages, played without the stock and again with it:
N_REACHED = _table(6 * 14 * 14)  # the heights of a suit's foundations
N_JAM = _table(6 * 13)  # how far the waste's top card is from being wanted
N_LEFT = _table(6 * 24 * 13)  # the waste's size, and the spaces
N_STUCK = _table(2 * 13 * 4)  # how far a column's top card is from being wanted, and its depth
INPUTS = _table.size

# `network`: a row of WIDE weights for each input, then the later layers.
WIDE = 48
NARROW = 32
_layer = _Offsets()
_layer(INPUTS * WIDE)
SECOND = _layer(WIDE * NARROW)
SECOND_BIAS = _layer(NARROW)
OUTPUT = _layer(NARROW)
DIRECT = _layer(WIDE)  # from the first layer straight to the output
NETWORK = _layer.size
UNIT_SHIFT = 8  # inputs' weights, biases and sums are in 256ths
WEIGHT_SHIFT = 11  # the other weights are in 2,048ths
SUMS = 5 * WIDE + NARROW
