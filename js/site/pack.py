"""Packs the app's Python. build.mjs runs it under Pyodide, whose bytecode the app needs.

A phone would take seconds to compile what is imported at every start, so that is compiled here.
"""

import ast
import json
import os
import py_compile
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from importlib.metadata import distributions
from pathlib import Path

SOURCE, INSTALLED, OUT = Path("/source/quadrangle_widget"), Path("/installed"), Path("/out")
# All that the package imports, short of Jupyter.
DEPENDENCIES = ("charset_normalizer", "platformdirs", "tomli_w")
# The parts of the package that serve notebooks and the command.
NOT_FOR_THE_APP = re.compile(r"(app|server)\.py$|.*\b(__pycache__|static|templates)/")
# The larger parts of the standard library that no game needs. It matches paths and modules.
LEFT_OUT = re.compile(
    r"(_pydatetime|_pyio|_pyrepl|argparse|bdb|cProfile|cmd|compileall|configparser|doctest|email"
    r"|fileinput|ftplib|http|imaplib|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools"
    r"|plistlib|poplib|profile|pstats|pyclbr|pydoc|shelve|smtplib|socketserver|symtable|tabnanny"
    r"|tarfile|timeit|trace|unittest|wave|wsgiref|xml|xmlrpc|zipapp"
    r"|concurrent.futures.process|concurrent.interpreters|ctypes.macholib|importlib.metadata"
    r"|logging.config|logging.handlers|urllib.request|urllib.robotparser)\b"
)


def refuse_left_out(modules: Iterable[str], user: str) -> None:
    if needed := sorted(filter(LEFT_OUT.match, modules)):
        raise ImportError(f"{user} needs {needed}, which LEFT_OUT in js/site/pack.py has")


def imported_by(source: bytes) -> Iterator[str]:
    """Within functions too, which a trial game may never call."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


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
        if path.is_file() and not NOT_FOR_THE_APP.match(path.relative_to(SOURCE).as_posix())
    }
    for name, source in files.items():
        if name.endswith(".py"):
            refuse_left_out(imported_by(source), name)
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
    # This script has loaded some for itself.
    for name in list(filter(LEFT_OUT.match, sys.modules)):
        del sys.modules[name]
    sys.path.insert(0, str(OUT / "game.zip"))
    os.environ["QUADRANGLE_WIDGET_HOME"] = "/records"
    from quadrangle_widget import lessons
    from quadrangle_widget.site.board import AppBoard
    from quadrangle_widget.teaching.opening import read_any

    board = AppBoard()
    for seq, kind in enumerate(("draw", "hint"), 1):
        board.answer(json.dumps([{"kind": kind, "client": "build", "seq": seq}]))
    read_any(lessons()[0].to_toml().encode())
    refuse_left_out(sys.modules, "A game")


if __name__ == "__main__":
    OUT.mkdir()
    pack_game()
    use_the_game()
    pack_standard_library()
