"""The kernel as plain Python: the reference for the others, and the last resort."""

from __future__ import annotations

import mmap

from ..core.entries import Entry
from ..core.search import Search
from .machine import Machine, bytes_for, with_nodes


class PlainMachine(Machine):
    def __init__(self, kind: type[Search], nodes: int) -> None:
        try:
            # A page costs nothing until it is touched. After a fork each process has its own copy.
            memory = mmap.mmap(-1, bytes_for(kind, nodes), access=mmap.ACCESS_COPY)
        except (OSError, OverflowError) as error:
            raise MemoryError(str(error)) from None
        self.search = with_nodes(kind, nodes).from_buffer(memory)

    def run(self, entry: Entry, arguments: tuple[int, ...]) -> int:
        return entry(self.search, *arguments)
