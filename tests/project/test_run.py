import runpy
import sys
from pathlib import Path

RUN = runpy.run_path(str(Path(__file__).parents[2] / "run.py"))


def test_an_install_that_fails_is_tried_again_and_one_that_works_is_not(tmp_path):
    tries = tmp_path / "tries"
    for status in (1, 1, 0, 0):
        code = f"open({str(tries)!r}, 'a').write('{status}'); exit({status})"
        RUN["once"](tmp_path / "stamp", "pyproject.toml", sys.executable, "-c", code, check=False)
    assert tries.read_text() == "110"
