import os
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

import pytest
from floors import BESIDE, FLOORS, install_floors
from packaging.requirements import Requirement

WIDGET_TESTS = Path(__file__).parents[1] / "widget"
DISPLAY = """
import ipywidgets, traitlets, quadrangle_widget as qw
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display
from IPython.utils.capture import capture_output
InteractiveShell.instance()
w = qw.SolitaireWidget(seed=7)
with capture_output() as captured:
    display(w)
    w.close()
    display(w)
print(ipywidgets.__version__, traitlets.__version__, sep="\\n")
print(*(min(output.data) for output in captured.outputs), sep="\\n")
"""


def test_installing_upgrades_nothing_that_colab_has():
    wanted = [Requirement(line) for line in requires("quadrangle-widget") if "extra" not in line]
    has = FLOORS | BESIDE | {"charset-normalizer": "3.4.3"}
    met = {need.name: has[need.name] in need.specifier for need in wanted if need.name in has}
    assert met == dict.fromkeys(
        ["anywidget", "charset-normalizer", "ipywidgets", "traitlets"], True
    )


@pytest.mark.slow
def test_the_widget_works_on_the_floors(tmp_path):
    env = os.environ | {"PYTHONPATH": install_floors(tmp_path / "floors")}
    shown = subprocess.check_output([sys.executable, "-c", DISPLAY], env=env, text=True)
    assert shown.splitlines() == [
        *FLOORS.values(),
        "application/vnd.jupyter.widget-view+json",
        "image/svg+xml",
    ]
    files = [WIDGET_TESTS / "test_observers.py", WIDGET_TESTS / "test_protocol.py"]
    # Left out: the slow ones, and one that gives a tooltip, which came with ipywidgets 8.
    left_out = "not frame and not malformed and not does_not_take"
    chosen = ["-k", left_out, "-m", "not slow", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *files, *chosen, "--basetemp", tmp_path / "inner"]
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
