"""Which side branches go when a tree has grown too large."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from .node import Node

# Nodes off the current line, besides those of the branches that have a comment or marks.
MAX_SIDE_NODES = 50_000
# Pruning walks the whole tree, so it frees enough to be rare.
_KEPT_SHARE = 0.8


def oldest_side_nodes(
    nodes: Collection[Node], line: Sequence[Node], played: Node
) -> tuple[list[Node], int]:
    """The nodes to remove, and how many off the line stay for a comment or for being `played`.

    `nodes` lists parents before their children.
    """
    kept = set(line)
    for node in nodes:
        if node.comment or node.marks or node is played:
            _keep_branch(node, kept)
    # A node is as recent as the latest visit to it or below it, so none goes before its children.
    latest: dict[Node, int] = {}
    for node in reversed([node for node in nodes if node not in kept]):
        latest[node] = max([node.visited, *(latest[child] for child in node.branches)])
    excess = len(latest) - int(_KEPT_SHARE * MAX_SIDE_NODES)
    return sorted(latest, key=latest.__getitem__)[: max(excess, 0)], len(kept) - len(line)


def _keep_branch(node: Node, kept: set[Node]) -> None:
    """Keep the way to a node, and the way on from it."""
    onward = node.next
    while onward and onward not in kept:
        kept.add(onward)
        onward = onward.next
    back: Node | None = node
    while back and back not in kept:
        kept.add(back)
        back = back.parent
