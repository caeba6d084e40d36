"""The one ranking behind hints, chances and analysis. Its functions take masked piles."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache

from ...engine.moves import Move
from ...engine.piles import Piles, is_won
from ...engine.referee import Referee
from . import endgame, middle_game
from .options import Option, Work, finish
from .plans import forced_move

Ranking = tuple[Option, ...]


def rank(referee: Referee, piles: Piles, others: Collection[Move] | None = None) -> Work[Ranking]:
    """The best move, and then every other legal move or at least these `others`, best first."""
    if is_won(piles):
        return ()
    stage = endgame if endgame.is_endgame(piles) else middle_game
    ranking: Ranking = yield from stage.rank(referee, piles, others)
    return ranking


@lru_cache(maxsize=512)
def ranking_of(referee: Referee, piles: Piles, others: tuple[Move, ...] | None = None) -> Ranking:
    return finish(rank(referee, piles, others))


def first_option(referee: Referee, piles: Piles) -> Option | None:
    """The head of the ranking, without the cost of the rest. None if it leads nowhere."""
    ranking = finish(rank(referee, piles, ()))
    return ranking[0] if leads_on(ranking) else None


def first_move(referee: Referee, piles: Piles) -> Move | None:
    if not endgame.is_endgame(piles) and (forced := forced_move(referee, piles)):
        return forced
    option = first_option(referee, piles)
    return option.move if option else None


def leads_on(ranking: Ranking) -> bool:
    """False if no move was found that leads to another card banked or turned."""
    return bool(ranking) and not ranking[0].idle
