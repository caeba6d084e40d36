"""The oldest widget packages that are supported, which are Colab's."""

import subprocess
import sys

FLOORS = {"ipywidgets": "7.7.1", "traitlets": "5.7.1"}
# Colab's too. A newer IPython would need a newer traitlets.
BESIDE = {"anywidget": "0.9.21", "ipython": "7.34.0", "ipykernel": "6.17.1"}


def install_floors(folder):
    """Gives what to put on PYTHONPATH."""
    pinned = [f"{name}=={version}" for name, version in (FLOORS | BESIDE).items()]
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", "--target", folder]
    needed = ["backcall", "decorator", "ipython-genutils", "jupyterlab-widgets<2", "pickleshare"]
    subprocess.run([*pip, *pinned, *needed], check=True, capture_output=True)
    return str(folder)
