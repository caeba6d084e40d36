import json
from pathlib import Path

import pytest
from processes import run_python

import quadrangle_widget as qw
from quadrangle_widget.kernel import weight_files
from quadrangle_widget.kernel.core import inputs, places

WEIGHTS = Path(weight_files.__file__).with_name("weights")


def test_the_weight_files_are_small_cover_each_game_and_can_be_written_again():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 2_500_000
    games = [
        game for name in weight_files.NETWORKS for game in weight_files.shipped(name).calibration
    ]
    assert sorted(games) == sorted(qw.Rules.names())
    for name in weight_files.NETWORKS:
        weights = weight_files.shipped(name)
        network, calibration = weight_files.decode(name, weight_files.encode(name, weights))
        assert (bytes(network), calibration) == (bytes(weights.network), weights.calibration)


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        (qw.Rules(columns=10), "quadrangle"),
        (qw.Rules.named("pluto").replace(redeals=1), "forty-thieves"),
        (qw.Rules.named("canfield").replace(onto_base=False), "canfield"),
    ],
)
def test_house_rules_borrow_the_nearest_network(rules, name):
    assert weight_files.network_for(rules) == name


def test_a_network_is_read_only_when_its_game_is_asked_about():
    code = """
import quadrangle_widget as qw
from quadrangle_widget.kernel.weight_files import shipped
position = qw.Game("canfield", seed=1).position
print(shipped.cache_info().currsize, bool(qw.hints(position)), shipped.cache_info().currsize)
"""
    assert run_python(code) == "0 True 1\n"


@pytest.mark.parametrize(("field", "value"), [("version", 1), ("layout", "0123456789abcdef")])
def test_weights_for_another_version_or_layout_are_refused(field, value):
    line, _, numbers = (WEIGHTS / "canfield.bin").read_bytes().partition(b"\n")
    header = json.dumps(json.loads(line) | {field: value}).encode()
    with pytest.raises(weight_files.WeightsError, match=f"have {field} {value}, and this code"):
        weight_files.decode("canfield", header + b"\n" + numbers)


@pytest.mark.parametrize("cut", [0, 20, 5000])
def test_damaged_weights_are_refused(cut):
    with pytest.raises(weight_files.WeightsError, match="damaged"):
        weight_files.decode("canfield", (WEIGHTS / "canfield.bin").read_bytes()[:cut])


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (inputs, "RESERVE_GAP", inputs.Numbering().block(2, 2, 8, 2)),
        (places, "IN_TOP_RUN", places.ON_TOP),
    ],
)
def test_a_block_moved_or_a_feature_with_a_new_meaning_changes_the_hash(
    module, name, value, monkeypatch
):
    monkeypatch.setattr(module, name, value)
    with pytest.raises(weight_files.WeightsError, match="have layout"):
        weight_files.decode("canfield", (WEIGHTS / "canfield.bin").read_bytes())
