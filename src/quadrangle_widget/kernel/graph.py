"""The search behind hints, with methods that speak of piles, moves and scores."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..engine.cards import Card
from ..engine.moves import Move
from ..engine.piles import Piles, hidden_count
from ..engine.referee import Referee
from .core import best_first, looks, moves, routes
from .core.best_first import MOST_EDGES, UNRANKED_KEY_BITS, GraphSettings
from .core.count import headway
from .core.network import SCORE_SHIFT
from .core.play import AFTER_DRAWS, NO_MOVE
from .core.search import NO_NODE
from .core.state import State
from .outcome import Outcome
from .packing import (
    faces_of,
    pack,
    pack_move,
    pack_rules,
    pruning_for,
    unpack,
    unpack_line,
    unpack_move,
)
from .spare_graphs import spares
from .weight_files import weights_for

# How far a long search goes between two chances to do something else.
_SLICE = 1_000
_ONE = 1 << SCORE_SHIFT
# A trace of a state's key is added to its score, to give equal scores one order.
_TRACE = 2**-50

# A state at which a hidden card can be turned: its number, distance, score and stage.
Stop = tuple[int, int, float, int]


class Stage(NamedTuple):
    """What moves that only shuffle the columns leave as it is."""

    banked: int
    to_draw: int
    in_reserve: int
    breaks: int


@cache
def stage_of(number: int) -> Stage:
    return Stage(*number.to_bytes(len(Stage._fields), "big"))


def dominant_bank(referee: Referee, piles: Piles, *, thorough: bool = False) -> Move | None:
    """A bank that is as good as any other move, so that a search tries no other."""
    base = piles.base.rank
    rules = pack_rules(referee, base, fair=True)
    code = moves.dominant_bank(pack(piles), rules, pruning_for(referee, base, thorough=thorough))
    return None if code == NO_MOVE else unpack_move(piles, code)


class Graph:
    """The states within reach of masked piles. Each is a number, and has its dominant banks made.

    No card is turned up, unless it is the only hidden one. With `uses_network` that gives the
    scores, and otherwise the goal is the win: with `goes_straight` a short one, at the risk of
    missing a long one. Only if `thorough` does every legal move count.
    """

    def __init__(
        self,
        referee: Referee,
        piles: Piles,
        *,
        uses_network: bool,
        goes_straight: bool = False,
        thorough: bool = False,
    ) -> None:
        self._referee, self._piles, base = referee, piles, piles.base.rank
        self._wins: dict[int, int] = {}
        self._space = space = spares.lend_to(self)
        self._graph = graph = space.search
        if uses_network:
            space.use_network(weights_for(referee.rules).network)
        graph.rules = pack_rules(referee, base, fair=uses_network or hidden_count(piles) > 1)
        graph.pruning = pruning_for(referee, base, thorough=thorough)
        graph.settings = GraphSettings(
            uses_network=uses_network,
            sorts_columns=True,
            goes_straight=goes_straight,
            passes_free_draws=True,
        )
        graph.start = pack(piles)
        graph.stored = graph.edges_used = graph.spent = 0
        self._make_room(0)
        self.start = space.run(best_first.restart, NO_MOVE)

    @property
    def states(self) -> range:
        return range(1, self._graph.stored + 1)

    @property
    def best(self) -> int:
        """Of the last search: the win, or else the best stop or the most headway."""
        return self._graph.best

    @property
    def spent(self) -> int:
        """The moves that the last search tried."""
        return self._graph.spent

    @property
    def standing(self) -> tuple[int, ...]:
        """Of the last search. It is higher for a better best state, or the same found sooner."""
        best = self.best
        return self._graph.nodes[best].gain, *self.rank(best), -self._graph.best_found_after

    def after(self, move: Move, *, waste_size: int = 0) -> int:
        """With `waste_size`, a stock that cycles is first drawn until the waste is that long."""
        self._make_room(0)
        code = pack_move(self._piles, move) + waste_size * AFTER_DRAWS
        return self._space.run(best_first.reach, NO_NODE, code)

    def search(self, state: int | None, budget: int) -> Outcome:
        """Try about `budget` moves. With None, the last search goes on until it has done so."""
        self._make_room(budget - (0 if state else self.spent))
        return Outcome(self._space.run(best_first.explore, state or NO_NODE, budget))

    def search_in_slices(
        self, state: int, budget: int, *, draws_first: bool = False
    ) -> Iterator[Outcome]:
        """As `search`, giving the outcome so far after each slice.

        With `draws_first`, every line begins by playing a card of a stock that cycles.
        """
        self._graph.settings.draws_first = draws_first
        outcome = self.search(state, min(_SLICE, budget))
        self._graph.settings.draws_first = False
        yield outcome
        while outcome is Outcome.PAUSED and (spent := self.spent) < budget:
            outcome = self.search(None, min(spent + _SLICE, budget))
            yield outcome

    def look_ahead(
        self, move: Move | None, cards: Sequence[Card], budget: int
    ) -> tuple[dict[Card, float], int]:
        """For each of the cards that a move may turn up, the score that follows; and the work done.

        None turns the reserve's top card. The graph is of no further use.
        """
        self._make_room(budget)
        self._graph.settings.passes_free_draws = False
        work = self._space.run(looks.look_ahead, pack_move(self._piles, move), budget)
        faces, outcomes = faces_of(self._piles.base.rank), self._graph.outcomes[:]
        return {card: outcomes[faces[card]] / _ONE for card in cards}, work

    def score(self, state: int) -> float:
        """By the network, the log of the odds of winning: from a stop, by turning the card now."""
        return self._graph.nodes[state].score / _ONE

    def is_stop(self, state: int) -> bool:
        """By the network, whether a hidden card can be turned there."""
        return bool(self._graph.nodes[state].gain)

    def is_face_down(self, state: int) -> bool:
        """Whether the reserve's top card is still to be turned. In `piles` it is any hidden one."""
        return bool(self._graph.nodes[state].state.face_down)

    def stops_from(self, origin: int) -> list[Stop]:
        """The stops that the listed moves lead to. The last search cannot go on afterwards."""
        self._space.run(routes.measure_from, origin)
        fields = self._of_each_node("gain", "distance", "score", "key", "stage")
        return [
            (state, distance, score / _ONE + key * _TRACE, stage)
            for state, (is_stop, distance, score, key, stage) in enumerate(
                zip(*fields, strict=True)
            )
            if state and is_stop and distance != routes.UNREACHED
        ]

    def distance(self, origin: int, state: int) -> float:
        """In the fewest listed moves, less any draws through a stock that cycles."""
        self._space.run(routes.measure_from, origin)
        distance = self._graph.nodes[state].distance
        return math.inf if distance == routes.UNREACHED else distance

    def line(self, piles: Piles, origin: int, state: int) -> list[Move]:
        """The shortest of the listed ways to a state, from the piles that `origin` stands for."""
        self._make_room(0)
        self._space.run(routes.measure_from, origin)
        self._graph.line_end = pack(piles)
        codes = self._graph.line[: self._space.run(routes.find_line, origin, state)]
        return list(unpack_line(self._referee, piles, codes))

    def makes_headway(self, state: int) -> bool:
        """Whether it has more cards seen or banked than the piles as given."""
        return headway(self._copy_of(state)) > headway(pack(self._piles))

    def rank(self, state: int) -> tuple[int, int]:
        """The order that searches go by, highest first. It does not depend on the way there."""
        node = self._graph.nodes[state]
        return node.score, node.key >> UNRANKED_KEY_BITS

    def children(self, state: int) -> Sequence[int]:
        """Empty if no search has got to its moves."""
        node = self._graph.nodes[state]
        return self._graph.edges[node.first_edge : node.edges_end]

    def path_to(self, state: int) -> list[int]:
        """The states from where the last search began, that one included."""
        path, nodes = [], self._graph.nodes
        while state != NO_NODE:
            path.append(state)
            state = nodes[state].parent
        return path[::-1]

    def note_win(self, line: Sequence[int]) -> int:
        """Later searches end as soon as they reach this line. Gives the win that it leads to."""
        nodes, win = self._graph.nodes, self._wins.get(line[-1], line[-1])
        for state in line:
            nodes[state].gain, self._wins[state] = best_first.WINS, win
        return win

    def piles(self, state: int) -> Piles:
        """Its columns may be in any order."""
        return unpack(self._copy_of(state), self._piles)

    def _copy_of(self, state: int) -> State:
        return State.from_buffer_copy(bytes(self._graph.nodes[state].state))

    def _of_each_node(self, *fields: str) -> list[list[int]]:
        return self._space.of_each_node(self._graph.stored + 1, *fields)

    def _make_room(self, tries: int) -> None:
        """A search may pass its budget by one state's moves."""
        more = tries + moves.MOST_MOVES + 2
        nodes = self._graph.stored + more
        fits = self._space.make_room(nodes)
        spares.drop_if_large(self._space)
        if not fits or self._graph.edges_used + more > MOST_EDGES:
            raise MemoryError(f"The search for a hint has no room for {nodes:,} positions")
