"""The policies that come with the package. A policy is `policy(view, rng) -> move`."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Callable

from ..engine.errors import quoted
from ..engine.moves import DRAW, Move
from ..engine.rules import Rules
from ..position import View
from ..search.advice.hints import best_move
from ..search.evaluation.headway import remaining

Policy = Callable[[View, random.Random], str]


class LimitedPolicy(ABC):
    """One that can play only some rules, and is asked before it begins."""

    @abstractmethod
    def check(self, rules: Rules) -> None:
        """Raise a ValueError that says why, if it cannot play them."""

    @abstractmethod
    def __call__(self, view: View, rng: random.Random) -> str: ...


def random_policy(view: View, rng: random.Random) -> Move:
    """Any legal move, each as likely as the next.

    >>> view = qw.Game(seed=7).position.view()
    >>> qw.random_policy(view, random.Random(0)) in view.legal_moves
    True
    """
    return rng.choice(view.legal_moves)


def greedy_policy(view: View, rng: random.Random) -> Move:
    """Bank if possible, else make any move that is no mere shuffle, else draw. It never plans.

    >>> qw.greedy_policy(qw.Position.build("corona", columns=["AS"]).view(), random.Random(0))
    Move('1-f')
    """
    referee, piles = view.referee, view.piles
    moves = [move for move in view.legal_moves if move is not DRAW]
    left = remaining(referee, piles)
    banks = (move for move in moves if move.target == "f")
    gains = (move for move in moves if remaining(referee, referee.apply(piles, move)) < left)
    draw = DRAW if DRAW in view.legal_moves else None
    return next(banks, None) or next(gains, None) or draw or rng.choice(moves)


def adviser_policy(view: View, rng: random.Random) -> Move:
    """The first hint.

    >>> view = qw.Game(seed=7).position.view()
    >>> qw.adviser_policy(view, random.Random(0)) == qw.hints(view)[0].move
    True
    """
    return best_move(view) or view.legal_moves[0]


NAMED: dict[str, Policy] = {
    "random": random_policy,
    "greedy": greedy_policy,
    "adviser": adviser_policy,
}


def read_policy(given: object, *under: Rules) -> Policy:
    """A function or a built-in policy's name, which is to play under those rules."""
    policy = NAMED.get(given) if isinstance(given, str) else given
    if not callable(policy):
        raise ValueError(
            f"{quoted(given)} is not a policy: give a function of (view, rng), "
            f"or one of {', '.join(NAMED)}"
        )
    if isinstance(policy, LimitedPolicy):
        for rules in under:
            policy.check(rules)
    return policy
