"""Chooses between the plain kernel and, with the `fast` extra, the compiled one."""

from __future__ import annotations

import importlib.util
import os
import threading
from collections.abc import Callable
from functools import cache

from . import beam

Run = Callable[..., int]

_compiling = threading.Lock()
_ready: list[Run] = []


def available() -> bool:
    return not os.environ.get("QUADRANGLE_WIDGET_PLAIN") and _installed()


@cache
def _installed() -> bool:
    return importlib.util.find_spec("numba") is not None


def is_ready() -> bool:
    return bool(_ready) and available()


def ready_run() -> Run:
    """The fastest `beam.run` that needs no wait."""
    return _ready[0] if is_ready() else beam.run


def fastest_run() -> Run:
    """The fastest `beam.run`, compiled now if need be."""
    if available():
        with _compiling:
            if not _ready:
                try:
                    _ready.append(_compile())
                except ImportError:  # numba is there but does not fit this NumPy
                    _ready.append(beam.run)
    return ready_run()


def compile_in_background() -> None:
    """For a board, which cannot wait: it searches uncompiled until this is done."""
    if available() and not _ready and not _compiling.locked():
        threading.Thread(target=fastest_run, name="quadrangle-compile", daemon=True).start()


def _compile() -> Run:
    from .native import run

    return run
