"""One policy playing one deal."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.moves import Move
from ..game import Game
from ..position import Position, Status
from .policies import Policy
from .rule_sets import RuleSets

# A policy that uses chance may come back to a position a few times and still get away.
LOOP_VISITS = 25


class Playout(NamedTuple):
    policy: str
    seed: int
    won: bool
    banked: int
    moves: int
    ended: str
    error: str | None
    line: str


class PolicyError(Exception):
    """A policy raised or played illegally. The message goes on from the policy's name."""


def policy_rng(seed: int | None) -> random.Random:
    """The same wherever the deal is played: in `evaluate`, in the environment or on the board."""
    # Not Random(seed): that is the generator which shuffled the deal.
    return random.Random(f"policy {seed}")


def choose(policy: Policy, position: Position, rng: random.Random) -> Move:
    """The policy's move, made from a view."""
    doing = "raised"
    try:
        chosen = policy(position.view(), rng)
        doing = f"played {chosen!r:.40}, which gave"
        return position.move(chosen)
    except Exception as raised:
        cause = f"{type(raised).__name__}: {raised}"
        raise PolicyError(f"{doing} {cause:.300}") from raised


def play_deal(
    policies: Mapping[str, Policy], rule_sets: RuleSets, cap: int, seed: int
) -> list[tuple[str, Playout]]:
    """Each policy's game under each rule set, with its label."""
    games = []
    for label, rules in rule_sets.items():
        start = Game(rules, seed=seed).position
        deal = f"Deal {seed} of {label}" if len(rule_sets) > 1 else f"Deal {seed}"
        games += [(label, _play(*named, start, seed, cap, deal)) for named in policies.items()]
    return games


def _play(name: str, policy: Policy, position: Position, seed: int, cap: int, deal: str) -> Playout:
    rng = policy_rng(seed)
    visits: Counter[Position] = Counter()
    line: list[Move] = []
    ended = error = None
    while ended is None:
        visits[position] += 1
        if position.status != Status.PLAYING:
            ended = str(position.status)
        elif visits[position] >= LOOP_VISITS:
            ended = "loop"
        elif len(line) >= cap:
            ended = "cap"
        else:
            try:
                line.append(choose(policy, position, rng))
                position = position.after(line[-1])
            except PolicyError as failure:
                ended, error = "error", f"{deal}, move {len(line) + 1}: {name} {failure}"
    outcome = (ended == "won", position.banked, len(line), ended, error)
    return Playout(name, seed, *outcome, " ".join(line))
