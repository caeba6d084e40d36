"""Ranks the moves while cards are hidden. Its functions take masked piles.

A move is worth the best table that it leads to before the next card is turned. Each move is
searched from as the position after it would be, so that it keeps its chance once it is played.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from ...engine.moves import DRAW, Move
from ...engine.piles import Piles, hidden_stock
from ...engine.referee import Referee
from ...kernel import Graph, Outcome, cycles
from ..evaluation.calibration import LEAST_CHANCE, chance_of
from ..evaluation.headway import is_reversible, shuffle_can_wait
from ..evaluation.odds import look_ahead
from . import endgame
from .best_tables import BestTables, Table
from .options import Option, Work
from .plans import forced_move, line_by, tidied, up_to_a_card

# Tables that are looked ahead from. With fewer, a better table is more often first looked at
# halfway through a plan, which it then displaces.
_LOOKS = 12
# With the stock known, every card in it can be played, and a look costs several times as much.
_LOOKS_WITH_THE_STOCK_KNOWN = 4
# The same for each other move: the most where there is only one, and the least.
_LOOKS_AFTER_ONE, _LOOKS_AFTER_EACH = 5, 2
# A few moves are tried after each legal move, so that none goes unsearched.
_MOVES_AFTER_EACH, _STATES_AFTER_ALL = 25, 300
# Open spaces give dozens of moves. Past this many states, the rest get less care.
_STATES_FOR_THE_OTHERS = 7_000


def rank(
    referee: Referee, piles: Piles, others: Collection[Move] | None = None
) -> Work[tuple[Option, ...]]:
    turn = _Turn(referee, piles)
    if not (best := (yield from turn.best())):
        return (yield from endgame.rank(referee, piles, others))
    legal = referee.legal_moves(piles)
    wanted = [move for move in legal if move != best.move and (others is None or move in others)]
    options = yield from turn.options(wanted)
    # Hints would not play a move that was passed over, so it cannot promise more.
    options = [option._replace(chance=min(option.chance, best.chance)) for option in options]
    return best, *sorted(options, key=lambda option: (-option.chance, len(option.plan)))


class _Turn:
    """The face-up moves from one position."""

    def __init__(self, referee: Referee, piles: Piles) -> None:
        self._referee, self._piles = referee, piles
        self._graph = Graph(referee, piles, uses_network=True)
        self._tables = BestTables(referee, self._graph)
        # Of the first search.
        self._all_seen, self._standing, self._own_line = False, tuple[int, ...](), list[int]()

    def best(self) -> Work[Option | None]:
        """None if no way was found to turn a card."""
        referee, piles, graph = self._referee, self._piles, self._graph
        if not (tables := (yield from self.survey())):
            return None
        forced = forced_move(referee, piles)
        if forced is DRAW or (forced and graph.after(forced) != graph.start):
            return self._option([] if forced is DRAW else [forced], tables[0].score)
        best = yield from self._first_that_leads_on(tables, forced)
        for move in () if forced else filter(self._fills_blind, referee.legal_moves(piles)):
            if (blind := self._blind_fill(move)).chance > best.chance:
                best = blind
            yield
        return best

    def options(self, moves: Sequence[Move]) -> Work[list[Option]]:
        graph, options, states = self._graph, [], {}
        for move in sorted(moves, key=lambda move: move is not DRAW):
            if move is DRAW and hidden_stock(self._piles):
                options.append((yield from self._draw()))
            elif self._fills_blind(move):
                options.append(self._blind_fill(move))
                yield
            else:
                states[move] = graph.after(move)
        most = self._work + _STATES_FOR_THE_OTHERS
        found: dict[int, list[Table]] = {}
        looks = max(_LOOKS_AFTER_ONE + 1 - len(states), _LOOKS_AFTER_EACH)
        for state in sorted(set(states.values()), key=graph.rank, reverse=True):
            has_time = self._work < most
            yield from self._tables.search(state, None if has_time else _MOVES_AFTER_EACH)
            found[state] = yield from self._tables.ranked(state, looks * has_time)
        return options + [self._by_way_of(move, at, found[at]) for move, at in states.items()]

    @property
    def _work(self) -> int:
        return len(self._graph.states) + self._tables.states_ahead

    @cached_property
    def _banked_at_start(self) -> int:
        return sum(self._graph.piles(self._graph.start).heights) - sum(self._piles.heights)

    def survey(self) -> Work[list[Table]]:
        """The best tables, best first. None are found where no card can be turned."""
        graph = self._graph
        outcome = yield from self._tables.search(graph.start)
        if not graph.is_stop(graph.best):
            return []
        self._all_seen, self._standing = outcome is Outcome.EXHAUSTED, graph.standing
        self._own_line = graph.path_to(graph.best)
        most = len(graph.states) + _STATES_AFTER_ALL
        for state in sorted(graph.children(graph.start), key=graph.rank, reverse=True):
            if len(graph.states) < most and not self._all_seen:
                graph.search(state, _MOVES_AFTER_EACH)
        looks = _LOOKS if hidden_stock(self._piles) else _LOOKS_WITH_THE_STOCK_KNOWN
        return (yield from self._tables.ranked(graph.start, looks))

    def _first_that_leads_on(self, tables: list[Table], forced: Move | None) -> Work[Option]:
        referee, piles, graph = self._referee, self._piles, self._graph
        for _, score, state in tables:
            line = graph.line(piles, graph.start, state)
            tidy = tidied(referee, piles, line, then_draws=not graph.is_face_down(state))
            if forced:
                return self._option(tidy if tidy[:1] == [forced] else line, score)
            for moves in [tidy] if tidy[:1] == line[:1] else [tidy, line]:
                if (yield from self._cannot_loop(moves, state, tables[0].worth)):
                    return self._option(moves, score)
        if hidden_stock(piles):
            return (yield from self._draw())
        own, end = self._own_line[:2][-1], self._own_line[-1]
        return self._option(line_by(referee, piles, graph, own, end), tables[0].score)

    def _cannot_loop(self, line: Sequence[Move], end: int, worth: float) -> Work[bool]:
        """Hints remember nothing, so after a move that can be undone a search has to do better."""
        referee, piles, graph = self._referee, self._piles, self._graph
        if not line or (line[0] is DRAW and cycles(referee.rules)):
            return True
        if not is_reversible(referee, piles, after := referee.apply(piles, line[0])):
            return True
        state = graph.after(line[0])
        if self._all_seen:
            return graph.distance(state, end) < graph.distance(graph.start, end)
        if hidden_stock(piles):
            return (yield from _Turn(referee, after).survey())[0].worth > worth
        # With no draw to fall back on, the measure is one that the search's own line never lowers.
        yield from self._tables.search(state)
        return graph.standing > self._standing

    def _draw(self) -> Work[Option]:
        """Moves that leave the waste and the reserve alone can still be made after it."""
        piles = self._piles
        as_now = len(piles.stock + piles.waste), len(piles.reserve)
        tables = yield from self._tables.ranked(
            self._graph.start, _LOOKS_AFTER_EACH, lambda it: (it.to_draw, it.in_reserve) == as_now
        )
        return self._option([], (tables[0] if tables else look_ahead(self._referee, piles)).score)

    def _fills_blind(self, move: Move) -> bool:
        unseen = len(hidden_stock(self._piles))
        if move is DRAW or not unseen or self._referee.fill_source(self._piles) is None:
            return False
        return len(self._referee.apply(self._piles, move).stock) < unseen

    def _blind_fill(self, move: Move) -> Option:
        return self._option([move], look_ahead(self._referee, self._piles, move).score)

    def _by_way_of(self, move: Move, state: int, tables: list[Table]) -> Option:
        referee, piles, graph = self._referee, self._piles, self._graph
        if not tables:
            return Option((move,), LEAST_CHANCE, idle=True)
        _, score, end = tables[0]
        after = referee.apply(piles, move)
        rest = [] if graph.is_face_down(state) else graph.line(after, state, end)
        # Neither the dominant banks that the start has had made, nor draws, count in a distance.
        shortest = graph.distance(graph.start, end) + self._banked_at_start
        is_longer = shortest < sum(each is not DRAW for each in (move, *rest))
        # The search lists no such shuffle, so it knows no shorter way to the table after one.
        is_idle = is_longer or shuffle_can_wait(referee, piles, move)
        return self._option([move, *rest], score)._replace(idle=is_idle)

    def _option(self, line: Sequence[Move], score: float) -> Option:
        plan = up_to_a_card(self._referee, self._piles, line)
        return Option(plan, chance_of(self._referee.rules, score, self._piles))
