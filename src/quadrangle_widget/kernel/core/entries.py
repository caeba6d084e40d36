"""The functions that the module exports. Each takes its search and whole numbers, and gives one."""

from __future__ import annotations

from collections.abc import Callable

from . import beam, best_first, looks, routes
from .records import Int32, Record, array, one, record

Entry = Callable[..., int]

ENTRIES: tuple[Entry, ...] = (
    best_first.restart,
    best_first.reach,
    best_first.explore,
    looks.look_ahead,
    routes.measure_from,
    routes.find_line,
    beam.begin,
    beam.go_on,
)

# The module's memory begins with its stack and its constants. Then come the call and the search.
CALL_AT = 1 << 16
SEARCH_AT = CALL_AT + 64


@record
class Call(Record):
    """An export finds its numbers here, since under wasmtime passing them costs more than most
    calls' work.
    """

    arguments = array(Int32, 4)
    result = one(Int32)
