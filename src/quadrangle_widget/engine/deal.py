"""Numbered deals. They equal PySolFC's and must never change."""

from __future__ import annotations

import operator
import random
import re
from typing import SupportsIndex

from .cards import Card, card_of
from .errors import NotationError, quoted
from .piles import Piles, slots_of
from .rules import Rules
from .typed_text import visible

MAX_SEED = 10**20
_OLD_SEEDS = range(1, 32000)
# "ms" asks PySolFC for the old generator. Only thousands may be set apart, as 1,5 is no number.
_TYPED = re.compile(
    r"#?\s*(?P<ms>ms)?(?P<digits>[0-9]+|[1-9][0-9]{0,2}(?:[,_'\s][0-9]{3})+)", re.IGNORECASE
)


def as_seed(seed: object) -> int:
    """A deal number from an integer, or from text: 617, 11,982, or PySolFC's #ms617."""
    number = -1
    if (
        isinstance(seed, str)
        and len(seed) < 100
        and (typed := _TYPED.fullmatch(visible(seed).strip()))
    ):
        number = int(re.sub("[^0-9]", "", typed["digits"]))
        if typed["ms"] and number not in _OLD_SEEDS:
            raise NotationError(
                f"{quoted(seed)} is not a deal here: only ms1 to ms31999 are, as deals 1 to 31999"
            )
    elif isinstance(seed, SupportsIndex) and not isinstance(seed, bool):
        number = operator.index(seed)
    if not 0 <= number <= MAX_SEED:
        raise NotationError(
            f"{quoted(seed)} is not a deal number: give a whole number from 0 to 10^20"
        )
    return number


def random_seed() -> int:
    """Six digits at most, to be read aloud. A user's `random.seed` does not repeat it."""
    return random.SystemRandom().randrange(_OLD_SEEDS.stop, 1_000_000)


def deal(rules: Rules, seed: int) -> Piles:
    cards = shuffled(rules.packs, seed)[::-1]
    heights = [int(rules.bases_placed)] * (4 * rules.packs)
    if rules.bases_placed:
        cards = [card for card in cards if card.rank != rules.base]
    laid = rules.columns * rules.depth

    if rules.base == "turned":
        # With no reserve it is the second card after the columns, if there are two.
        base = cards.pop(0 if rules.reserve else min(laid + 1, len(cards) - 1))
    else:
        base = card_of(rules.base, "S")
    reserve, cards = cards[: rules.reserve], cards[rules.reserve :]
    columns = tuple(tuple(cards[first : laid : rules.columns]) for first in range(rules.columns))
    if rules.reserve:
        columns = columns[::-1]

    piles = Piles(columns, tuple(heights), (), tuple(cards[laid:]), tuple(reserve), base)
    if rules.base == "turned":
        heights[slots_of(base.suit, piles)[0]] = 1
    return piles._replace(heights=tuple(heights))


def shuffled(packs: int, seed: int) -> list[Card]:
    old = seed in _OLD_SEEDS
    if old and packs == 1:
        cards = [card_of(rank, suit) for rank in range(1, 14) for suit in "CDHS"]
    else:
        cards = [card_of(rank, suit) for suit in "CSHD" * packs for rank in range(1, 14)]
    # Only `random()` is promised to stay the same across Python versions; `shuffle` is not.
    fraction = random.Random(seed).random
    state = seed
    for last in range(len(cards) - 1, 0, -1):
        if old:
            state = (214013 * state + 2531011) % 2**31
            other = (state >> 16) % (last + 1)
        else:
            other = int(fraction() * (last + 1))
        cards[last], cards[other] = cards[other], cards[last]
    return cards
