"""The decorator for training's inner loops, which numba compiles along with the kernel's own."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

import compiler.functions  # noqa: F401 (with this, numba can call the kernel)

_Function = TypeVar("_Function", bound=Callable[..., Any])


def compiled(function: _Function) -> _Function:
    return cast(_Function, numba.njit(nogil=True)(function))
