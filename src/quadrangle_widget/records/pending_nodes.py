"""Which nodes of a game are yet to be written or deleted."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from ..game import Node
from ..game.events import Change
from ..game.node import key_after, walk
from ..game.tree import MoveTree
from .notes import NO_NOTES, Notes
from .trees import NodeRow

_K = TypeVar("_K")


class Batch(NamedTuple):
    rows: dict[int, NodeRow]
    removed: list[tuple[int, str]]


class PendingNodes:
    """Each is kept with the number of its change, since the game may go on during a write."""

    def __init__(self, tree: MoveTree) -> None:
        self._tree = tree
        # The keys of the moves that were hinted, shown, studied, or made by someone else.
        self.hinted = set(tree.nodes)
        self._touched: dict[Node, int] = {}
        self._removed: dict[tuple[int, str], int] = {}
        # The keys of the nodes that may be on disk. Only those need deleting.
        self._stored: set[int] = set()
        # The notes as the game came with them or as they were last written, to tell an edit by.
        self._known = {
            key: _notes_of(node) for key, node in tree.nodes.items() if node.comment or node.marks
        }

    def note(self, change: Change, number: int) -> None:
        self._touched.update(dict.fromkeys(change.touched, number))
        for node in change.removed:
            self._touched.pop(node, None)
            self._known.pop(node.key, None)
            self.hinted.discard(node.key)
            if node.key in self._stored:
                self._removed[_address_of(node)] = number
                self._stored.discard(node.key)

    def note_stored(self, keys: Iterable[int]) -> None:
        self._stored.update(keys)

    def knows(self, keys: set[int]) -> bool:
        """Whether each of these is of a node that the game has, or has had removed."""
        removed = {key_after(*address) for address in self._removed}
        return keys - {key_after(0, "")} <= self._tree.nodes.keys() | removed

    def begin_write(self, *, whole: bool, arriving: bool) -> Batch:
        """It stays pending until `written`. A game that is `arriving` adds its notes."""
        tree = self._tree
        nodes = list(walk(tree.root) if whole else filter(tree.holds, self._touched))
        self.note_stored(node.key for node in nodes)
        return Batch({node.key: self._row_of(node, arriving) for node in nodes}, [*self._removed])

    def written(self, batch: Batch, number: int) -> None:
        """Every change up to this one is on disk."""
        self._touched = _later(self._touched, number)
        self._removed = _later(self._removed, number)
        self._known |= {key: row.notes for key, row in batch.rows.items() if row.notes != row.known}

    def _row_of(self, node: Node, arriving: bool) -> NodeRow:
        notes, known = _notes_of(node), self._known.get(node.key, NO_NOTES)
        continues = node.parent is not None and node.parent.next is node
        flags = continues, node.joined, node.shown, node.shown or node.key in self.hinted
        is_news = arriving and notes == known
        return NodeRow(*_address_of(node), *flags, notes, NO_NOTES if is_news else known)


def _address_of(node: Node) -> tuple[int, str]:
    return (node.parent.key, str(node.move)) if node.parent else (0, "")


def _notes_of(node: Node) -> Notes:
    return Notes(node.comment, str(node.marks))


def _later(pending: dict[_K, int], change: int) -> dict[_K, int]:
    return {item: number for item, number in pending.items() if number > change}
