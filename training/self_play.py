"""The network plays itself, and each table that it draws from becomes an example to learn from.

An example is a pair: the table chosen, and a rival that the same search reached. Both then get the
same card, so the difference between their results holds little luck, and that difference is what
a choice of move rests on. The target for each is a TD(lambda) return.
"""

import numba
import numpy as np
from learning import aligned

import quadrangle_widget as qw
from quadrangle_widget.search.kernel import explore, inputs, native, packing, table
from quadrangle_widget.search.kernel import layout as L

GAMES = ("quadrangle", "corona")
LAMBDA = 0.7
# The share of examples that get a rival, which doubles their cost.
RIVALS = 0.6
# A turn's search stops this many moves after its last improvement, or at the most.
PATIENCE, MOST_MOVES = 150, 1_500
MOVES_AT_THE_END = 10_000
STATES = MOVES_AT_THE_END + 2 * L.MAX_MOVES
# Most games stop once the score is this far from even, as the rest would teach little.
DECIDED = 4.0
MOST_TURNS = 70
# A table as an example: where the rows of each suit and of the whole table end, then the rows.
EXAMPLE = 5 + L.MAX_MARKS

jit = numba.njit(nogil=True)


@jit
def chance_of(score):
    return 1 / (1 + np.exp(-score / L.ONE))


@jit
def shuffle(cells, work, random):
    """Deal again: the same places, with the cards that are not banked exchanged at random."""
    before = cells[: L.CELLS].copy()
    cards, count = work[L.STOCK : L.STOCK + 104].copy(), work[L.STOCK_SIZE]
    for column in range(work[L.COLUMNS]):
        card = before[L.TOP + column]
        while card != L.NO_CARD:
            cards[count] = card
            count += 1
            card = before[card]
    for index in range(count - 1, 0, -1):
        other = int(random.random() * (index + 1))
        cards[index], cards[other] = cards[other], cards[index]
    dealt = work[L.STOCK_SIZE]
    work[L.STOCK : L.STOCK + dealt] = cards[:dealt]
    for column in range(work[L.COLUMNS]):
        cells[L.TOP + column] = L.NO_CARD
        card = before[L.TOP + column]
        while card != L.NO_CARD:
            table.put(cells, 0, cards[dealt], column)
            dealt += 1
            card = before[card]


@jit
def search(buffers, start):
    """Search from a table, and give the chance of the best that it reaches."""
    cells, nodes, work = buffers[0], buffers[1], buffers[5]
    cells[: L.CELLS] = start
    work[L.FAIR] = start[L.DRAWN] < work[L.STOCK_SIZE]
    work[L.SLOTS] = 128 if work[L.FAIR] else 2048
    work[L.PATIENCE] = PATIENCE if work[L.FAIR] else 0
    arrays = native.pointers(buffers)
    explore.clear(arrays)
    root = explore.reach(arrays, 0, -1)
    outcome = explore.explore(arrays, root, MOST_MOVES if work[L.FAIR] else MOVES_AT_THE_END)
    if not work[L.FAIR]:
        return 1.0 if outcome == L.WON else 0.0
    return chance_of(nodes[work[L.BEST] * L.NODE + L.SCORE])


@jit
def note(example, cells, work):
    """Write a table's rows, sorted by whose they are."""
    end = inputs.mark_inputs(cells, 0, work)
    example[:5] = 0
    for mark in work[L.MARKS : end]:
        example[4 if mark & 63 == L.NO_SUIT else mark & 3] += 1
    start = 5
    for owner in range(5):
        start, example[owner] = start + example[owner], start
    for mark in work[L.MARKS : end]:
        owner = 4 if mark & 63 == L.NO_SUIT else mark & 3
        example[example[owner]] = (mark >> 6) + work[L.PAIR + (mark & 63)]
        example[owner] += 1


@jit
def rival_of(nodes, work, chosen, random):
    """Another state of the last search, mostly a good one. 0 if there is none."""
    rival, highest = 0, -np.inf
    for state in range(1, work[L.STORED] + 1):
        # Gumbel noise: the highest is then a draw from the softmax of the scores.
        blurred = nodes[state * L.NODE + L.SCORE] - 0.15 * L.ONE * np.log(-np.log(random.random()))
        if state != chosen and blurred > highest:
            rival, highest = state, blurred
    return rival


@jit
def play_game(buffers, random, examples, targets):
    """Play a fresh deal. Returns the number of examples, and the result if no move was careless."""
    cells, nodes, work = buffers[0], buffers[1], buffers[5]
    shuffle(cells, work, random)
    # People ask about their own games too, so some of these have careless turns.
    careless = 0.3 * random.random() if random.random() < 0.2 else 0.0
    to_the_end = random.random() < 0.15
    expected = np.zeros(MOST_TURNS)
    turns = 0
    best = search(buffers, cells[: L.CELLS].copy())
    while work[L.FAIR] and (to_the_end or abs(np.log(best / (1 - best + 1e-12))) < DECIDED):
        chosen = work[L.BEST]
        if random.random() < careless:
            chosen = 1 + int(random.random() * work[L.STORED])
        expected[turns] = chance_of(nodes[chosen * L.NODE + L.SCORE])
        rival = rival_of(nodes, work, chosen, random) if random.random() < RIVALS else 0
        tables = [cells[s * L.CELLS : (s + 1) * L.CELLS].copy() for s in (chosen, rival)]
        examples[turns, 1, 4] = 0
        # The chosen table goes last, so that the game goes on from its search.
        for side in range(1 if rival else 0, -1, -1):
            note(examples[turns, side], tables[side], work)
            table.play(tables[side], 0, work, L.DRAW)
            best = targets[turns, side] = search(buffers, tables[side])
        turns += 1
    # What a turn brought beyond what was expected is passed back to the turns before it.
    surprise = 0.0
    for turn in range(turns - 1, -1, -1):
        targets[turn] += LAMBDA * surprise
        surprise = targets[turn, 0] - expected[turn]
    return turns, np.nan if careless else best


class Player:
    """Plays a batch of games at a time."""

    def __init__(self, games):
        starts = (qw.Game(name, seed=0).position for name in GAMES)
        self.deals = [packing.pack(start.referee, start.piles, fair=True) for start in starts]
        self.cells = np.zeros(STATES * L.CELLS, np.int8)
        self.nodes, self.slots, self.edges = (
            np.zeros(STATES * n, np.int32) for n in (L.NODE, 1, 1)
        )
        self.queue = np.zeros(STATES, np.int64)
        self.sums = aligned(np.zeros(L.SUMS), np.int32)
        self.examples = np.zeros((games * MOST_TURNS, 2, EXAMPLE), np.uint16)
        self.targets = np.zeros((games * MOST_TURNS, 2), np.float32)
        self.games = games

    def play(self, network, seed):
        """Examples and their targets, which last until the next call, and each game's result."""
        random = np.random.default_rng(seed)
        examples, targets = self.examples, self.targets
        count, results = 0, []
        for game in range(self.games):
            self.cells[: L.CELLS], work = self.deals[game % len(GAMES)]
            held = self.cells, self.nodes, self.slots, self.edges, self.queue
            buffers = (*held, np.array(work), network, self.sums)
            turns, result = play_game(buffers, random, examples[count:], targets[count:])
            count += turns
            results.append(result)
        return examples[:count], targets[:count], results
