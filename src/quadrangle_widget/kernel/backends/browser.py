"""The module in the browser's own WebAssembly, beside Pyodide. Importing this loads it.

Each search has a memory of its own, which the browser frees. Pyodide's could never shrink again.
"""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from pyodide.ffi import JsException, to_js

from ..core.entries import CALL_AT, ENTRIES, SEARCH_AT, Call, Entry
from ..core.records import Record, field_of
from ..core.search import Search
from .machine import PAGE, KernelError, Machine, bytes_for, module_bytes, node_type, with_nodes

js = import_module("js")
_MODULE = js.WebAssembly.Module.new(to_js(module_bytes()))
# Growing may copy the memory, so it takes a share more than is asked for, within the search's cap.
_SPARE_SHARE = 4


def _object(**members: object) -> Any:
    return to_js(members, dict_converter=js.Object.fromEntries)


@contextmanager
def _refusal_as_memory_error() -> Iterator[None]:
    try:
        yield
    except JsException as error:
        raise MemoryError(str(error)) from None


class _Memory:
    def __init__(self, most: int) -> None:
        with _refusal_as_memory_error():
            self.in_browser = js.WebAssembly.Memory.new(_object(initial=0))
        self._pages, self._most = 0, most

    def grow_to(self, size: int) -> None:
        if size > self._pages * PAGE:
            pages = min(size + size // _SPARE_SHARE, self._most) // PAGE + 1
            with _refusal_as_memory_error():
                self.in_browser.grow(pages - self._pages)
            self._pages, self._part = pages, js.Uint8Array.new(self.in_browser.buffer).subarray

    def read(self, at: int, size: int) -> bytes:
        content: bytes = self._part(at, at + size).to_bytes()
        return content

    def write(self, at: int, content: bytes) -> None:
        self._part(at, at + len(content)).assign(content)

    def value_at(self, at: int, kind: Any) -> Any:
        if issubclass(kind, Record | ctypes.Array):
            return _Remote(self, at, kind)
        return kind.from_buffer_copy(self.read(at, ctypes.sizeof(kind))).value


class _Remote:
    """Stands for a ctypes record or array that lies in the module's memory."""

    def __init__(self, memory: _Memory, at: int, kind: Any) -> None:
        vars(self).update(_memory=memory, _at=at, _kind=kind)

    def __bytes__(self) -> Any:
        return self._memory.read(self._at, ctypes.sizeof(self._kind))

    def __getattr__(self, name: str) -> Any:
        kind, offset, _ = field_of(self._kind, name)
        return self._memory.value_at(self._at + offset, kind)

    def __setattr__(self, name: str, value: Any) -> None:
        kind, offset, _ = field_of(self._kind, name)
        content = bytes(value if isinstance(value, Record) else kind(value))
        self._memory.write(self._at + offset, content)

    def __getitem__(self, index: int | slice) -> Any:
        item, size = self._kind._type_, ctypes.sizeof(self._kind._type_)
        if isinstance(index, int):
            return self._memory.value_at(self._at + index * size, item)
        start, stop, _ = index.indices(self._kind._length_)
        content = self._memory.read(self._at + start * size, (stop - start) * size)
        return memoryview(content).cast(item._type_).tolist()


class BrowserMachine(Machine):
    """Its memory grows with the search, as a phone may refuse all of it at once."""

    def __init__(self, kind: type[Search], nodes: int) -> None:
        self._kind, self._memory = kind, _Memory(SEARCH_AT + bytes_for(kind, nodes))
        self.make_room(0)
        imports = _object(env=_object(memory=self._memory.in_browser))
        exports = js.WebAssembly.Instance.new(_MODULE, imports).exports
        self._functions = {entry: getattr(exports, entry.__name__) for entry in ENTRIES}
        self._call = _Remote(self._memory, CALL_AT, Call)
        self.search = _Remote(self._memory, SEARCH_AT, with_nodes(kind, nodes))

    def run(self, entry: Entry, arguments: tuple[int, ...]) -> int:
        self._memory.write(CALL_AT, bytes(Call(arguments)))
        try:
            self._functions[entry]()
        except JsException as error:
            raise KernelError.of(error) from None
        return int(self._call.result)

    def make_room(self, nodes: int) -> None:
        self._memory.grow_to(SEARCH_AT + bytes_for(self._kind, nodes))

    def node_bytes(self, count: int) -> memoryview:
        first, size = field_of(self._kind, "nodes").offset, ctypes.sizeof(node_type(self._kind))
        return memoryview(self._memory.read(SEARCH_AT + first, count * size))
