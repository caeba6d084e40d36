"""Which games each network is trained on, and which deals then try it."""

import random
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from quadrangle_widget.engine.near_games import near_variants, nearest_game
from quadrangle_widget.engine.rules import FAMILY, Rules
from quadrangle_widget.kernel.weight_files import NETWORKS

from .hint_games import Deal


class Course(NamedTuple):
    games: int = 400_000
    # The share of its games that are of near variants.
    variants: float = 0.2
    # A turn's search stops this many moves after its last improvement.
    patience: int = 150
    # If set, a game goes on at much longer odds, some start with cards banked, and an error counts
    # against the chance, so that 1% is told from 2%.
    is_seldom_won: bool = False


class Sample(NamedTuple):
    """How many deals fit a game's chances: its own, of its variants, and after careless play.

    A match plays the first `in_a_match` of its own, and no more than that of its variants.
    """

    deals: int = 800
    of_variants: int = 3_000
    careless: int = 200
    in_a_match: int = 800


# With open spaces, the best table often lies beyond many worse ones.
_COURSES = {
    "forty-thieves": Course(450_000, patience=350),
    "canfield": Course(150_000, variants=0.35),
    "chameleon": Course(400_000, variants=0.5, is_seldom_won=True),
}
# Where games share a network, the harder one is played this many times as often.
_MORE_OFTEN = {"forty-thieves": 4, "canfield": 4}
_ONE_STEP_MORE_OFTEN = 3
# A game that is nearly always won decides few matches, but needs many deals to fit its chances.
_SAMPLES = {
    "forty-thieves": Sample(1_500, 1_500, 300, in_a_match=1_500),
    "deuces": Sample(1_200, 1_700, 300, in_a_match=300),
    "pluto": Sample(700, 300, 300, in_a_match=100),
    "canfield": Sample(3_000, 1_500, 1_000, in_a_match=3_000),
    "double-canfield": Sample(60, 100, 100, in_a_match=60),
    "chameleon": Sample(6_000, 4_500, 1_500, in_a_match=6_000),
}


def course_of(network: str) -> Course:
    return _COURSES.get(network, Course())


def sample_of(game: str) -> Sample:
    return _SAMPLES.get(game, Sample())


def spread_over(variants: Sequence[Rules], numbers: Iterable[int]) -> list[Deal]:
    """The variants take turns."""
    return [Deal(variants[number % len(variants)], number) for number in numbers]


def shares_of(network: str) -> dict[Rules, float]:
    """The rules that it plays, each with its share of the games."""
    games = {name: _MORE_OFTEN.get(name, 1) for name in NETWORKS[network]}
    variants, shares = course_of(network).variants, {}
    for name, weight in games.items():
        share = weight / sum(games.values())
        shares[FAMILY[name]] = share * (1 - variants)
        # Each game's variants get an equal part, since an easy game's may be hard.
        seen = seen_variants(name)
        weights = [1 if _distance(rules) > 1 else _ONE_STEP_MORE_OFTEN for rules in seen]
        for rules, part in zip(seen, weights, strict=True):
            shares[rules] = variants / len(games) * part / sum(weights)
    return shares


def seen_variants(name: str) -> list[Rules]:
    return [rules for rules in near_variants(name) if not _is_held_out(rules)]


def unseen_variants(name: str) -> list[Rules]:
    """Neither a network nor a calibration ever meets these, so they test both."""
    return [rules for rules in near_variants(name) if _is_held_out(rules)]


def _is_held_out(rules: Rules) -> bool:
    return rules in _held_out(nearest_game(rules).game.name)


@cache
def _held_out(name: str) -> list[Rules]:
    """A fifth of the variants that change two rules."""
    changed = ((rules, nearest_game(rules).steps or ()) for rules in near_variants(name))
    listed = [rules for rules, steps in changed if sum(map(bool, steps)) == 2]
    return random.Random(name).sample(listed, round(len(listed) / 5))


def _distance(rules: Rules) -> int:
    steps = nearest_game(rules).steps
    return steps.distance if steps else 0
