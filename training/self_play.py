"""The network plays itself, and each table at which it turns a card is an example to learn from.

An example is a pair: the table chosen, and a rival that the same search reached. Both then get the
same card, so the difference between their results holds little luck, and that difference is what
a choice of move rests on. The target for each is a TD(lambda) return.

Where the stock is known, most tables only lead to such a stop. They guide the search, so they are
examples too, and their target is the best stop that they lead to.
"""

import sys
from pathlib import Path

import numba
import numpy as np

import quadrangle_widget as qw
from quadrangle_widget.engine.cards import SUITS
from quadrangle_widget.engine.piles import ladder
from quadrangle_widget.kernel import packing
from quadrangle_widget.kernel.backends.plain import PlainMachine
from quadrangle_widget.kernel.core.best_first import BestFirst, explore, restart
from quadrangle_widget.kernel.core.cards import CARDS
from quadrangle_widget.kernel.core.inputs import OWNERS
from quadrangle_widget.kernel.core.moves import MOST_MOVES
from quadrangle_widget.kernel.core.network import SCORE_SHIFT, find_features
from quadrangle_widget.kernel.core.play import DRAW, NO_MOVE, exchange, play
from quadrangle_widget.kernel.core.records import Record, array, copy, record
from quadrangle_widget.kernel.core.search import NO_NODE, WON
from quadrangle_widget.kernel.core.state import (
    MOST_COLUMNS,
    ON_FOUNDATION,
    RESERVE,
    STOCK,
    State,
    hidden_cards,
    hides_stock,
)

sys.path.insert(0, str(Path(__file__).parents[1]))
import compiler.functions  # noqa: F401 (with this, numba can call the kernel)

LAMBDA = 0.7
# The share of examples that get a rival, which doubles their cost.
RIVALS = 0.6
# A turn's search stops this many moves after its last improvement, or at the most.
PATIENCE, MOVES_A_TURN = 150, 1_500
MOVES_AT_THE_END = 10_000
NODES = MOVES_AT_THE_END + 2 * MOST_MOVES
# Most games stop once the score is this far from even, as the rest would teach little.
DECIDED = 5.0
MOST_EXAMPLES = 110
# A table as an example: where the rows of each suit and of the whole table end, then the rows.
# A state has at most six for each card, six for each column, and some for the suits and the whole.
EXAMPLE = OWNERS + 6 * CARDS + 6 * MOST_COLUMNS + 108
# So few deals of these are won that a game goes on at much longer odds, and that some games start
# with cards already banked.
SELDOM_WON, LONG_ODDS, HEAD_STARTS = ("chameleon",), 9.0, 0.25
ONE = 1 << SCORE_SHIFT
CHOSEN, RIVAL, PASSING = range(3)

jit = numba.njit(nogil=True)


@record
class Turn(Record):
    """Copies of the states that a turn learns from, since each search empties the graph."""

    states = array(State, 3)


@jit
def chance_of(score):
    return 1 / (1 + np.exp(-score / ONE))


@jit
def shuffle(state, random):
    """Deal again: the same places, with the cards that are not banked exchanged at random."""
    cards = [card for card in range(CARDS) if state.under[card] != ON_FOUNDATION]
    for index in range(len(cards) - 1, 0, -1):
        exchange(state, cards[index], cards[int(random.random() * (index + 1))])


@jit
def search(graph, start):
    """Search from a state, and give the chance of the best stop that it reaches."""
    copy(start, graph.start)
    hides = graph.rules.fair = graph.settings.uses_network = hidden_cards(start) > 0
    graph.settings.patience = PATIENCE if hides else 0
    outcome = explore(graph, restart(graph, NO_MOVE), MOVES_A_TURN if hides else MOVES_AT_THE_END)
    if not hides:
        return 1.0 if outcome == WON else 0.0
    return chance_of(graph.nodes[graph.best].score) * is_stop(graph, graph.best)


@jit
def is_stop(graph, node):
    return graph.nodes[node].gain != 0


@jit
def note(example, graph, state):
    """Write a state's rows, sorted by whose they are."""
    find_features(state, graph.rules, graph.evaluation)
    features, end = graph.evaluation.features, OWNERS
    for owner in range(OWNERS):
        for index in range(features.count[owner]):
            example[end + index] = features.inputs[owner][index]
        end = example[owner] = end + features.count[owner]


@jit
def pick(graph, stop, other_than, blur, random):
    """A node of the last search, a stop or not, and mostly a good one; or NO_NODE."""
    picked, highest = NO_NODE, -np.inf
    for node in range(1, graph.stored + 1):
        if node != other_than and is_stop(graph, node) == stop:
            # Gumbel noise: the highest is then a draw from the softmax of the scores.
            noise = -blur * ONE * np.log(-np.log(random.random()))
            if graph.nodes[node].score + noise > highest:
                picked, highest = node, graph.nodes[node].score + noise
    return picked


