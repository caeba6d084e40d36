"""The hints have not got clearly weaker, nor their chances clearly wrong.

A few seeded games can show only a large fault. `benchmarks/hints.py` measures the small ones.
"""

from statistics import fmean

import pytest

import quadrangle_widget as qw
from training.hint_games import Deal, play

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("strength")]

# The deals, and the least share of them that is to be won with luck off. Each floor is two
# standard errors below what the hints win, so a change that costs nothing will seldom fail.
FLOORS = {"quadrangle": (12, 0.54), "forty-thieves": (12, 0.11), "canfield": (40, 0.41)}
FLOOR_OF_THE_MEAN = 0.40


@pytest.fixture(scope="module")
def games():
    return {
        name: [play(Deal(qw.Rules.named(name), number)) for number in range(1, deals + 1)]
        for name, (deals, _) in FLOORS.items()
    }


def test_the_hints_win_their_share(games):
    shares = {name: fmean(it.won - it.luck for it in played) for name, played in games.items()}
    assert all(shares[name] > floor for name, (_, floor) in FLOORS.items()), shares
    assert fmean(shares.values()) > FLOOR_OF_THE_MEAN


@pytest.mark.parametrize("is_likely", [True, False])
def test_high_chances_and_low_ones_come_true(games, is_likely):
    errors = [
        result - turn.chance
        for played in games.values()
        for game in played
        for turn, result in zip(game.turns, game.results_less_luck, strict=True)
        if (turn.chance > 0.5) == is_likely
    ]
    assert abs(fmean(errors)) < 0.1
