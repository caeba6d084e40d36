"""The shipped module checks no index. Here it is built again with checks, and put to work."""

import os
import shutil
import subprocess
import sys

import answers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tables import any_rules, follow_hints, position_after, seeds

import quadrangle_widget as qw
from compiler import stamp
from quadrangle_widget.kernel import Graph, KernelError
from quadrangle_widget.kernel.backends import standalone
from quadrangle_widget.kernel.core import best_first, play, state
from quadrangle_widget.kernel.spare_graphs import spares
from quadrangle_widget.search.advice.hints import best_move

pytestmark = pytest.mark.xdist_group("module")
CROWDED = qw.Rules(columns=16, depth=1, build="any", fill=(), redeals="unlimited", take_back=True)


def test_the_module_is_up_to_date():
    assert stamp.is_current(), "kernel.wasm is out of date: run `python run.py kernel`"


@pytest.mark.parametrize(
    ("file", "old", "new", "is_current"),
    [
        ("src/quadrangle_widget/kernel/core/count.py", "= 50", "= 51", False),
        ("compiler/build.py", "+simd128,", "", False),
        ("pyproject.toml", "numba==", "numba==1", False),
        ("src/quadrangle_widget/kernel/core/count.py", "\n", "\r\n", True),
    ],
)
def test_a_change_to_its_source_or_its_tools_outdates_it(file, old, new, is_current, tmp_path):
    for folder in (stamp.KERNEL, stamp.ROOT / "compiler"):
        shutil.copytree(folder, tmp_path / folder.relative_to(stamp.ROOT))
    shutil.copy(stamp.ROOT / "pyproject.toml", tmp_path)
    text = (tmp_path / file).read_text("utf-8")
    (tmp_path / file).write_bytes(text.replace(old, new).encode())
    assert old in text and stamp.is_current(tmp_path) == is_current


@pytest.fixture(scope="module")
def checked_bytes(tmp_path_factory):
    built = tmp_path_factory.mktemp("module") / "checked.wasm"
    command = [sys.executable, "-m", "compiler.build", "--out", built]
    env = os.environ | {"QUADRANGLE_CHECK_BOUNDS": "1"}
    subprocess.run(command, cwd=stamp.ROOT, env=env, check=True)
    return built.read_bytes()


@pytest.fixture
def checked(checked_bytes, monkeypatch):
    def forget():
        standalone._loaded.cache_clear()
        spares._users.clear()

    monkeypatch.setattr(standalone, "module_bytes", lambda: checked_bytes)
    forget()
    yield
    forget()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("field", "index", "value"),
    [
        ("top", 0, len(state.State().under)),  # a card whose `under` would be in `top`
        ("top", 0, -3),
        ("size", state.STOCK, 105),  # an input of the next block
    ],
)
def test_an_index_that_strays_into_a_neighbouring_array_traps(checked, field, index, value):
    start = qw.Game(seed=7).position
    graph = Graph(start.referee, start.piles, uses_network=True)
    getattr(graph._graph.start, field)[index] = value
    with pytest.raises(KernelError, match="unreachable"):
        graph._space.run(best_first.restart, play.NO_MOVE)


@pytest.mark.slow
def test_a_fresh_build_gives_the_recorded_answers(checked):
    assert answers.differing(answers.cases()) == []


@pytest.mark.slow
@pytest.mark.hosts
def test_whole_games_keep_within_their_arrays(checked):
    ends = []
    for rules in (*qw.Rules.names(), CROWDED):
        for draws in (0, 30):
            game = qw.Game(rules, seed=2)
            qw.solve(game.position, max_nodes=10_000)
            game.play(["draw"] * draws)
            while len(game.history) < 250 and (move := best_move(game.position)):
                # To rank the hundreds of moves of the crowded table can take seconds.
                if rules != CROWDED or len(game.history) % 20 == 0:
                    assert qw.hints(game.position)[0].move == move
                game.play(move)
            ends.append(game.position.status)
    assert (len(ends), {"won", "stuck"} <= set(ends)) == (18, True)


@pytest.mark.slow
@settings(max_examples=150)
@given(rules=any_rules, seed=seeds, played=st.integers(0, 200), bury=st.booleans())
def test_searches_under_any_rules_keep_within_their_arrays(checked, rules, seed, played, bury):
    position = position_after(rules, seed, played)
    while bury and len(position.stock) > 5:
        position = position.after("draw")
    for uses_network in (True, False):
        graph = Graph(position.referee, position.piles, uses_network=uses_network)
        graph.search(graph.start, 60)
        assert graph.best in graph.states
    game = follow_hints(qw.Game(position), 3)
    solution = qw.solve(game.position, max_nodes=3000)
    game.play(solution.moves)
    assert (game.position.status == "won") == (solution.verdict == "winnable")
