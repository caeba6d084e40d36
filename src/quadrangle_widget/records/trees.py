"""A game's tree in the `starts` and `nodes` tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..formats.game_json import read_json, write_json
from ..formats.saved import MAX_COMMENT, Saved, SavedMove, read_comment
from ..game.node import START_KEY, Node, key_after
from ..game.tree import MoveTree

if TYPE_CHECKING:
    import sqlite3

# Another board may have written the node. A move that either played stays played, and a comment
# is replaced only by an edit: one that came with an opened file is added to it.
_WRITE = """
INSERT INTO nodes
VALUES (:id, :parent, :move, :stamp, :stamp * :continues, :joined, :shown, :comment, :marks)
ON CONFLICT (id, parent, move) DO UPDATE SET
    visited = max(visited, excluded.visited), joined = :joined, shown = min(shown, :shown),
    comment = CASE
        WHEN :edited OR comment = '' AND :arriving THEN :comment
        WHEN :arriving AND NOT instr(comment, :comment)
            THEN substr(comment || char(10) || :comment, 1, :longest)
        ELSE comment END,
    marks = CASE WHEN :marked OR marks = '' AND :arriving THEN :marks ELSE marks END
"""


class NodeRow(NamedTuple):
    parent: int
    move: str
    continues: bool
    joined: bool
    shown: bool
    comment: str
    marks: str
    # Whether this board has changed the comment, and the marks.
    edited: bool
    marked: bool


def address_of(node: Node) -> tuple[int, str]:
    return (node.parent.key, str(node.move)) if node.parent else (0, "")


def row_of(node: Node, *, edited: bool, marked: bool) -> NodeRow:
    continues = node.parent is not None and node.parent.next is node
    parent, move = address_of(node)
    notes = (node.comment, str(node.marks), edited, marked)
    return NodeRow(parent, move, continues, node.joined, node.shown, *notes)


def write_start(db: sqlite3.Connection, identity: str, tree: MoveTree) -> None:
    start = tree.root.position
    save = write_json(Saved(start.rules, tree.seed, start.piles))
    db.execute("INSERT OR IGNORE INTO starts VALUES (?, ?)", (identity, save))


def write_nodes(
    db: sqlite3.Connection, identity: str, rows: Iterable[NodeRow], stamp: int, *, arriving: bool
) -> None:
    """Rows are stamped in their order, from `stamp` up."""
    shared = {"id": identity, "arriving": arriving, "longest": MAX_COMMENT}
    db.executemany(
        _WRITE, (row._asdict() | shared | {"stamp": n} for n, row in enumerate(rows, stamp))
    )


def delete_nodes(db: sqlite3.Connection, identity: str, gone: Iterable[tuple[int, str]]) -> None:
    query = "DELETE FROM nodes WHERE id = ? AND parent = ? AND move = ?"
    db.executemany(query, [(identity, *address) for address in gone])


def delete_tree(db: sqlite3.Connection, identity: str) -> None:
    for table in ("starts", "nodes"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (identity,))


def read_tree(db: sqlite3.Connection, identity: str, bookmark: int) -> Saved:
    start = db.execute("SELECT save FROM starts WHERE id = ?", (identity,)).fetchone()
    children: dict[int, list[sqlite3.Row]] = defaultdict(list)
    for row in db.execute("SELECT * FROM nodes WHERE id = ? ORDER BY added", (identity,)):
        children[row["parent"]].append(row)
    root = children.pop(0, ())
    comment, marks = ("".join(read_comment(row[n]) for row in root) for n in ("comment", "marks"))

    moves: list[SavedMove] = []
    current, pending = 0, [(START_KEY, 0)]
    while pending:
        key, index = pending.pop()
        current = index if key == bookmark else current
        if not (rows := children.pop(key, None)):
            continue
        main = max(range(len(rows)), key=lambda place: rows[place]["visited"])
        for place in sorted(range(len(rows)), key=lambda place: place != main):
            row = rows[place]
            flags = (bool(row["joined"]), bool(row["shown"]), place < main)
            move = SavedMove(index, row["move"], read_comment(row["comment"]), *flags)
            moves.append(move._replace(marks=read_comment(row["marks"])) if row["marks"] else move)
            pending.append((key_after(key, str(row["move"])), len(moves)))
    saved = read_json(start["save"] if start else "")
    return saved._replace(moves=moves, current=current, comment=comment, marks=marks)
