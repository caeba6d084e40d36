"""Importing this lets code under numba call the kernel's functions, which stay plain for Python."""

from __future__ import annotations

import inspect
import pkgutil
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import numba
from numba.core.typing.templates import builtin_registry

from quadrangle_widget.kernel import core
from quadrangle_widget.kernel.core import best_first, keys, moves, network, play

from . import instructions  # noqa: F401 (it registers itself)

# No references are counted, a division by zero is not looked for, and Python calls none of them.
_OPTIONS = {
    "_nrt": False,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "no_cpython_wrapper": True,
}
_NOT_COMPILED = ("entries", "records", "vectors")
# Copying these into each caller would gain little, and a larger module takes longer to load.
_NOT_INLINED = (
    best_first.reach,
    best_first.explore,
    network.evaluate,
    moves.list_moves,
    play.play,
    keys.same_state,
)


def _functions() -> Iterator[Any]:
    for found in pkgutil.iter_modules(core.__path__):
        if found.name not in _NOT_COMPILED:
            module = import_module(f"{core.__name__}.{found.name}")
            for _, function in inspect.getmembers(module, inspect.isfunction):
                if function.__module__ == module.__name__:
                    yield function


COMPILED = {
    function: numba.njit(forceinline=function not in _NOT_INLINED, **_OPTIONS)(function)
    for function in _functions()
}
for _plain, _compiled in COMPILED.items():
    builtin_registry.register_global(_plain, numba.types.Dispatcher(_compiled))
