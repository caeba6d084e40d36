"""Builds a JupyterLite site that holds the package and needs no other host."""

import hashlib
import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

ROOT = Path(__file__).parents[2]
# What the kernel takes from Pyodide's own packages, and what it takes as if from PyPI.
FROM_PYODIDE = [
    "micropip",
    "ipython",
    "jedi",
    "charset-normalizer",
    "platformdirs",
    "tomli-w",
    "typing-extensions",
]
FROM_PYPI = [
    "anywidget",
    "comm",
    "ipython-pygments-lexers",
    "ipywidgets",
    "jupyterlab-widgets",
    "psygnal",
]


def run(*command, cwd=None):
    done = subprocess.run([sys.executable, "-m", *command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def download(wanted, folder):
    pure = ("--only-binary=:all:", "--platform=any", "--python-version=3.14")
    run("pip", "download", "--no-deps", *pure, "--dest", folder, *wanted)


def copy_pyodide(folder):
    """npm has Pyodide without its packages, so the pure ones come from PyPI, at its versions."""
    shutil.copytree(ROOT / "node_modules/pyodide", folder)
    lock = json.loads((folder / "pyodide-lock.json").read_text())
    names, kept = list(FROM_PYODIDE), {}
    while names:
        name = re.sub("[_.]", "-", names.pop()).lower()
        kept[name] = lock["packages"][name]
        names += kept[name]["depends"]
    download([f"{name}=={package['version']}" for name, package in kept.items()], folder)
    for name, package in kept.items():
        (wheel,) = folder.glob(f"{name.replace('-', '_')}-{package['version']}-*.whl")
        package.update(file_name=wheel.name, sha256=hashlib.sha256(wheel.read_bytes()).hexdigest())
    (folder / "pyodide-lock.json").write_text(json.dumps({**lock, "packages": kept}))


def build_lite(folder):
    """From the notebooks in `folder`/files. Gives the site's folder."""
    copy_pyodide(folder / "static/pyodide")
    download([f"{name}=={version(name)}" for name in FROM_PYPI], folder / "pypi")
    run("hatchling", "build", "--target=wheel", "--directory", folder / "pypi", cwd=ROOT)
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    settings = {"exposeAppInBrowser": True, "litePluginSettings": kernel}
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (folder / "jupyter-lite.json").write_text(json.dumps(config))
    run("jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps", cwd=folder)
    return folder / "_output"
