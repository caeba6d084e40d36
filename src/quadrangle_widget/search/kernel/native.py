"""The kernel under numba. Importing this compiles it, or loads it from numba's cache."""

from __future__ import annotations

import hashlib
import inspect
from array import array
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic, register_jitable

from . import beam, features, layout, table

_SIGNATURE = "i8(i1[::1], i4[::1], i4[::1], i4[::1], i8[::1], i4[::1], i8)"


def _address_of(typing_context: Any, given: Any) -> Any:
    """An array as a bare pointer, which spares each access numba's check for a negative index."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(given)(context, builder, arguments[0]).data

    return numba.types.CPointer(given.dtype)(given), generate


_at = intrinsic(_address_of)


def _enter(
    cells: Any, links: Any, slots: Any, buckets: Any, work: Any, weights: Any, n: int
) -> int:
    return beam.run(_at(cells), _at(links), _at(slots), _at(buckets), _at(work), _at(weights), n)


def _compile() -> Any:
    # Compiled code may then call the kernel's functions, which stay plain for Python callers.
    for module in (table, features, beam):
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(_nrt=False, forceinline=True)(function)
    # numba's cache watches only this file, so the entry's name carries a digest of the others.
    sources = (Path(inspect.getfile(part)).read_bytes() for part in (layout, table, features, beam))
    _enter.__qualname__ = "run_" + hashlib.sha256(b"".join(sources)).hexdigest()[:12]
    try:
        return numba.njit(_SIGNATURE, cache=True, nogil=True)(_enter)
    except (RuntimeError, OSError):  # nowhere to keep the cache
        return numba.njit(_SIGNATURE, nogil=True)(_enter)


search = _compile()


def run(*arguments: array[int] | int) -> int:
    """As `beam.run`."""
    views = (np.frombuffer(a, a.typecode) if isinstance(a, array) else a for a in arguments)
    return int(search(*views))
