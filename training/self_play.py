"""The network plays itself, and each table at which it turns a card is an example to learn from.

An example is a pair: the table chosen, and a rival that the same search reached. Both then get the
same cards for a few turns, so the difference between their results holds little luck, and that
difference is what a choice of move rests on. The target for each is a TD(lambda) return.

Where the stock is known, most tables only lead to such a stop. They guide the search, so they are
examples too, and their target is the best stop that they lead to.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from quadrangle_widget.engine.cards import SUITS
from quadrangle_widget.engine.deal import deal
from quadrangle_widget.engine.piles import Piles, ladder
from quadrangle_widget.engine.referee import referee_for
from quadrangle_widget.engine.rules import Rules
from quadrangle_widget.kernel import packing
from quadrangle_widget.kernel.backends.plain import PlainMachine
from quadrangle_widget.kernel.core.best_first import BestFirst, explore, restart
from quadrangle_widget.kernel.core.cards import CARDS
from quadrangle_widget.kernel.core.inputs import OWNERS
from quadrangle_widget.kernel.core.keys import same_state
from quadrangle_widget.kernel.core.moves import MOST_MOVES, Pruning
from quadrangle_widget.kernel.core.network import SCORE_SHIFT, Network, find_features
from quadrangle_widget.kernel.core.play import NO_MOVE, exchange, turn_card
from quadrangle_widget.kernel.core.records import Record, array, copy, record
from quadrangle_widget.kernel.core.routes import stage_number
from quadrangle_widget.kernel.core.search import NO_NODE, WON
from quadrangle_widget.kernel.core.state import (
    MOST_COLUMNS,
    ON_FOUNDATION,
    RESERVE,
    STOCK,
    PackedRules,
    State,
    hidden_cards,
    hides_stock,
)

from .compiled import compiled
from .curriculum import course_of, shares_of

LAMBDA = 0.75
# The share of turns that begin a rival line, if there is none, and the share that it outlasts.
RIVALS, RIVAL_GOES_ON = 0.6, 0.7
MOVES_A_TURN, MOVES_AT_THE_END = 1_500, 10_000
NODES = MOVES_AT_THE_END + 2 * MOST_MOVES
# Most games stop once the score is this far from even, as the rest would teach little.
DECIDED, LONG_ODDS = 5.0, 9.0
HEAD_STARTS = 0.25
MOST_EXAMPLES = 128
# A table as an example: where the rows of each suit and of the whole table end, then the rows.
# A state has at most six for each card, six for each column, and some for the suits and the whole.
TABLE = OWNERS + 6 * CARDS + 6 * MOST_COLUMNS + 120
ONE = 1 << SCORE_SHIFT
CHOSEN, RIVAL, PASSING = range(3)

Tables = NDArray[np.uint16]
Targets = NDArray[np.float32]


class Examples(NamedTuple):
    """A row for each pair. A table that is all zeros is a missing rival."""

    tables: Tables
    targets: Targets

    @classmethod
    def room_for(cls, pairs: int) -> Examples:
        return cls(np.zeros((pairs, 2, TABLE), np.uint16), np.zeros((pairs, 2), np.float32))

    @property
    def is_paired(self) -> NDArray[np.bool_]:
        return self.tables[:, RIVAL, 0].astype(bool)

    def rows(self, which: slice | NDArray[np.int64]) -> Examples:
        return Examples(self.tables[which], self.targets[which])


@record
class Turn(Record):
    """Copies of the states that a turn learns from, since each search empties the graph."""

    states = array(State, 3)


@compiled
def chance_of(score: int) -> float:
    chance: float = 1 / (1 + np.exp(-score / ONE))
    return chance


@compiled
def shuffle(state: State, random: Generator) -> None:
    """Deal again: the same places, with the cards that are not banked exchanged at random."""
    cards = [card for card in range(CARDS) if state.under[card] != ON_FOUNDATION]
    for index in range(len(cards) - 1, 0, -1):
        exchange(state, cards[index], cards[int(random.random() * (index + 1))])


@compiled
def search(graph: BestFirst, start: State, patience: int) -> float:
    """Search from a state, and give the chance of the best stop that it reaches."""
    copy(start, graph.start)
    hides = graph.rules.fair = graph.settings.uses_network = hidden_cards(start) > 0
    graph.settings.patience = patience if hides else 0
    outcome = explore(graph, restart(graph, NO_MOVE), MOVES_A_TURN if hides else MOVES_AT_THE_END)
    if not hides:
        return 1.0 if outcome == WON else 0.0
    return chance_of(graph.nodes[graph.best].score) * is_stop(graph, graph.best)


@compiled
def is_stop(graph: BestFirst, node: int) -> bool:
    return graph.nodes[node].gain != 0


@compiled
def note(table: Tables, graph: BestFirst, state: State) -> None:
    """Write a state's rows, sorted by whose they are."""
    graph.rules.fair = 1
    find_features(state, graph.rules, graph.evaluation)
    features, end = graph.evaluation.features, OWNERS
    for owner in range(OWNERS):
        for index in range(features.count[owner]):
            table[end + index] = features.inputs[owner][index]
        end = table[owner] = end + features.count[owner]


