"""Which nodes of a game are yet to be written or deleted."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeVar

from ..game import Node
from ..game.events import Change, Kind
from ..game.tree import MoveTree, walk
from .trees import NodeRow, address_of, row_of

_K = TypeVar("_K")


class PendingNodes:
    """Each is kept with the number of its change, since the game may go on during a write."""

    def __init__(self, tree: MoveTree) -> None:
        self._tree = tree
        self._touched: dict[Node, int] = {}
        self._edited: dict[Node, int] = {}
        self._marked: dict[Node, int] = {}
        self._removed: dict[tuple[int, str], int] = {}
        # The keys of the nodes that may be on disk. Only those need deleting.
        self._stored: set[int] = set()

    def note(self, change: Change, number: int) -> None:
        self._touched.update(dict.fromkeys(change.touched, number))
        if change.kind is Kind.COMMENT:
            self._edited.update(dict.fromkeys(change.touched, number))
        if change.kind is Kind.MARK:
            self._marked.update(dict.fromkeys(change.touched, number))
        for node in change.removed:
            self._touched.pop(node, None)
            self._edited.pop(node, None)
            self._marked.pop(node, None)
            if node.key in self._stored:
                self._removed[address_of(node)] = number
                self._stored.discard(node.key)

    def note_stored(self, keys: Iterable[int]) -> None:
        self._stored.update(keys)

    def begin_write(self, *, whole: bool) -> tuple[list[NodeRow], list[tuple[int, str]]]:
        """The rows to write and the addresses to delete. They stay pending until `written`."""
        tree = self._tree
        nodes = list(walk(tree.root) if whole else filter(tree.holds, self._touched))
        self.note_stored(node.key for node in nodes)
        rows = [row_of(n, edited=n in self._edited, marked=n in self._marked) for n in nodes]
        return rows, list(self._removed)

    def written(self, number: int) -> None:
        """Every change up to this one is on disk."""
        self._touched = _later(self._touched, number)
        self._edited = _later(self._edited, number)
        self._marked = _later(self._marked, number)
        self._removed = _later(self._removed, number)


def _later(pending: dict[_K, int], change: int) -> dict[_K, int]:
    return {item: number for item, number in pending.items() if number > change}
