"""The kernel restates the rules and checks no index, so here it is held to the referee and to its
arrays. A new rule in the kernel belongs in `kernel_rules`, and then all of this covers it.
"""

import json
import os
import random
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import TRAINED, one_way_to_win, position_after, seeds, trained_positions

import quadrangle_widget as qw
from quadrangle_widget.engine.lines import table_key
from quadrangle_widget.engine.piles import masked
from quadrangle_widget.search.kernel import (
    compiled,
    features,
    inputs,
    network,
    packing,
    table,
    weight_files,
)
from quadrangle_widget.search.kernel import layout as L
from quadrangle_widget.search.kernel.graph import Graph, packed_network

kernel_rules = st.sampled_from(TRAINED).map(qw.Rules.named) | st.builds(
    qw.Rules,
    columns=st.integers(1, 16),
    depth=st.integers(1, 5),
    base=st.sampled_from(["turned", 1, 2, 13]),
    wrap=st.booleans(),
    onto_base=st.booleans(),
)
WEIGHTS = Path(weight_files.__file__).with_name("weights")
# For a test that spends far longer compiling than running.
QUICK_COMPILE = {"NUMBA_OPT": "1"}
SEARCH_ALL_WAYS = """
import quadrangle_widget as qw
from quadrangle_widget.search.kernel import compiled
print(compiled.fastest_kernel() is not compiled.PLAIN)
game = qw.Game("quadrangle", seed=3)
game.play(["draw"] * 4)
print(qw.solve(game.position, max_nodes=500).nodes, qw.chances(game.position).win)
"""


def is_safe_bank(position, move):
    """As docs/analysis.md words it, through the referee."""
    if move.target != "f" or move.source == "w" or len(position.column(move.source)) == 1:
        return False
    card, after = position.column(move.source)[-1], position.after(move)
    in_play = [each for pile in (*after.columns, after.waste, after.stock) for each in pile]
    twin_can_follow = card not in in_play or position.referee.can_bank(after.piles, card)
    hosts = position.referee.hosts
    return twin_can_follow and not any(card in hosts[each] for each in in_play)


@settings(max_examples=60)
@given(kernel_rules, seeds)
def test_each_move_of_a_game_is_listed_and_played_as_the_referee_does(rules, seed):
    assert packing.supports(rules)
    rng, start = random.Random(seed), qw.Game(rules, seed=seed).position
    position = start
    cells, work = packing.pack(start.referee, start.piles, fair=False)
    for _ in range(250):
        if not (legal := position.legal_moves):
            break
        count = table.list_moves(cells, 0, work)
        listed = [packing.unpack_move(code) for code in work[L.MOVES : L.MOVES + count]]
        assert set(listed) <= set(legal)
        if table.safe_bank(cells, 0, work) >= 0:
            assert [is_safe_bank(position, move) for move in listed] == [True]
        else:
            reached = {table_key(position.after(move).piles) for move in listed}
            unmoved = table_key(position.piles)
            assert {table_key(position.after(m).piles) for m in legal} <= {*reached, unmoved}
        for move in legal:
            copy = cells[:]
            table.play(copy, 0, work, packing.pack_move(move))
            assert packing.unpack(copy, start.piles) == position.after(move).piles
        banks = [move for move in legal if move.target == "f"]
        move = rng.choice(banks if banks and rng.random() < 0.8 else legal)
        table.play(cells, 0, work, packing.pack_move(move))
        position = position.after(move)
        assert table.is_won(cells, 0) == (position.banked == 104)


@given(kernel_rules, seeds, st.integers(0, 120))
def test_a_fair_search_lists_no_move_that_turns_a_card(rules, seed, moves):
    position = position_after(rules, seed, moves)
    cells, work = packing.pack(position.referee, position.piles, fair=True)
    for code in work[L.MOVES : L.MOVES + table.list_moves(cells, 0, work)]:
        assert position.after(packing.unpack_move(code)).stock == position.stock


@given(trained_positions, seeds)
def test_the_network_is_the_same_in_loops_and_packed(position, seed):
    weights, piles = weight_files.shipped("network").numbers, masked(position.piles)
    columns = random.Random(seed).sample(piles.columns, len(piles.columns))
    for each in (piles, piles._replace(columns=tuple(columns))):
        cells, work = packing.pack(position.referee, each, fair=True)
        looped = network.judge_in_loops(cells, 0, work, weights, [0] * L.SUMS)
        assert looped == packed_network().judge(cells, 0, work)


@settings(max_examples=25)
@given(trained_positions, st.booleans())
def test_a_state_has_one_score_and_key_whatever_led_to_it(position, fair):
    graph = Graph(position.referee, masked(position.piles), fair=fair)
    graph.search(graph.start, 60)
    for state in graph.states:
        afresh = Graph(position.referee, graph.piles(state), fair=fair)
        assert afresh.rank(afresh.start) == graph.rank(state)


class Strict(list):
    """A plain list takes a negative index, and compiled code would read outside the array."""

    def __getitem__(self, index):
        assert isinstance(index, slice) or index >= 0
        return super().__getitem__(index)

    def __setitem__(self, index, value):
        assert isinstance(index, slice) or index >= 0
        super().__setitem__(index, value)


