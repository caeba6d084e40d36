"""How the kernel declares its memory: records of whole numbers, arrays and other records.

A record is a ctypes structure, so Python and compiled code see the same bytes. A name refers to a
record or an array in its place, and only `copy` copies one.
"""

from __future__ import annotations

import ctypes
import math
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar, cast, overload

_T = TypeVar("_T")

Int8, Int16, Int32, Int64 = (
    cast(type[int], kind)
    for kind in (ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64)
)


class Array(Protocol[_T]):
    """Compiled code can only index it, and from 0 up. Slices are for the code round it."""

    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: int) -> _T: ...
    @overload
    def __getitem__(self, index: slice) -> list[_T]: ...
    @overload
    def __setitem__(self, index: int, value: _T) -> None: ...
    @overload
    def __setitem__(self, index: slice, value: Sequence[_T]) -> None: ...


class Record(ctypes.Structure):
    """Declare one with `@record`, and its fields with `one`, `array` and `grid`."""


_R = TypeVar("_R", bound=Record)


def record(declared: type[_R]) -> type[_R]:
    fields = [(name, kind) for name, kind in vars(declared).items() if not name.startswith("_")]
    declared._fields_ = fields
    return declared


def one(kind: type[_T]) -> _T:
    return cast(_T, kind)


def array(kind: type[_T], length: int) -> Array[_T]:
    """A length of 0 is for a search's last field, which takes all the memory that follows."""
    return cast(Array[_T], cast(Any, kind) * length)


def grid(kind: type[_T], rows: int, length: int) -> Array[Array[_T]]:
    return cast(Array[Array[_T]], cast(Any, kind) * length * rows)


def copy(source: _R, to: _R) -> None:
    ctypes.memmove(ctypes.byref(to), ctypes.byref(source), ctypes.sizeof(source))


class Field(NamedTuple):
    ctype: Any
    offset: int
    full_name: str  # with that of the record that declares it


@cache
def field_of(kind: type[Record], name: str) -> Field:
    """It may be inherited."""
    for owner in kind.__mro__:
        if ctype := dict(vars(owner).get("_fields_", ())).get(name):
            return Field(ctype, getattr(owner, name).offset, f"{owner.__name__}.{name}")
    raise AttributeError(f"{kind.__name__} has no field {name}")


class Block(tuple[Any, ...]):
    """Consecutive numbers in the shape of an array of any depth. `Numbering` makes them."""

    first: int
    shape: tuple[int, ...]


class Numbering:
    """Hands out blocks that follow each other."""

    def __init__(self) -> None:
        self.count = 0

    def block(self, *shape: int) -> Block:
        block = Block(_nested(self.count, shape))
        block.first, block.shape = self.count, shape
        self.count += math.prod(shape)
        return block


def _nested(first: int, shape: tuple[int, ...]) -> Sequence[Any]:
    if len(shape) == 1:
        return range(first, first + shape[0])
    stride = math.prod(shape[1:])
    return tuple(_nested(first + index * stride, shape[1:]) for index in range(shape[0]))
