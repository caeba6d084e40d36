"""Node: one position in a game's tree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..engine.errors import counted
from ..engine.moves import Move
from ..formats.marks import NO_MARKS, Arrows, Places, read_marks
from ..formats.saved import read_comment
from ..position import Position

if TYPE_CHECKING:
    from .tree import MoveTree

START_KEY = 1
_KEY_FACTOR, _KEY_MODULUS = 0x1E3779B97F4A7C15, 2**61 - 1


def key_after(key: int, move: str) -> int:
    """A node's key is a hash of the moves that lead to it. Records store it: never change this."""
    return (key * _KEY_FACTOR + int.from_bytes(move.encode(), "big")) % _KEY_MODULUS


class Node:
    """A position in a game, the move that led to it, and the moves that were tried from it.

    >>> game = qw.Game("corona", seed=7)
    >>> game.play("draw")
    >>> game.node.comment = "Too soon?"
    >>> game.root.children
    (<Node 1. draw>,)
    """

    __slots__ = (
        "_move",
        "_number",
        "_parent",
        "_position",
        "branches",
        "joined",
        "key",
        "marks",
        "next",
        "shown",
        "text",
        "tree",
        "visited",
    )

    def __init__(
        self, tree: MoveTree, position: Position, parent: Node | None, move: Move | None
    ) -> None:
        self._position, self._parent, self._move = position, parent, move
        self._number: int = parent.number + 1 if parent else 0
        # The rest is internal, and only the tree writes it.
        self.tree = tree
        self.key: int = key_after(parent.key, move) if parent and move else START_KEY
        self.branches: list[Node] = []
        # The child that was last visited, where Redo leads.
        self.next: Node | None = None
        # Undone together with its parent, as the moves of a Finish are.
        self.joined = False
        # Laid out to be looked at, and never played. All below a shown node is shown.
        self.shown = False
        self.text = ""
        self.marks = NO_MARKS
        # When the game last stood here, by the tree's count of changes.
        self.visited = 0

    def set_position(self, position: Position) -> None:
        """Internal: for a tree that is renamed or corrected."""
        self._position = position

    @property
    def position(self) -> Position:
        """The position after the move."""
        return self._position

    @property
    def move(self) -> Move | None:
        """The move that led here; None at the root."""
        return self._move

    @property
    def parent(self) -> Node | None:
        """The node before the move; None at the root."""
        return self._parent

    @property
    def children(self) -> tuple[Node, ...]:
        """A node for each move that was tried from here, the first tried first."""
        return tuple(self.branches)

    @property
    def number(self) -> int:
        """How many moves lead here."""
        return self._number

    @property
    def comment(self) -> str:
        """Any text, kept in saves and records. Assign to it; "" is no comment."""
        return self.text

    @comment.setter
    def comment(self, text: str) -> None:
        self.tree.comment(self, read_comment(text))

    @property
    def arrows(self) -> tuple[str, ...]:
        """The arrows drawn here, from pile to pile, and kept as the comment is. Assign to it."""
        return self.marks.arrows

    @arrows.setter
    def arrows(self, arrows: Arrows) -> None:
        self.mark(arrows, self.highlights)

    @property
    def highlights(self) -> tuple[str, ...]:
        """The cards and piles that are highlighted here. Assign to it."""
        return self.marks.highlights

    @highlights.setter
    def highlights(self, highlights: Places) -> None:
        self.mark(self.arrows, highlights)

    def mark(self, arrows: Arrows, highlights: Places) -> None:
        """Internal: set both in one change."""
        position = self._position
        self.tree.mark(self, read_marks(position.referee, position.piles, arrows, highlights))

    def remove(self) -> None:
        """Delete this move and all that follows it. A game that stood there goes to the parent."""
        self.tree.remove(self)

    def __repr__(self) -> str:
        if self._move is None:
            return f"<Node at the start, {counted(len(self.branches), 'move')} tried>"
        return f"<Node {self._number}. {self._move}>"


def onward(node: Node | None) -> Iterator[Node]:
    """A node, and the continuation last visited."""
    while node:
        yield node
        node = node.next


def line_to(node: Node) -> list[Node]:
    """From the root to that node."""
    line = [node]
    while line[-1].parent:
        line.append(line[-1].parent)
    return line[::-1]


def first_of_step(node: Node) -> Node:
    """The first of the moves that one Undo takes back from here."""
    while node.joined and node.parent:
        node = node.parent
    return node


def walk(top: Node) -> Iterator[Node]:
    """A node and all below it: parents first, and siblings in their order."""
    pending = [top]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.branches)