@settings(max_examples=25)
@given(kernel_rules, seeds, st.integers(0, 200), st.booleans())
def test_a_search_keeps_within_its_arrays_and_its_marks_within_their_tables(
    rules, seed, moves, bury
):
    position = position_after(rules, seed, moves)
    while bury and len(position.stock) > 2:
        position = position.after("draw")
    cells, work = map(Strict, packing.pack(position.referee, position.piles, fair=True))
    for mark, size in ((features.mark_features, L.STAGE), (inputs.mark_inputs, L.INPUTS)):
        marks = work[L.MARKS : mark(cells, 0, work)]
        assert all(0 <= (each >> 6) + work[L.PAIR + (each & 63)] < size for each in marks)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUADRANGLE_WIDGET_PLAIN", "1")
        for fair in (True, False):
            graph = Graph(position.referee, position.piles, fair=fair)
            graph._arrays = graph._arrays._replace(
                **{name: Strict(getattr(graph._arrays, name)) for name in graph._arrays._fields[:6]}
            )
            graph._work, graph._nodes = graph._arrays.work, graph._arrays.nodes
            graph.search(graph.start, 60)
            assert graph.best in graph.states


def run_python(code, **settings):
    done = subprocess.run(
        [sys.executable, "-W", "error::UserWarning", "-c", code],
        env=os.environ | settings,
        text=True,
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.slow
def test_whole_games_run_compiled_with_bounds_checks_on(tmp_path):
    code = """
import numpy, quadrangle_widget as qw
from quadrangle_widget.search.kernel import compiled, graph
kernel = compiled.fastest_kernel()
for name in ("quadrangle", "corona"):
    for draws in (0, 60):
        game = qw.Game(name, seed=2)
        qw.solve(game.position, max_nodes=30_000)
        game.play(["draw"] * draws)
        while hints := qw.hints(game.position):
            game.play(hints[0])
        print(game.position.status)
qw.solve(qw.Game(qw.Rules(columns=16), seed=1).position, max_nodes=30_000)
short = graph.Graph(game.start.referee, game.start.piles, fair=True)
del short._arrays.cells[200:]
try:
    kernel.reach(short._arrays, 0, -1)
except IndexError:
    print("checked")
"""
    settings = {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path), **QUICK_COMPILE}
    *ends, last = run_python(code, **settings).split()
    assert (len(ends), set(ends) <= {"won", "stuck"}, last) == (4, True, "checked")


@pytest.mark.slow
def test_a_damaged_cache_is_written_again_and_numba_switched_off_is_no_obstacle(tmp_path):
    compiled.fastest_kernel()
    package = shutil.copytree(Path(qw.__file__).parent, tmp_path / "quadrangle_widget")
    settings = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": ""}
    whole = run_python(SEARCH_ALL_WAYS, **settings)
    # Its index for one way in, and its code for another.
    kept = package / "search/kernel/__pycache__"
    damaged = [*kept.glob("native._reach*.nbi"), *kept.glob("native.run_beam*.nbc")]
    for file in damaged:
        file.write_bytes(b"")
    assert whole.startswith("True") and run_python(SEARCH_ALL_WAYS, **settings) == whole
    assert {file.suffix for file in damaged if file.stat().st_size} == {".nbi", ".nbc"}
    assert run_python(SEARCH_ALL_WAYS, NUMBA_DISABLE_JIT="1") == whole.replace("True", "False")


def test_a_numba_that_fails_leaves_the_plain_kernel_and_a_warning(monkeypatch):
    compiled.fastest_kernel()
    monkeypatch.setattr(compiled, "_ready", [])
    monkeypatch.setattr(compiled, "_compile", lambda: 1 / 0)
    with pytest.warns(UserWarning, match="without numba.*division by zero"):
        assert compiled.fastest_kernel() is compiled.PLAIN
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert qw.solve(one_way_to_win()).verdict == "winnable"


def test_the_weight_files_are_small_and_can_be_written_again():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 2_000_000
    for name in ("network", "sighted", "blind"):
        weights = weight_files.shipped(name)
        assert weight_files.decode(name, weight_files.encode(name, weights)) == weights


@pytest.mark.parametrize(("field", "value"), [("version", 2), ("layout", "0123456789abcdef")])
def test_weights_for_another_version_or_layout_are_refused(field, value):
    line, _, numbers = (WEIGHTS / "network.bin").read_bytes().partition(b"\n")
    header = json.dumps(json.loads(line) | {field: value}).encode()
    with pytest.raises(weight_files.WeightsError, match=f"have {field} {value}, and this code"):
        weight_files.decode("network", header + b"\n" + numbers)


@pytest.mark.parametrize("cut", [0, 20, 5000])
def test_damaged_weights_are_refused(cut):
    with pytest.raises(weight_files.WeightsError, match="damaged"):
        weight_files.decode("blind", (WEIGHTS / "blind.bin").read_bytes()[:cut])


@pytest.mark.parametrize(("name", "value"), [("N_JAM", L.N_JAM + 1), ("IN_TOP_RUN", L.ON_TOP)])
def test_a_table_moved_or_a_feature_with_a_new_meaning_changes_the_hash(name, value, monkeypatch):
    monkeypatch.setattr(L, name, value)
    with pytest.raises(weight_files.WeightsError, match="have layout"):
        weight_files.decode("network", (WEIGHTS / "network.bin").read_bytes())


@pytest.mark.slow
def test_the_training_command_writes_weights_that_load(tmp_path):
    shutil.copytree(Path(qw.__file__).parent, tmp_path / "quadrangle_widget")
    written = tmp_path / "quadrangle_widget/search/kernel/weights"
    for file in written.iterdir():
        file.unlink()
    command = [sys.executable, Path(__file__).parents[2] / "training/train.py", "--share", "0.001"]
    subprocess.run(
        command, env=os.environ | QUICK_COMPILE | {"PYTHONPATH": str(tmp_path)}, check=True
    )
    for name in ("network", "sighted", "blind"):
        weights = weight_files.decode(name, (written / f"{name}.bin").read_bytes())
        assert weights.numbers != weight_files.shipped(name).numbers
