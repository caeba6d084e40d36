"""One policy playing one deal."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.rules import Rules
from ..game import Game
from ..position import Position, Status
from .policies import Policy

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


def play_deal(policies: Mapping[str, Policy], rules: Rules, cap: int, seed: int) -> list[Playout]:
    start = Game(rules, seed=seed).position
    return [_play(name, policy, start, seed, cap) for name, policy in policies.items()]


def _play(name: str, policy: Policy, position: Position, seed: int, cap: int) -> Playout:
    # Not Random(seed): that is the generator which shuffled the deal.
    rng = random.Random(f"policy {seed}")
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
            doing = "raised"
            try:
                chosen = policy(position.view(), rng)
                doing = f"played {chosen!r:.40}, which gave"
                line.append(position.move(chosen))
                position = position.after(line[-1])
            except Exception as raised:
                ended = "error"
                cause = f"{type(raised).__name__}: {raised}"
                error = f"Deal {seed}, move {len(line) + 1}: {name} {doing} {cause:.300}"
    outcome = (ended == "won", position.banked, len(line), ended, error)
    return Playout(name, seed, *outcome, " ".join(line))
