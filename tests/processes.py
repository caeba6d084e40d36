"""Runs code in a Python of its own."""

import os
import subprocess
import sys
from pathlib import Path


def run_python(code, **settings):
    """What it prints. It can import the tests' helpers, and it may complain of nothing."""
    done = subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parent)} | settings,
        text=True,
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout
