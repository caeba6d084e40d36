"""The kernel as plain Python: the reference for the others, and the last resort."""

from __future__ import annotations

import mmap
import os

from ..core.entries import Entry
from ..core.search import Search
from .machine import Machine, bytes_for, with_nodes

# After a fork, each process is to have its own copy.
_ACCESS = mmap.ACCESS_COPY if hasattr(os, "fork") else mmap.ACCESS_WRITE


class PlainMachine(Machine):
    def __init__(self, kind: type[Search], nodes: int) -> None:
        try:
            # A page costs nothing until it is touched.
            memory = mmap.mmap(-1, bytes_for(kind, nodes), access=_ACCESS)
        except (OSError, OverflowError) as error:
            raise MemoryError(str(error)) from None
        self.search = with_nodes(kind, nodes).from_buffer(memory)

    def run(self, entry: Entry, arguments: tuple[int, ...]) -> int:
        return entry(self.search, *arguments)
