"""The status, the hints and the chances agree on when a game is over."""

import random
from collections import Counter

import pytest
from exhaustive import late_position
from tables import GAMES

import quadrangle_widget as qw
from quadrangle_widget.engine import progress
from quadrangle_widget.kernel import KernelError, stuck


def far_from_its_proof():
    """Cards can come back from the foundations, so the proof takes over 10,000 moves."""
    columns = "9D,8S 7S,JS TS,QD QH JH TH,7D,3D QS 5H,6C,KC QC JC TC,KH QH JH TH 9H,6D"
    return qw.Position.build(
        "forty-thieves",
        foundations="KS 3S 5H 3H KC 2C TD AD",
        columns=columns.split(","),
        waste="QD JD 7C 5S 8D 4H 2D 6H 8H 3C KS 4S JD 9C 6H KH 5D 9H 7H 8H 6S 7H TD 9S KD 8C 4C "
        "5C 4D KD",
    )


def test_what_only_the_kernel_can_prove_is_over_everywhere():
    position = far_from_its_proof()
    assert progress.is_stuck(position.referee, position.piles) is None
    chances = qw.chances(position)
    assert (position.status, qw.hints(position)) == ("stuck", ())
    assert (chances.win, chances.exact) == (0, True)
    assert qw.solve(position, max_nodes=1).verdict == "unwinnable"


def test_plain_python_does_not_keep_a_move_waiting_for_the_proof(monkeypatch):
    monkeypatch.setenv("QUADRANGLE_WIDGET_PLAIN", "1")
    assert far_from_its_proof().status == "playing"


def test_a_search_that_fails_leaves_the_game_playing(monkeypatch):
    def fail(*arguments, **settings):
        raise KernelError("The search failed")

    monkeypatch.setattr(stuck, "Graph", fail)
    assert far_from_its_proof().status == "playing"


@pytest.mark.parametrize("name", GAMES)
def test_the_kernel_proves_just_what_the_referee_does(name, monkeypatch):
    rng, by_referee, answers = random.Random(name), progress.is_stuck, Counter()
    monkeypatch.setattr(progress, "is_stuck", lambda *table: None)
    for _ in range(400):
        position = late_position(qw.Rules.named(name), rng)
        if not position.piles.redealt:  # a game with cards to turn is never searched
            drawn = position.piles._replace(stock=(), waste=position.waste + position.stock)
            position = qw.Position.unchecked(position.referee, drawn)
        if (answer := by_referee(position.referee, position.piles)) is not None:
            assert stuck.is_stuck(position.referee, position.piles) == answer, position.to_text()
            answers[answer] += 1
    assert min(answers[True], answers[False]) > 0
