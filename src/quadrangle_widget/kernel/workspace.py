"""One search's memory, in whichever back end is in use."""

from __future__ import annotations

import ctypes
from typing import Generic, TypeVar

from .backends.choice import machine_type
from .backends.machine import KernelError, Machine, node_type
from .core.entries import Entry
from .core.network import Network
from .core.search import Search

_S = TypeVar("_S", bound=Search)

_FEWEST_NODES = 4_096


class Workspace(Generic[_S]):
    """It can hold `capacity` nodes: those asked for, or fewer if the memory was refused.

    `room` is how many of them the kernel may use so far.
    """

    def __init__(self, kind: type[_S], nodes: int) -> None:
        self._kind, self.capacity, self.room = kind, nodes, 0
        self._machine = self._new_machine()
        self.search: _S = self._machine.search
        self._network: Network | None = None
        self._is_sound = True

    @property
    def is_usable(self) -> bool:
        return self._is_sound and type(self._machine) is machine_type()

    def run(self, entry: Entry, *arguments: int) -> int:
        if not self._is_sound:
            raise KernelError.of("an earlier call did not finish")
        # After a trap, or a Ctrl-C inside plain Python, going on could give a false proof.
        self._is_sound = False
        result = self._machine.run(entry, arguments)
        self._is_sound = True
        return result

    def use_network(self, network: Network) -> None:
        if network is not self._network:
            self.search.network = network
            self._network = network

    def make_room(self, nodes: int) -> bool:
        """The kernel allocates nothing, so this comes before each call. False if fewer fit."""
        if (wanted := min(nodes, self.capacity)) > self.room:
            try:
                self._machine.make_room(wanted)
                self.room = wanted
            except MemoryError:
                self.capacity = self.room
        return self.room >= nodes

    def of_each_node(self, count: int, *fields: str) -> list[list[int]]:
        """Some of the `Int32` fields of the first nodes, as a list for each field."""
        numbers, node = self._machine.node_bytes(count).cast("i"), node_type(self._kind)
        starts = (getattr(node, field).offset // numbers.itemsize for field in fields)
        stride = ctypes.sizeof(node) // numbers.itemsize
        return [numbers[start::stride].tolist() for start in starts]

    def _new_machine(self) -> Machine:
        while True:
            try:
                return machine_type()(self._kind, self.capacity)
            except MemoryError as error:
                if self.capacity <= _FEWEST_NODES:
                    raise MemoryError("There is no memory left for a search") from error
                self.capacity //= 2
