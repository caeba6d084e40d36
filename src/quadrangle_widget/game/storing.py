"""A tree as a flat list and back, for files, copies and pickles. None of it recurses."""

from __future__ import annotations

import copyreg
from collections import deque
from collections.abc import Callable
from typing import Any

from ..engine.errors import IllegalMoveError, NotationError
from ..formats.marks import marks_in
from ..formats.saved import MAX_COMMENT, Saved, SavedMove
from ..position import position_of
from .events import Actor
from .node import Node, onward, walk
from .tree import STATE_LOCK, MoveTree, Place


class UnplayableError(NotationError):
    """A stored move is refused. `index` counts through `Saved.moves`, `number` along its line."""

    def __init__(self, cause: Exception, index: int, number: int) -> None:
        super().__init__(str(cause))
        self.index, self.number = index, number


def flatten(tree: MoveTree) -> Saved:
    """The current line first, and then each branch as far as it goes."""
    indexes: dict[Node | None, int] = {tree.root: 0}
    moves: list[SavedMove] = []
    with STATE_LOCK:
        heads = deque([(tree.root.next, False)])
        while heads:
            head, earlier = heads.popleft()
            for node in onward(head):
                flags = (node.joined, node.shown, earlier and node is head)
                saved = SavedMove(indexes[node.parent], str(node.move), node.comment, *flags)
                moves.append(saved._replace(marks=str(node.marks)) if node.marks else saved)
                indexes[node] = len(moves)
                if node.parent and node.parent.next is node:
                    siblings = node.parent.branches
                    place = siblings.index(node)
                    heads += [(other, n < place) for n, other in enumerate(siblings) if n != place]
        start, notes = tree.root.position, (tree.root.comment, str(tree.root.marks))
        current = indexes[tree.node]
        return Saved(start.rules, tree.seed, start.piles, moves, current, *notes, start.filling)


def restore(saved: Saved) -> MoveTree:
    """Replays and checks every move. A move that is listed twice becomes one node."""
    tree = MoveTree(position_of(saved.rules, saved.start, saved.filled), saved.seed)
    tree.root.text = saved.comment
    try:
        _add_marks(tree.root, saved.marks)
    except NotationError as error:
        raise NotationError(f"The marks at the start of this game: {error}") from None
    nodes = [tree.root]
    for index, stored in enumerate(saved.moves, 1):
        parent = nodes[stored.parent]
        try:
            node = tree.child(parent, stored.move)
            _add_notes(node, stored)
        except (IllegalMoveError, NotationError) as error:
            raise UnplayableError(error, index, parent.number + 1) from None
        if not tree.holds(node):
            node.joined = stored.joined and parent is not tree.root
            node.shown = stored.shown or parent.shown
            if parent.next and stored.earlier:
                parent.branches.insert(parent.branches.index(parent.next), node)
            tree.attach(node)
            parent.next = parent.next or node
        nodes.append(node)
    tree.stand_at(nodes[saved.current])
    return tree


def _add_notes(node: Node, stored: SavedMove) -> None:
    _add_marks(node, stored.marks)
    node.text = "\n".join(filter(None, (node.text, stored.comment)))
    if len(node.text) > MAX_COMMENT:
        raise NotationError(
            f"This move is given twice, and its comments together pass {MAX_COMMENT:,} characters"
        )


def _add_marks(node: Node, text: str) -> None:
    if text:
        node.marks = node.marks.joined(marks_in(node.position.referee, node.position.piles, text))


def copy_tree(tree: MoveTree, *, as_played: bool = False) -> MoveTree:
    """Positions are shared, so no move is played again. No board follows the copy."""
    copy = MoveTree(tree.root.position, tree.seed)
    twins: dict[Node | None, Node] = {}
    with STATE_LOCK:
        for node in walk(tree.root):
            twin = twins[node] = copy.root
            if node.parent:
                twin = twins[node] = Node(copy, node.position, twins[node.parent], node.move)
                copy.attach(twin)
                if node.parent.next is node:
                    twins[node.parent].next = twin
            twin.joined, twin.shown, twin.text = node.joined, node.shown, node.text
            twin.marks = node.marks
        copy.stand_at(twins[tree.node])
        if as_played:
            copy.look_at(Place(*map(twins.__getitem__, tree.played)), Actor.CODE)
    return copy


def _node_at(tree: MoveTree, key: int) -> Node:
    return tree.lend(tree.nodes[key])


def _reduce_node(node: Node) -> tuple[Callable[..., Node], tuple[Any, ...]]:
    if not node.tree.holds(node):
        raise ValueError(f"{node!r} was removed from its game, so it cannot be copied")
    return _node_at, (node.tree, node.key)


# Left to itself, pickle would recurse along each line.
copyreg.pickle(MoveTree, lambda tree: (restore, (flatten(tree),)))
copyreg.pickle(Node, _reduce_node)
