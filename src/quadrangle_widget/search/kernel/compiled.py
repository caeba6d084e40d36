"""The kernel under numba, when the `fast` extra is installed."""

from __future__ import annotations

import hashlib
import importlib.util
import inspect
import os
import threading
from array import array
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType

from . import beam, features, layout, table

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


@cache
def share_with_numba() -> None:
    """Let compiled code call the kernel's functions, which stay plain for Python callers."""
    from numba.extending import register_jitable

    for module in (table, features, beam):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                # The kernel allocates nothing, and counting references would halve its speed.
                register_jitable(_nrt=False)(function)


def _compile() -> Run:
    import numba
    import numpy as np

    share_with_numba()
    # numba's cache watches only the entry's own file, so its name carries a digest of them all.
    sources = (Path(inspect.getfile(part)).read_bytes() for part in (layout, table, features, beam))
    entry = FunctionType(beam.run.__code__, vars(beam))
    entry.__qualname__ = "run_" + hashlib.sha256(b"".join(sources)).hexdigest()[:12]
    signature = "i8(i1[::1], i4[::1], i4[::1], i4[::1], i8[::1], i4[::1], i8)"
    try:
        native = numba.njit(signature, cache=True, nogil=True)(entry)
    except (RuntimeError, OSError):  # nowhere to keep the cache
        native = numba.njit(signature, nogil=True)(entry)

    def run(*arguments: array[int] | int) -> int:
        views = (np.frombuffer(a, a.typecode) if isinstance(a, array) else a for a in arguments)
        return int(native(*views))

    return run
