"""Plays deals by the hints, and notes each chance and each card's luck on the way.

`players.py` runs this with any version of the package on the path. Each line of its input names a
deal, and gets one line of output.
"""

from __future__ import annotations

import json
import random
import sys
from itertools import accumulate
from typing import NamedTuple

import quadrangle_widget as qw
from quadrangle_widget.engine.piles import hidden_stock, masked
from quadrangle_widget.engine.rules import values_of
from quadrangle_widget.search.advice.ranking import first_option, ranking_of
from quadrangle_widget.search.evaluation.odds import luck_of_move

from .quick_player import after_careless_play

# The other moves of a won ending take long to try, so one deal in this many has that done.
_TRIES_OTHERS, _MOST_OTHERS = 10, 5


class Deal(NamedTuple):
    """If `is_careless`, the hints take over only after some careless play."""

    rules: qw.Rules
    number: int
    is_careless: bool = False

    def as_text(self) -> str:
        return json.dumps([values_of(self.rules), *self[1:]])


class Turn(NamedTuple):
    """The chance given before a plan, the luck of the card that it turned, and some sizes."""

    chance: float
    luck: float
    moves: int
    hidden_stock: int
    reserve: int


class Played(NamedTuple):
    """`undecided` has the redeals made, for each position with every card known that a search did
    not settle. `beside_a_win` has that for such moves where another wins, and if they won too.
    """

    won: bool
    turns: list[Turn]
    undecided: list[int]
    beside_a_win: list[tuple[int, bool]]

    @classmethod
    def from_text(cls, text: str) -> Played:
        won, turns, *rest = json.loads(text)
        return cls(won, list(map(Turn._make, turns)), *rest)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def results_less_luck(self) -> list[float]:
        """For each turn. A card's luck averages exactly zero, so this takes off only noise."""
        ahead = [*accumulate(turn.luck for turn in reversed(self.turns))][::-1]
        return [self.won - luck for luck in ahead]


def play(deal: Deal) -> Played:
    position = qw.Game(deal.rules, seed=deal.number).position
    if deal.is_careless:
        position = after_careless_play(position, random.Random(f"careless {deal.number}"))
    played, end = _follow_hints(position)
    if played.won and deal.number % _TRIES_OTHERS == 0:
        ranking = ranking_of(end.referee, masked(end.piles))[:_MOST_OTHERS]
        others = [_follow_hints(end.after(it.move))[0] for it in ranking if not it.exact]
        played.beside_a_win.extend((end.piles.redealt, other.won) for other in others)
    return played


def _follow_hints(position: qw.Position) -> tuple[Played, qw.Position]:
    """Until a proof or the last hint. A plan is played whole, which spares a search a move."""
    referee, passed = position.referee, set[qw.Position]()
    turns, undecided = list[Turn](), list[int]()
    while (best := first_option(referee, masked(piles := position.piles))) and not best.exact:
        if position in passed:
            raise RuntimeError(f"The hints go round in a loop at\n{position.to_text()}")
        passed.add(position)
        if best.for_the_win:
            undecided.append(piles.redealt)
            position = position.after(best.move)
            continue
        luck = 0.0
        for move in best.plan:
            luck += luck_of_move(referee, position.piles, move)
            position = position.after(move)
        sizes = map(len, (best.plan, hidden_stock(piles), piles.reserve))
        turns.append(Turn(round(best.chance, 6), round(luck, 6), *sizes))
    won = best.chance == 1 if best else position.status == "won"
    return Played(won, turns, undecided, []), position


if __name__ == "__main__":
    for line in sys.stdin:
        values, *rest = json.loads(line)
        print(json.dumps(play(Deal(qw.Rules(**values), *rest))), flush=True)
