"""Packs the app's Python. build.mjs runs it under Pyodide, whose bytecode the app needs.

A phone would take seconds to compile what is imported at every start, so that is compiled here.
"""

import json
import os
import py_compile
import re
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

SOURCE, INSTALLED, OUT = Path("/source/quadrangle_widget"), Path("/installed"), Path("/out")
# All that the package imports, short of Jupyter.
DEPENDENCIES = ("beautifulsoup4", "platformdirs", "soupsieve", "tomli_w", "typing_extensions")
# The larger parts of the standard library that no game needs.
LEFT_OUT = re.compile(
    r"(_pyrepl|doctest|http|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|pydoc"
    r"|unittest|wsgiref|xml|xmlrpc)[./]"
)


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    if not name.endswith(".py"):
        return name, source
    Path("/module.py").write_bytes(source)
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    # Other people's docstrings and assertions are left out.
    level = 0 if name.startswith(("quadrangle_widget/", "pyodide/", "_pyodide/")) else 2
    py_compile.compile("/module.py", "/module.pyc", name, True, level, mode)
    return f"{name}c", Path("/module.pyc").read_bytes()


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Uncompressed, as gzip does better on the whole. With no dates, every build is the same."""
    with zipfile.ZipFile(path, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])


def pack_game() -> None:
    files = {
        path.relative_to(SOURCE.parent).as_posix(): path.read_bytes()
        for path in SOURCE.rglob("*")
        if path.is_file() and not {"__pycache__", "static", "templates"} & set(path.parts)
    }
    licences = []
    for name in DEPENDENCIES:
        dependency = next(iter(distributions(name=name, path=[str(INSTALLED)])))
        for path in dependency.files or ():
            if path.suffix == ".py":
                files[path.as_posix()] = path.read_binary()
            elif path.name.startswith("LICENSE"):
                licences.append(f"{name} {dependency.version}\n\n{path.read_text()}")
    write_zip(OUT / "game.zip", dict(compiled(*file) for file in files.items()))
    (OUT / "licences.txt").write_text("\n\n".join(licences))


def pack_standard_library() -> None:
    """The modules that the game has loaded by now are compiled. The rest stay as source."""
    library = next(path for path in sys.path if path.startswith("/lib") and path.endswith(".zip"))
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(library) as archive:
        files = {
            name: archive.read(name) for name in archive.namelist() if not LEFT_OUT.match(name)
        }
    packed = (compiled(*file) if f"{library}/{file[0]}" in used else file for file in files.items())
    write_zip(OUT / "stdlib.zip", dict(packed))


def use_the_game() -> None:
    sys.path.insert(0, str(OUT / "game.zip"))
    os.environ["QUADRANGLE_WIDGET_HOME"] = "/records"
    from quadrangle_widget import lessons
    from quadrangle_widget.site.board import AppBoard
    from quadrangle_widget.teaching.opening import read_any

    board = AppBoard()
    for seq, kind in enumerate(("draw", "hint"), 1):
        board.answer(json.dumps([{"kind": kind, "client": "build", "seq": seq}]))
    read_any(lessons()[0].to_toml().encode())


OUT.mkdir()
pack_game()
use_the_game()
pack_standard_library()
