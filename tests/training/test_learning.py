"""The trainer: its network is the kernel's, and its runs are safe."""

import numpy as np
import pytest
from processes import run_python
from tables import wander

import quadrangle_widget as qw
from quadrangle_widget.engine.near_games import near_variants
from quadrangle_widget.kernel import packing, weight_files
from quadrangle_widget.kernel.core.inputs import OWNERS
from quadrangle_widget.kernel.core.network import SCORE_SHIFT, WIDE, Evaluation, evaluate
from training import curriculum, learning, rounds, runs

WEIGHTS = runs.PACKAGE / "kernel/weights"


@pytest.mark.parametrize("name", weight_files.NETWORKS)
def test_the_network_that_learns_scores_as_the_kernel_does(name):
    position, evaluation = wander(qw.Game(name, seed=3), 60).position, Evaluation()
    network = weight_files.shipped(name).network
    rules = packing.pack_rules(position.referee, position.piles.base.rank, fair=True)
    score = evaluate(packing.pack(position.piles), rules, network, evaluation) / (1 << SCORE_SHIFT)
    layers, found = learning.layers_of(network), evaluation.features
    rows = [found.inputs[owner][: found.count[owner]] for owner in range(OWNERS)]
    sums = np.array([layers.first[chosen].sum(0) for chosen in rows])
    assert float(learning.scores_from(layers, sums)) == pytest.approx(score, abs=0.03)


def test_units_that_a_wider_layer_adds_are_put_to_use_and_change_no_score():
    random = np.random.default_rng(0)
    narrow = learning.random_layers(random)
    narrow.first[:, -8:] = narrow.second[:, -8:] = narrow.direct[-8:] = 0
    wide = learning.with_every_unit_in_use(narrow, random)
    rows = random.integers(len(wide.first), size=(OWNERS, 500))
    old, new = (learning.scores_from(it, it.first[rows].sum(1)) for it in (narrow, wide))
    assert (wide.first.any(0).sum(), float(new)) == (WIDE, pytest.approx(float(old), abs=1e-5))


@pytest.mark.parametrize("network", weight_files.NETWORKS)
def test_some_variants_of_every_game_are_never_trained_on(network):
    shares = curriculum.shares_of(network)
    assert sum(shares.values()) == pytest.approx(1)
    for game in weight_files.NETWORKS[network]:
        unseen = curriculum.unseen_variants(game)
        assert unseen
        assert set(near_variants(game)) - set(shares) == set(unseen)


@pytest.mark.slow
def test_a_run_goes_on_from_its_checkpoint_and_leaves_the_package_alone(tmp_path):
    before = {file: file.read_bytes() for file in WEIGHTS.iterdir()}
    code = f"""
import shutil, sys
from training.__main__ import main
for games in "640", "1280":
    sys.argv[1:] = "learn", "chameleon", "--games", games, "--run", {str(tmp_path)!r}
    main()
    shutil.copy({str(tmp_path / "chameleon.bin")!r}, {str(tmp_path)!r} + "/" + games)
"""
    # It spends far longer compiling than running.
    said = run_python(code, NUMBA_OPT="1", PYTHONPATH=str(runs.RUNS.parents[1])).splitlines()
    assert said[2] == "Going on from the checkpoint at 640 games."
    assert said[3].startswith("1,280 games; won since")
    assert before == {file: file.read_bytes() for file in WEIGHTS.iterdir()}
    files = WEIGHTS / "chameleon.bin", tmp_path / "640", tmp_path / "1280"
    networks = [weight_files.decode("chameleon", file.read_bytes()).network for file in files]
    assert len({bytes(network.output) + bytes(network.second) for network in networks}) == 3


def test_a_run_cannot_be_kept_in_the_package():
    with pytest.raises(runs.TrainingError, match="outside the package"):
        runs.Run("canfield", WEIGHTS / "../weights")


def test_a_checkpoint_for_other_features_is_refused_and_kept(tmp_path):
    run = runs.Run("canfield", tmp_path)
    np.savez(run.checkpoint, games=5, layout="0123")
    kept, start = run.checkpoint.read_bytes(), learning.random_layers(np.random.default_rng(0))
    with pytest.raises(runs.TrainingError, match="for other features or layers"):
        rounds.Training(run, start, 0)
    assert run.checkpoint.read_bytes() == kept


def test_a_write_that_is_cut_short_leaves_the_old_file(tmp_path, monkeypatch):
    def cut_short(path, content):
        path.write_text("ha")
        raise KeyboardInterrupt

    runs.write_whole(file := tmp_path / "run/weights", b"old")
    monkeypatch.setattr(type(file), "write_bytes", cut_short)
    with pytest.raises(KeyboardInterrupt):
        runs.write_whole(file, b"half")
    assert file.read_bytes() == b"old"