@compiled
def pick(graph: BestFirst, stop: bool, unlike: int, blur: float, random: Generator) -> int:
    """A node of the last search, a stop or not, and mostly a good one; or NO_NODE.

    It is not `unlike`, and is seldom a mere shuffle of that.
    """
    picked, highest = NO_NODE, -np.inf
    stage = stage_number(graph.nodes[unlike].state, graph.rules) if unlike else -1
    for node in range(1, graph.stored + 1):
        if node != unlike and is_stop(graph, node) == stop:
            # Gumbel noise: the highest is then a draw from the softmax of the scores.
            worth = graph.nodes[node].score / ONE - blur * np.log(-np.log(random.random()))
            if worth > highest and stage_number(graph.nodes[node].state, graph.rules) == stage:
                worth -= 2 * blur
            if worth > highest:
                picked, highest = node, worth
    return picked


@compiled
def next_card(state: State) -> int:
    return state.top[RESERVE if state.face_down else STOCK]


@compiled
def play_game(
    graph: BestFirst,
    turn: Turn,
    random: Generator,
    tables: Tables,
    targets: Targets,
    patience: int,
    lost_at: float,
) -> tuple[int, float]:
    """Play a fresh deal. Returns the number of examples, and the result if no move was careless."""
    rules, states = graph.rules, turn.states
    shuffle(graph.start, random)
    # People ask about their own games too, so some of these have careless turns.
    careless = 0.4 * random.random() if random.random() < 0.2 else 0.0
    to_the_end = random.random() < 0.1
    # Hints see a stock that cycles before they play from it. People often do not.
    looks_first = rules.cycles != 0 and random.random() < 0.7
    # The chance of each table, where it continues the line of an earlier one.
    expected = np.full((MOST_EXAMPLES, 2), np.nan)
    count, rival_chance = 0, np.nan
    best = search(graph, graph.start, patience)
    while rules.fair and count + 2 <= MOST_EXAMPLES:
        if not (to_the_end or -lost_at < np.log(best / (1 - best + 1e-12) + 1e-12) < DECIDED):
            break
        chosen = graph.best
        if looks_first and hides_stock(graph.nodes[1].state):
            chosen = 1
        elif random.random() < careless:
            chosen = pick(graph, True, NO_NODE, 1000.0, random) or chosen
        goes_on, chance = is_stop(graph, chosen), chance_of(graph.nodes[chosen].score)
        copy(graph.nodes[chosen].state, states[CHOSEN])
        has_rival = not (np.isnan(rival_chance) or same_state(states[CHOSEN], states[RIVAL], rules))
        if not has_rival:
            rival = pick(graph, True, chosen, 0.2, random) if random.random() < RIVALS else NO_NODE
            has_rival, rival_chance = rival != NO_NODE, np.nan
            copy(graph.nodes[rival].state, states[RIVAL])
        passing = pick(graph, False, NO_NODE, 1.0, random)
        if passing:
            copy(graph.nodes[passing].state, states[PASSING])
            note(tables[count, CHOSEN], graph, states[PASSING])
            tables[count, RIVAL, :OWNERS] = 0
            targets[count] = search(graph, states[PASSING], patience)
            count += 1
        if not goes_on:
            break
        expected[count, CHOSEN], expected[count, RIVAL] = chance, rival_chance
        tables[count, RIVAL, :OWNERS], targets[count], rival_chance = 0, 0, np.nan
        # The chosen table goes last, so that the game goes on from its search.
        if has_rival:
            same_pile = states[RIVAL].face_down == states[CHOSEN].face_down
            exchange(states[RIVAL], next_card(states[CHOSEN]), next_card(states[RIVAL]))
            note(tables[count, RIVAL], graph, states[RIVAL])
            turn_card(states[RIVAL], rules)
            reached = targets[count, RIVAL] = search(graph, states[RIVAL], patience)
            if same_pile and rules.fair and reached and random.random() < RIVAL_GOES_ON:
                rival_chance = reached
                copy(graph.nodes[graph.best].state, states[RIVAL])
        note(tables[count, CHOSEN], graph, states[CHOSEN])
        turn_card(states[CHOSEN], rules)
        best = targets[count, CHOSEN] = search(graph, states[CHOSEN], patience)
        count += 1
    pass_back(targets[:count], expected)
    return count, np.nan if careless else best


