"""Matches and calibrations, first on simulated games whose truth is known."""

import math
import random
import re
import shutil
import sys

import numpy as np
import pytest

import quadrangle_widget as qw
from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.weight_files import Weights
from quadrangle_widget.search.evaluation.calibration import conditions, curve_of, logistic
from training import calibration, learning, players, promotion, runs
from training.__main__ import main
from training.curriculum import Sample
from training.hint_games import Deal, Played, Turn
from training.match import Match, lead_in

CORONA = qw.Rules.named("corona")
NO_CORRECTION = {"always": [0, 0], "undecided": [0, 0], "beside a win": [0, 0]}


def pairs(lead, count, seed=0, swing=0.4):
    """One card decides much of each game, and each player meets another."""
    dice = random.Random(seed)

    def game(chance):
        luck = dice.choice((-swing, swing))
        return Played(dice.random() < chance + luck, [Turn(chance, luck, 1, 9, 0)], [], [])

    return [(game(0.5 + lead), game(0.5)) for _ in range(count)]


def test_the_interval_holds_the_true_lead_and_taking_luck_off_narrows_it():
    leads = [lead_in(pairs(0.05, 200, seed)) for seed in range(200)]
    assert 183 <= sum(abs(lead - 0.05) < 1.96 * error for lead, error in leads) <= 197
    assert leads[0].error < 0.7 * lead_in(pairs(0.05, 200, swing=0)).error


def test_a_match_is_won_only_by_a_clear_lead_with_no_game_clearly_behind():
    ahead, level, behind = pairs(0.08, 2000), pairs(0, 300), pairs(-0.1, 300)
    assert Match({"one": ahead, "other": level}).is_won
    assert not Match({"one": ahead, "other": behind}).is_won
    assert sum(Match({"one": pairs(0, 100, seed)}).is_won for seed in range(200)) <= 10
    won, lost = (Played(result, [], [], []) for result in (True, False))
    assert not Match({"one": [(won, lost)] * 2}).is_won
    assert not Match({"one": [(won, won)] * 500}).is_won


def guessed(count, truth, rules=CORONA):
    """Games of one turn, in which the network's score is not the true one."""
    dice, games = random.Random(rules.columns), []
    for score in (dice.uniform(-3, 3) for _ in range(count)):
        turn = Turn(logistic(score), 0, 1, 0, 0)
        games.append(
            (Deal(rules, 1), Played(dice.random() < logistic(truth(score)), [turn], [], []))
        )
    return games


def test_a_fit_finds_how_the_scores_are_out_in_a_game_and_in_a_variant():
    own = guessed(6000, lambda score: 0.5 + 1.3 * score)
    wider = guessed(6000, lambda score: 1.1 + 1.3 * score, CORONA.replace(columns=13))
    fitted = calibration.fit_variants({"corona": calibration.fit(own + wider)}, wider)["corona"]
    offset, slope = fitted["always"]
    odds = offset + (1 + slope) * 2 + fitted["bend"][0] * math.tanh(1)
    assert [offset, odds, fitted["columns"][0]] == pytest.approx([0.5, 3.1, 0.6], abs=0.15)


def test_games_share_the_fit_of_their_variants_and_keep_their_own_chances():
    endings = {"undecided": [0.07, 0.5], "beside a win": [0.4, 0.5]}
    own = {
        "corona": {"always": [0.5, 0.3], "stock": [1, 2], "bend": [0], **endings},
        "quadrangle": {"always": [-1, 0], "bend": [0], **endings},
    }
    old = {game: fitted | {"columns": [-2, 0], "wrap": [1, 1]} for game, fitted in own.items()}
    wider = guessed(3000, lambda score: 1.1 + 1.3 * score, CORONA.replace(columns=13))
    narrower = guessed(3000, lambda score: score - 1.6, qw.Rules(columns=11))
    fitted = calibration.fit_variants(old, wider + narrower)
    one, other = (each.pop("columns") for each in fitted.values())
    assert one == other == pytest.approx([0.6, 0], abs=0.1)
    assert fitted == own


def test_a_redeal_is_fitted_apart_where_the_draw_is_larger():
    gains = {(1, 1): 1.5, (0, 3): 0, (1, 3): 0}
    games = []
    for (redeals, draw), gain in gains.items():
        rules = CORONA.replace(redeals=redeals, draw=draw)
        for deal, played in guessed(3000, lambda score, gain=gain: score + gain, rules):
            games.append((deal, played._replace(undecided=[0] * (played.won == bool(gain)))))
    fitted = calibration.fit_variants({"corona": NO_CORRECTION}, games)["corona"]
    offsets = [fitted[name][0] for name in ("redeals", "redeals with a larger draw", "draw 3")]
    assert offsets == pytest.approx([1.5, 0, 0], abs=0.15)
    assert fitted["undecided"] == [0, 1]


