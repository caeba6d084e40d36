"""The module under wasmtime. Importing this loads it, and raises where that cannot be done."""

from __future__ import annotations

import _thread
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import wasmtime

from ..core.entries import CALL_AT, ENTRIES, SEARCH_AT, Call, Entry
from ..core.search import Search
from .machine import PAGE, KernelError, Machine, bytes_for, module_bytes, with_nodes

_T = TypeVar("_T")


def _freed_with_care(kind: type[_T]) -> type[_T]:
    """A subclass whose freeing prints nothing at exit, and loses no Ctrl-C."""

    def free(self: Any, is_exiting: Callable[[], bool] = sys.is_finalizing) -> None:
        try:
            # At exit Python may take wasmtime apart first, and then this would print errors.
            if not is_exiting():
                self.close()
        except KeyboardInterrupt:
            # A large memory takes a while to free, and Python drops whatever is raised here.
            threading.Timer(0.01, _thread.interrupt_main).start()

    return type(kind.__name__, (kind,), {"__del__": free})


_Engine, _Module = _freed_with_care(wasmtime.Engine), _freed_with_care(wasmtime.Module)
_Store = _freed_with_care(wasmtime.Store)
_SIGNATURE = _freed_with_care(wasmtime.FuncType)([], [])


def _may_reserve_gigabytes() -> bool:
    if sys.platform == "win32":
        return True
    import resource

    return resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY


@cache
def _loaded(reserves: bool) -> tuple[wasmtime.Engine, wasmtime.Module]:
    """By default a memory reserves 4 GB of addresses, which spares each access a bounds check."""
    config = wasmtime.Config()
    # Neither a pool of threads nor Mach's ports would outlive a fork.
    config.parallel_compilation = False
    if sys.platform == "darwin":
        config.macos_use_mach_ports = False
    if not reserves:
        config.memory_reservation = config.memory_reservation_for_growth = 0
        config.memory_may_move = False
    engine = _Engine(config)
    return engine, _Module(engine, module_bytes())


def _new_memory(
    pages: int, *, reserves: bool
) -> tuple[wasmtime.Store, wasmtime.Module, wasmtime.Memory]:
    engine, module = _loaded(reserves)
    store, size = _Store(engine), wasmtime.MemoryType(wasmtime.Limits(pages, pages))
    try:
        return store, module, wasmtime.Memory(store, size)
    except wasmtime.WasmtimeError as error:
        refusal = str(error)
    if not reserves:
        raise MemoryError(refusal)
    return _new_memory(pages, reserves=False)


class WasmtimeMachine(Machine):
    """It has all its memory from the start, since a page costs nothing until it is touched."""

    def __init__(self, kind: type[Search], nodes: int) -> None:
        pages = (SEARCH_AT + bytes_for(kind, nodes)) // PAGE + 1
        store, module, memory = _new_memory(pages, reserves=_may_reserve_gigabytes())
        self._store = store
        exports = wasmtime.Instance(store, module, [memory]).exports(store)
        self._functions = {entry: _quick(exports[entry.__name__]) for entry in ENTRIES}
        content = memory.get_buffer_ptr(store)
        # Whatever refers to a part of the search then keeps the memory from being freed.
        content.store = store  # type: ignore[attr-defined]
        self._call = Call.from_buffer(content, CALL_AT)
        self.search = with_nodes(kind, nodes).from_buffer(content, SEARCH_AT)

    def run(self, entry: Entry, arguments: tuple[int, ...]) -> int:
        self._call.arguments[: len(arguments)] = arguments
        try:
            self._functions[entry](self._store)
            return self._call.result
        except (wasmtime.Trap, wasmtime.WasmtimeError) as error:
            cause = str(error).strip().splitlines()[-1].strip()
        # Not chained to wasmtime's own error, which a worker could not pickle.
        raise KernelError.of(cause)


def _quick(function: Any) -> Any:
    """Each call would make its type anew, and a Ctrl-C could be lost in the freeing of that."""
    function.type = lambda store: _SIGNATURE
    return function


_loaded(_may_reserve_gigabytes())
