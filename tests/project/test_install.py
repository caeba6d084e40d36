"""A wheel, an sdist and a git address each give a working widget, with no Node on PATH."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
USE = """
import pathlib, sys, quadrangle_widget as qw
package = pathlib.Path(qw.__file__).parent
assert package.parent == pathlib.Path(sys.argv[1]) and (package / "py.typed").exists()
w = qw.SolitaireWidget(qw.lessons()[0])
assert "qw-board" in w._esm and "qw-board" in w._css and w.position.to_svg()
assert (package / "teaching" / "puzzles.toml").exists()
hint = w.hint()
w.set_state({"_outbox": [{"kind": "draw", "client": "page", "seq": 1}]})
print(w.game.history, bool(hint), qw.solve(qw.Game(seed=8).position, max_nodes=9).verdict)
assert "wasmtime" in sys.modules and not qw.kernel.has_fallen_back()
"""

pytestmark = [pytest.mark.xdist_group("install"), pytest.mark.slow]


def run(*command, cwd=None, env=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Made from a copy of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("sources")
    clone = folder / "clone"
    shutil.copytree(ROOT / "src", clone / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, clone)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Copy"]):
        run("git", *arguments, cwd=clone)
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, clone)
    (wheel,), (sdist,) = folder.glob("*-py3-none-any.whl"), folder.glob("*.tar.gz")
    return {"wheel": wheel, "sdist": sdist, "git": f"git+{clone.as_uri()}"}


def install(source, folder):
    (tools := folder / "tools").mkdir()
    (tools / "git").symlink_to(shutil.which("git"))
    pip = (sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder / "site")
    # One isolated build shows that pyproject.toml asks for all that a build needs.
    reuse = [] if str(source).startswith("git+") else ["--no-build-isolation"]
    run(*pip, *reuse, source, env=os.environ | {"PATH": str(tools)})
    return folder / "site"


@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
def test_an_install_works_outside_the_checkout(sources, kind, tmp_path):
    site = install(sources[kind], tmp_path)
    env = os.environ | {"PYTHONPATH": str(site), "PATH": ""}
    assert (
        run(sys.executable, "-c", USE, site, cwd=tmp_path, env=env)
        == "(Move('draw'),) True unknown\n"
    )
    assert "--game" in run(sys.executable, site / "bin/quadrangle", "--help", env=env)
