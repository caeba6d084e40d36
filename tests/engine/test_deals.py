"""Deal numbers are promised for ever. These digests were taken while every trace replayed."""

import hashlib

import pytest
from tables import GAMES

import quadrangle_widget as qw

PINNED = {
    "quadrangle": ("8bcc857e2f25829e", 2865),
    "corona": ("cd3be6d3f19c0917", 1126),
    "forty-thieves": ("1c4aba9a7647c125", 12),
    "deuces": ("1bf3d40a4744abed", 210867),
    "pluto": ("f6fa426ad0adce39", 710408),
    "canfield": ("5f0a967092f551e2", 17),
    "double-canfield": ("f4621afad872fc5d", 96),
    "chameleon": ("bcd93020af158fd9", 6),
}
SEEDS = (0, 1, 7, 31_999, 32_000, 100_015, 2**53 + 1, 10**20)


def digest(name):
    starts = (qw.Game(name, seed=seed).position for seed in SEEDS)
    text = "|".join(" ".join(pile) for p in starts for pile in (*p.columns, p.reserve, p.stock))
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def count_lines(position, depth):
    if depth == 0:
        return 1
    return sum(count_lines(position.after(move), depth - 1) for move in position.legal_moves)


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_deals_and_move_trees_never_change(name):
    assert (digest(name), count_lines(qw.Game(name, seed=7).position, 5)) == PINNED[name]


def test_quadrangle_turns_a_base_card_and_corona_does_not():
    quadrangle, corona = (qw.Game(name, seed=7).position for name in ("quadrangle", "corona"))
    assert (len(quadrangle.stock), quadrangle.banked, quadrangle.waste) == (67, 1, ())
    assert (len(corona.stock), corona.banked, corona.base) == (68, 0, 1)
    assert quadrangle.columns == corona.columns


def test_a_random_deal_can_be_read_aloud_and_dealt_again():
    game = qw.Game()
    assert 32_000 <= game.seed < 1_000_000
    assert qw.Game(seed=str(game.seed)).position == game.position


@pytest.mark.parametrize("seed", [-1, 10**20 + 1, 1.5, True, "seven", "", [7], "9" * 50])
def test_a_bad_seed_is_told_what_is_accepted(seed):
    with pytest.raises(qw.NotationError, match=r"0 to 10\^20"):
        qw.Game(seed=seed)
