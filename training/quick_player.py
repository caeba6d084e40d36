"""A player who sees no hidden card, takes no second look, and misjudges a little."""

import random
from collections.abc import Sequence

from quadrangle_widget.engine.moves import DRAW, Move
from quadrangle_widget.engine.piles import Piles, hidden_count, masked
from quadrangle_widget.engine.referee import Referee
from quadrangle_widget.kernel import Graph, cycles
from quadrangle_widget.position import Position
from quadrangle_widget.search.advice.endgame import is_endgame
from quadrangle_widget.search.advice.plans import forced_move, up_to_a_card
from quadrangle_widget.search.advice.ranking import first_option
from quadrangle_widget.search.evaluation.headway import draw_is_free

MOVES_A_TURN = 300
# The spread of its error in judging a table, in the network's log odds.
ERROR = 0.25
# The least and the most of a careless player's moves that are made at random.
CARELESSNESS = 0.05, 0.4


def turn(referee: Referee, seen: Piles, rng: random.Random, error: float = ERROR) -> Sequence[Move]:
    """The moves up to the next card that is turned, chosen from the masked piles alone."""
    if not is_endgame(seen):
        if cycles(referee.rules) and draw_is_free(referee.rules, seen):
            return [forced_move(referee, seen) or DRAW]
        graph = Graph(referee, seen, uses_network=True)
        graph.search(graph.start, MOVES_A_TURN)
        if graph.is_stop(graph.best):
            # Tables that differ only by shuffles are one choice, and are misjudged alike.
            best: dict[int, tuple[float, int]] = {}
            for state, _, score, stage in graph.stops_from(graph.start):
                best[stage] = max(best.get(stage, (score, state)), (score, state))
            _, state = max(best.values(), key=lambda table: rng.gauss(table[0], error))
            return up_to_a_card(referee, seen, graph.line(seen, graph.start, state))
    option = first_option(referee, seen)
    return option.plan if option and option.chance else ()


def after_careless_play(position: Position, rng: random.Random) -> Position:
    """Some way into a game in which a share of the moves are any legal one, a draw included."""
    share, referee = rng.uniform(*CARELESSNESS), position.referee
    hidden_at_the_end = rng.randrange(3, hidden_count(position.piles))
    while hidden_count(position.piles) > hidden_at_the_end:
        if not (plan := turn(referee, masked(position.piles), rng)):
            break
        for move in plan:
            if rng.random() < share:
                position = position.after(rng.choice(position.legal_moves))
                break
            position = position.after(move)
    return position
