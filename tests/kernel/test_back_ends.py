"""Each back end gives the recorded answers, and plain Python steps in where no other works."""

import json
import subprocess
import sys
import sysconfig
from importlib.metadata import requires
from pathlib import Path

import answers
import pytest
from packaging.requirements import Requirement
from processes import run_python

from quadrangle_widget.kernel.backends import choice

ROOT = Path(__file__).parents[2]
IN_PYODIDE = """
import { loadPyodide } from "pyodide";
const [installed, code] = process.argv.slice(1);
const python = await loadPyodide();
for (const folder of ["src", "tests"]) python.mountNodeFS(`/${folder}`, folder);
python.mountNodeFS("/installed", installed);
python.runPython("import sys; sys.dont_write_bytecode = True");
python.runPython("sys.path += ['/src', '/tests', '/installed']");
python.runPython(code);
"""
BESIDE_PYODIDE = """
import json, os, answers, quadrangle_widget as qw
from quadrangle_widget.kernel import KernelError, WinSearch
from quadrangle_widget.kernel.backends import browser, choice
said = {"machine": choice.machine_type().__name__, "differing": answers.differing(answers.cases())}

hard = qw.Game("corona", seed=200_007).position
def grown(memory_mb, nodes):
    (search := WinSearch(hard.referee, hard.piles, memory_mb)).search(nodes)
    return search, search._space._machine._memory.in_browser.buffer.byteLength
small, large = grown(512, 100)[1], grown(512, 100_000)[1]
said["grows"] = small < 30e6 < large < 60e6

search = grown(512, 100)[0]
search._space.search.best = 10**7
try:
    search.search(200)
except KernelError as error:
    said["trap"] = str(error)
search.search(200)

# As on a phone that has no more to give.
browser._object = lambda made=browser._object, **it: made(**it, maximum=400)
search, size = grown(512, 200_000)
said["refused"] = [search.nodes >= 200_000, search.proved_lost, size <= 400 * 65_536]

os.environ["QUADRANGLE_WIDGET_PLAIN"] = "1"
said["plain"] = qw.solve(hard, max_nodes=20, memory_mb=8).verdict
print(json.dumps(said))
"""


def test_wasmtime_gives_the_recorded_answers():
    assert choice.machine_type().__name__ == "WasmtimeMachine"
    assert answers.differing(answers.cases()) == []


@pytest.mark.slow
def test_the_oldest_wasmtime_that_is_accepted_gives_them(tmp_path):
    needs = map(Requirement, requires("quadrangle-widget"))
    (floor,) = next(need.specifier for need in needs if need.name == "wasmtime")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path]
    subprocess.run([*pip, f"wasmtime=={floor.version}"], check=True, capture_output=True)
    code = f"""
import sys
sys.path.insert(0, {str(tmp_path)!r})
import answers, wasmtime
from quadrangle_widget.kernel.backends import standalone
print(wasmtime.__file__.startswith(sys.path[0]), answers.differing(answers.cases()[:7]))
standalone._may_reserve_gigabytes = lambda: False
print(answers.differing(answers.cases()[7:9]))
"""
    assert run_python(code) == "True []\n[]\n"


@pytest.mark.slow
@pytest.mark.parametrize("half", [0, 1])
def test_plain_python_gives_the_recorded_answers(half, monkeypatch):
    """Those that it has time for. `answers.py` can be run on them all."""
    monkeypatch.setenv("QUADRANGLE_WIDGET_PLAIN", "1")
    assert choice.machine_type().__name__ == "PlainMachine"
    quick = [case for case in answers.cases() if case.get("quick")]
    assert len(quick) > 40 and answers.differing(quick[half::2]) == []


@pytest.mark.slow
def test_the_browsers_back_end_gives_them_grows_its_memory_and_outlives_a_trap(node_modules):
    installed = sysconfig.get_path("purelib")
    command = ["node", "--input-type=module", "-e", IN_PYODIDE, installed, BESIDE_PYODIDE]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    said = json.loads(done.stdout)
    assert "out of bounds" in said.pop("trap")
    assert said == {
        "machine": "BrowserMachine",
        "differing": [],
        "grows": True,
        "refused": [True, False, True],
        "plain": "unknown",
    }


@pytest.mark.parametrize(
    ("breakage", "cause"),
    [
        ("sys.modules['wasmtime'] = None", "ModuleNotFoundError"),
        ("machine.module_bytes = lambda: b'\\0asm cut short'", "WasmtimeError"),
    ],
)
def test_where_the_module_cannot_run_plain_python_does_and_says_so_once(breakage, cause):
    code = f"""
import sys, warnings, quadrangle_widget as qw
from page import Page
from tables import one_way_to_win
from quadrangle_widget.kernel.backends import machine
{breakage}
page = Page(qw.Position.build("corona", columns=["KS", "QS"], rest="banked"))
print(page.frame["notice"])
with warnings.catch_warnings(record=True) as said:
    warnings.simplefilter("always")
    page.ask("hint")
    page.wait()
    print(page.said, qw.solve(one_way_to_win()).verdict, qw.solve(page.w.position).verdict)
print(page.frame["notice"], *(warning.message for warning in said), sep="\\n")
"""
    said = run_python(code)
    before, answered, notice, warning = said.splitlines()[:4]
    assert (before, answered.endswith("winnable winnable")) == ("None", True)
    assert "Q♠" in answered and "slow" in notice
    assert cause in warning and said.count("did not load") == 1


def test_plain_python_that_was_asked_for_says_nothing_and_loads_nothing():
    code = """
import sys, quadrangle_widget as qw
from page import Page
print(qw.solve(qw.Game(seed=7).position, max_nodes=9).verdict, Page().frame["notice"])
print("wasmtime" in sys.modules)
"""
    assert run_python(code, QUADRANGLE_WIDGET_PLAIN="1").split() == ["unknown", "None", "False"]


@pytest.mark.parametrize(
    ("platform", "machine", "wanted"),
    [
        *(("linux", machine, True) for machine in ("x86_64", "aarch64")),
        *(("darwin", machine, True) for machine in ("x86_64", "arm64")),
        *(("win32", machine, True) for machine in ("AMD64", "ARM64")),
        *(("linux", machine, False) for machine in ("armv7l", "i686", "ppc64le")),
        ("emscripten", "wasm32", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_wasmtime_is_asked_for_just_where_it_has_a_wheel(platform, machine, wanted):
    host = {"sys_platform": platform, "platform_machine": machine, "extra": "fast"}
    needs = map(Requirement, requires("quadrangle-widget"))
    names = {need.name for need in needs if not need.marker or need.marker.evaluate(host)}
    assert ("wasmtime" in names, "numba" in names) == (wanted, False)
