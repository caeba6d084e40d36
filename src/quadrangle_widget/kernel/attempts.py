"""The ways in which the solver tries for a win, in turn.

A deal that one score misses for ever is often easy for another, so each gets a short turn first.
The plain count alone is much faster than the network: it wins other deals, and it serves for a
proof, which has to list every state in any order.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..engine.rules import Rules

UNTIL_FULL = math.inf


class Attempt(NamedTuple):
    """How many nodes to spend, and the parts of the score, which `core.beam.Scoring` explains.

    Skipping draws gives fewer states with more moves each.
    """

    nodes: float
    network: int
    plain_count: int
    noise: int = 0
    penalty: int = 0
    novelty: int = 0
    skips_draws: bool = False


class _Series(NamedTuple):
    """An attempt that comes back every few rounds. Each time it takes the next of each list."""

    first_round: int
    every: int
    nodes: float
    network: int
    plain_count: Sequence[int]
    noise: Sequence[int]
    penalty: Sequence[int]
    novelty: Sequence[int]


_FIRST = (Attempt(60_000, network=16, plain_count=8, novelty=400),)
# With the few columns of these games, a whole lost deal can be listed.
_WITH_A_RESERVE = (
    Attempt(40_000, network=16, plain_count=1, novelty=300),
    Attempt(UNTIL_FULL, network=0, plain_count=1, skips_draws=True),
)
_NEXT = (
    Attempt(200_000, network=0, plain_count=1, novelty=300),
    Attempt(250_000, network=16, plain_count=2, novelty=450),
    Attempt(800_000, network=0, plain_count=1, penalty=130),
)

# fmt: off
# Each level up to 600 once, in an order that keeps neighbours far apart.
_STRONG_NOISE = (
    0, 240, 480, 110, 350, 590, 220, 460, 90, 330, 570, 200, 440, 70, 310, 550, 180, 420, 50, 290,
    530, 160, 400, 30, 270, 510, 140, 380, 10, 250, 490, 120, 360, 600, 230, 470, 100, 340, 580,
    210, 450, 80, 320, 560, 190, 430, 60, 300, 540, 170, 410, 40, 280, 520, 150, 390, 20, 260, 500,
    130, 370,
)
_WEAK_NOISE = [level // 4 for level in (_STRONG_NOISE * 4)[1::4]]
_RISING_NOISE = range(3, 1_000_000, 8)
_EVER_AFTER = (
    # round, every, nodes, network, plain count,    noise          penalty          novelty
    _Series(0, 1, 300_000,    16, (1, 4, 0, 2, 12), _STRONG_NOISE, (0, 130, 60),    (300, 700)),
    _Series(1, 4, UNTIL_FULL, 0,  (1,),             _WEAK_NOISE,   (180, 100, 260), (0,)),
    _Series(3, 8, 2_000_000,  16, (1,),             _RISING_NOISE, (100,),          (450,)),
)
# fmt: on


def attempts_for(rules: Rules) -> Iterator[Attempt]:
    """They never run out."""
    yield from (*_FIRST, *(_WITH_A_RESERVE if rules.reserve else ()), *_NEXT)
    for number in itertools.count():
        for first_round, every, nodes, network, *lists in _EVER_AFTER:
            turn, early = divmod(number - first_round, every)
            if not early:
                plain, noise, penalty, novelty = (values[turn % len(values)] for values in lists)
                yield Attempt(nodes, network, plain, noise, penalty, novelty)