@jit
def next_card(state):
    return state.top[RESERVE if state.face_down else STOCK]


@jit
def turn_card(state, rules):
    if state.face_down:
        state.face_down = 0
    else:
        play(state, rules, DRAW)


@jit
def play_game(graph, this_turn, random, examples, targets, lost_at):
    """Play a fresh deal. Returns the number of examples, and the result if no move was careless."""
    rules, states = graph.rules, this_turn.states
    shuffle(graph.start, random)
    # People ask about their own games too, so some of these have careless turns.
    careless = 0.3 * random.random() if random.random() < 0.2 else 0.0
    to_the_end = random.random() < 0.15
    # Hints see a stock that cycles before they play from it. People often do not.
    looks_first = rules.cycles and random.random() < 0.7
    expected = np.full(MOST_EXAMPLES, np.nan)
    count = 0
    best = search(graph, graph.start)
    while rules.fair and (to_the_end or -lost_at < np.log(best / (1 - best) + 1e-12) < DECIDED):
        chosen = graph.best
        if looks_first and hides_stock(graph.nodes[1].state):
            chosen = 1
        elif random.random() < careless:
            chosen = pick(graph, True, NO_NODE, 1000.0, random) or chosen
        rival = pick(graph, True, chosen, 0.15, random) if random.random() < RIVALS else NO_NODE
        passing = pick(graph, False, NO_NODE, 1.0, random)
        for side, node in enumerate((chosen, rival, passing)):
            copy(graph.nodes[node].state, states[side])
        goes_on, chance = is_stop(graph, chosen), chance_of(graph.nodes[chosen].score)
        if passing:
            note(examples[count, 0], graph, states[PASSING])
            examples[count, 1, 4], targets[count, 0] = 0, search(graph, states[PASSING])
            count += 1
        if not goes_on:
            break
        expected[count], examples[count, 1, 4] = chance, 0
        if rival:
            exchange(states[RIVAL], next_card(states[CHOSEN]), next_card(states[RIVAL]))
        # The chosen table goes last, so that the game goes on from its search.
        for side in range(RIVAL if rival else CHOSEN, -1, -1):
            rules.fair = 1
            note(examples[count, side], graph, states[side])
            turn_card(states[side], rules)
            best = targets[count, side] = search(graph, states[side])
        count += 1
    # What a turn brought beyond what was expected is passed back to the turns before it.
    surprise = 0.0
    for turn in range(count - 1, -1, -1):
        if not np.isnan(expected[turn]):
            targets[turn] += LAMBDA * surprise
            surprise = targets[turn, 0] - expected[turn]
    return count, np.nan if careless else best


def with_head_start(piles, random):
    """With some cards of the reserve and the stock banked. The order is left to `shuffle`."""
    most = random.integers(1, 8)
    heights = tuple(int(height + random.integers(0, most)) for height in piles.heights)
    ladders = (ladder(piles.base.rank, suit) for suit in SUITS)
    left = [card for cards, height in zip(ladders, heights, strict=True) for card in cards[height:]]
    columns = tuple((left.pop(),) for _ in piles.columns)
    reserve = random.integers(1, len(piles.reserve) + 1)
    return piles._replace(
        columns=columns, heights=heights, reserve=tuple(left[:reserve]), stock=tuple(left[reserve:])
    )


class Player:
    """Plays a batch of games at a time, of each of these names in turn."""

    def __init__(self, names, games):
        self.starts = {name: qw.Game(name, seed=0).position for name in names}
        self.graph, self.turn = PlainMachine(BestFirst, NODES).search, Turn()
        self.examples = np.zeros((games * MOST_EXAMPLES, 2, EXAMPLE), np.uint16)
        self.targets = np.zeros((games * MOST_EXAMPLES, 2), np.float32)
        self.names = [names[game % len(names)] for game in range(games)]

    def play(self, network, seed):
        """Examples and their targets, which last until the next call, and whole deals' results."""
        random = np.random.default_rng(seed)
        graph, examples, targets = self.graph, self.examples, self.targets
        graph.network = network
        count, results = 0, []
        for name in self.names:
            start = self.starts[name]
            whole = name not in SELDOM_WON or random.random() > HEAD_STARTS
            piles = start.piles if whole else with_head_start(start.piles, random)
            graph.rules = packing.pack_rules(start.referee, piles.base.rank, fair=True)
            graph.pruning = packing.pruning_for(start.referee, piles.base.rank, thorough=False)
            graph.start = packing.pack(piles)
            lost_at = LONG_ODDS if name in SELDOM_WON else DECIDED
            more, result = play_game(
                graph, self.turn, random, examples[count:], targets[count:], lost_at
            )
            count += more
            if whole and not np.isnan(result):
                results.append((name, result))
        return examples[:count], targets[:count], results