@compiled
def pass_back(targets: Targets, expected: NDArray[np.float64]) -> None:
    """What a turn brought beyond what was expected goes to the turns before it.

    Where a rival line has ended, it shares the fortunes of the chosen one.
    """
    surprise = rivals = 0.0
    for turn in range(len(targets) - 1, -1, -1):
        if not np.isnan(expected[turn, CHOSEN]):
            targets[turn, CHOSEN] += LAMBDA * surprise
            targets[turn, RIVAL] += LAMBDA * rivals
            surprise = targets[turn, CHOSEN] - expected[turn, CHOSEN]
            rivals = targets[turn, RIVAL] - expected[turn, RIVAL]
            rivals = surprise if np.isnan(rivals) else rivals


def with_head_start(piles: Piles, random: Generator) -> Piles:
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


@cache
def _set_up(rules: Rules, number: int) -> tuple[Piles, PackedRules, Pruning]:
    """A deal gives only the places and the base, since the cards are shuffled afresh."""
    piles = deal(rules, number)
    referee, base = referee_for(rules, piles.base.rank), piles.base.rank
    pruning = packing.pruning_for(referee, base, thorough=False)
    return piles, packing.pack_rules(referee, base, fair=True), pruning


class Player:
    """Plays a batch of a network's games at a time."""

    def __init__(self, name: str, games: int) -> None:
        self._course, self._shares, self._games = course_of(name), shares_of(name), games
        self._graph, self._turn = PlainMachine(BestFirst, NODES).search, Turn()
        self._examples = Examples.room_for(games * MOST_EXAMPLES)

    def play(
        self, network: Network, random: Generator
    ) -> tuple[Examples, dict[Rules, list[float]]]:
        """Examples, which last until the next call, and the results of whole deals."""
        graph, course, listed = self._graph, self._course, list(self._shares)
        graph.network = network
        limits = course.patience, LONG_ODDS if course.is_seldom_won else DECIDED
        count, results = 0, dict[Rules, list[float]]()
        for index in random.choice(len(listed), self._games, p=list(self._shares.values())):
            piles, graph.rules, graph.pruning = _set_up(listed[index], int(random.integers(40)))
            is_whole = not course.is_seldom_won or random.random() > HEAD_STARTS
            graph.start = packing.pack(piles if is_whole else with_head_start(piles, random))
            room = self._examples.rows(slice(count, None))
            more, result = play_game(graph, self._turn, random, *room, *limits)
            count += more
            if is_whole and not np.isnan(result):
                results.setdefault(listed[index], []).append(result)
        return self._examples.rows(slice(count)), results