def test_a_redeal_with_a_draw_of_three_gains_half_of_what_was_seen_with_a_draw_of_two():
    games = guessed(3000, lambda score: score, CORONA.replace(draw=2))
    games += guessed(3000, lambda score: score + 1, CORONA.replace(draw=2, redeals=1))
    games += guessed(3000, lambda score: score + 3, CORONA.replace(redeals=1))
    fitted = calibration.fit_variants({"corona": NO_CORRECTION}, games)["corona"]
    offset, _, _ = curve_of(fitted, conditions(CORONA.replace(draw=3, redeals=1), 0, 0))
    assert offset == pytest.approx(0.5, abs=0.1)


def test_the_tenths_tell_true_chances_from_false_ones():
    def worst(truth):
        found = calibration.tenths([played for _, played in guessed(4000, truth)])
        return max(tenth.beyond_error for tenth in found)

    assert worst(lambda score: score) < 0.02 < 0.07 < worst(lambda score: score + 0.5)


@pytest.fixture
def train(tmp_path, monkeypatch):
    """The command, for a few deals of Chameleon. It ships into a copy of the package."""
    package = shutil.copytree(runs.PACKAGE / "kernel/weights", tmp_path / "kernel/weights")
    monkeypatch.setattr(promotion, "PACKAGE", tmp_path)
    monkeypatch.setattr(promotion, "sample_of", lambda game: Sample(8, 6, 2, in_a_match=4))

    def run(command, *flags):
        where = ["--run", str(tmp_path / "run"), "--workers", "1"]
        monkeypatch.setattr(sys, "argv", ["train", command, "chameleon", *where, *flags])
        main()

    run.shipped = lambda: {file.name: file.read_bytes() for file in package.iterdir()}
    return run


@pytest.mark.slow
def test_weights_are_shipped_only_by_a_match_that_is_won(train, tmp_path, monkeypatch, capsys):
    # A source archive has no commits, so here the other player is the package as it stands.
    monkeypatch.setattr(players, "at_commit", lambda commit, kept: players.of_today({}, kept))
    layers = learning.layers_of(weight_files.shipped("chameleon").network)
    network = learning.network_of(layers._replace(direct=layers.direct * np.float32(0.9)))
    runs.Run("chameleon", tmp_path / "run").write_weights(Weights(network, {}))
    before = train.shipped()
    with pytest.raises(runs.TrainingError, match="not won, so nothing is shipped"):
        train("promote")
    said = re.findall(r"(.+): .* of (\d+);", capsys.readouterr().out)
    assert said == [("chameleon", "4"), ("near variants", "4"), ("all", "8")]
    assert train.shipped() == before

    games = {file: file.read_text().split() for file in (tmp_path / "run/games").iterdir()}
    monkeypatch.setattr(Match, "is_won", True)
    train("match")
    assert train.shipped() == before
    assert games == {file: file.read_text().split() for file in games} and len(games) == 2

    train("promote")
    after = train.shipped()
    assert [name for name in before if before[name] != after[name]] == ["chameleon.bin"]
    shipped = weight_files.decode("chameleon", after["chameleon.bin"])
    assert bytes(shipped.network) == bytes(network) and "always" in shipped.calibration["chameleon"]


@pytest.mark.slow
def test_fitting_the_variants_alone_keeps_the_games_own_chances(train, monkeypatch):
    old = weight_files.shipped("chameleon")
    train("calibrate", "--variants")
    new = weight_files.decode("chameleon", train.shipped()["chameleon.bin"])
    before, after = (weights.calibration["chameleon"] for weights in (old, new))
    assert bytes(new.network) == bytes(old.network) and after != before
    for name in ("always", "stock", "stock squared", "reserve", "bend"):
        assert after[name] == before[name]
    assert after["undecided"][0] == before["undecided"][0]

    monkeypatch.setattr(weight_files, "shipped", lambda name: Weights(old.network, {}))
    with pytest.raises(runs.TrainingError, match="chameleon has no chances to keep"):
        train("calibrate", "--variants")


def test_a_commit_that_is_not_there_is_named():
    with (
        pytest.raises(runs.TrainingError, match="cannot read no-such"),
        players.at_commit("no-such"),
    ):
        pass
