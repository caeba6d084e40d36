"""What every back end gives: a memory for one search, and a way to run the kernel in it."""

from __future__ import annotations

import ctypes
from abc import ABC, abstractmethod
from functools import lru_cache
from importlib.resources import files
from typing import Any

from ..core.entries import Entry
from ..core.records import field_of
from ..core.search import Search

PAGE = 1 << 16


class KernelError(RuntimeError):
    """The compiled kernel trapped. The search is lost, and nothing else."""

    @classmethod
    def of(cls, cause: object) -> KernelError:
        failed = f"The search failed, through a fault in quadrangle-widget ({cause})"
        return cls(f"{failed}. Your game is not affected")


class Machine(ABC):
    """Making one raises MemoryError if its memory is refused. To drop it frees that memory."""

    # The search's record, to read and write between calls.
    search: Any

    @abstractmethod
    def __init__(self, kind: type[Search], nodes: int) -> None: ...

    @abstractmethod
    def run(self, entry: Entry, arguments: tuple[int, ...]) -> int: ...

    def make_room(self, nodes: int) -> None:  # noqa: B027
        """Where memory is taken bit by bit, take enough for this many, or raise MemoryError."""

    def node_bytes(self, count: int) -> memoryview:
        nodes = memoryview(self.search.nodes).cast("B")
        return nodes[: count * ctypes.sizeof(self.search.nodes._type_)]


def module_bytes() -> bytes:
    return files(__package__.rpartition(".")[0]).joinpath("kernel.wasm").read_bytes()


def node_type(kind: type[Search]) -> Any:
    return field_of(kind, "nodes").ctype._type_


def bytes_for(kind: type[Search], nodes: int) -> int:
    return ctypes.sizeof(kind) + nodes * ctypes.sizeof(node_type(kind))


@lru_cache(maxsize=16)
def with_nodes(kind: type[Search], nodes: int) -> type[Search]:
    """The same record, with a length for its last array."""
    fields = [*kind._fields_[:-1], ("nodes", node_type(kind) * nodes)]
    return type(kind.__name__, kind.__bases__, {"_fields_": fields})
