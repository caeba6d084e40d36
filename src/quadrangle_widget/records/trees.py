"""A game's tree in the `starts` and `nodes` tables."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from ..formats.game_json import read_json, write_json
from ..formats.saved import Saved, SavedMove, read_comment
from ..game.node import START_KEY, key_after
from .deals import deal_of
from .notes import Notes, merged
from .variants import titled

if TYPE_CHECKING:
    import sqlite3

# Another board may have written the node. A move that either played stays played, and whether it
# was hinted is settled by the first time that it was made.
_WRITE = """
INSERT INTO nodes VALUES (:id, :parent, :move, :stamp, :stamp * :continues, :joined, :shown,
    :comment, :marks, :hinted)
ON CONFLICT (id, parent, move) DO UPDATE SET
    visited = max(visited, excluded.visited), joined = :joined, shown = min(shown, :shown)
"""
_AT = "WHERE id = ? AND parent = ? AND move = ?"


class NodeRow(NamedTuple):
    parent: int
    move: str
    continues: bool
    joined: bool
    shown: bool
    hinted: bool | None
    notes: Notes
    # What the writer took the notes to be before.
    known: Notes


class StoredTree(NamedTuple):
    """`keys` and `hinted` have an entry for the start, and then one for each of `saved.moves`."""

    saved: Saved
    keys: list[int]
    hinted: list[bool | None]


def write_start(db: sqlite3.Connection, identity: str, start: Saved) -> None:
    db.execute("INSERT OR IGNORE INTO starts VALUES (?, ?)", (identity, write_json(start)))


def correct_start(db: sqlite3.Connection, identity: str, start: Saved) -> None:
    db.execute("REPLACE INTO starts VALUES (?, ?)", (identity, write_json(start)))
    db.execute("UPDATE games SET deal = ? WHERE id = ?", (deal_of(start), identity))


def write_nodes(
    db: sqlite3.Connection, identity: str, rows: Collection[NodeRow], stamp: int
) -> None:
    """Rows are stamped in their order, from `stamp` up."""
    for row in rows:
        if row.notes != row.known:
            address = identity, row.parent, row.move
            if stored := db.execute(f"SELECT comment, marks FROM nodes {_AT}", address).fetchone():
                notes = merged(Notes(*stored), row.known, row.notes)
                db.execute(f"UPDATE nodes SET comment = ?, marks = ? {_AT}", (*notes, *address))
    fields = (
        {**row._asdict(), **row.notes._asdict(), "id": identity, "stamp": number}
        for number, row in enumerate(rows, stamp)
    )
    db.executemany(_WRITE, fields)


def delete_nodes(db: sqlite3.Connection, identity: str, gone: Iterable[tuple[int, str]]) -> None:
    db.executemany(f"DELETE FROM nodes {_AT}", [(identity, *address) for address in gone])


def delete_tree(db: sqlite3.Connection, identity: str) -> None:
    for table in ("starts", "nodes"):
        db.execute(f"DELETE FROM {table} WHERE id = ?", (identity,))


def read_tree(db: sqlite3.Connection, game: sqlite3.Row) -> StoredTree:
    """With the played line current, standing at the bookmark."""
    start = db.execute("SELECT save FROM starts WHERE id = ?", (game["id"],)).fetchone()
    children: dict[int, dict[int, sqlite3.Row]] = defaultdict(dict)
    for row in db.execute("SELECT * FROM nodes WHERE id = ? ORDER BY added", (game["id"],)):
        children[row["parent"]][key_after(row["parent"], str(row["move"]))] = row
    root = children.pop(0, {}).values()
    comment, marks = ("".join(read_comment(row[n]) for row in root) for n in Notes._fields)

    parents = {key: parent for parent, rows in children.items() for key in rows}
    played, key = set(), game["ending"] if game["ending"] in parents else game["bookmark"]
    while key in parents:
        played.add(key)
        key = parents.pop(key)

    moves, keys, hinted = list[SavedMove](), [START_KEY], list[bool | None]([False])
    # In the order of a saved game: each line as far as it goes, and then its branches.
    heads = deque(_continuation_first(0, children.pop(START_KEY, {}), played))
    while heads:
        parent, key, row, earlier = heads.popleft()
        flags = (bool(row["joined"]), bool(row["shown"]), earlier)
        move = SavedMove(parent, row["move"], read_comment(row["comment"]), *flags)
        moves.append(move._replace(marks=read_comment(row["marks"])) if row["marks"] else move)
        keys.append(key)
        hinted.append(None if row["hinted"] is None else bool(row["hinted"]))
        following = _continuation_first(len(moves), children.pop(key, {}), played)
        heads.extendleft(following[:1])
        heads.extend(following[1:])
    current = keys.index(game["bookmark"]) if game["bookmark"] in keys else 0
    saved = read_json(start["save"] if start else "")
    saved = saved._replace(rules=titled(db, saved.rules))
    saved = saved._replace(moves=moves, current=current, comment=comment, marks=marks)
    return StoredTree(saved, keys, hinted)


def _continuation_first(
    parent: int, rows: dict[int, sqlite3.Row], played: set[int]
) -> list[tuple[int, int, sqlite3.Row, bool]]:
    """Each move's parent, key and row, and whether it was tried before the continuation."""
    keys = list(rows)
    main = max(keys, key=lambda key: (key in played, rows[key]["visited"]), default=0)
    ordered = sorted(keys, key=lambda key: key != main)
    return [(parent, key, rows[key], keys.index(key) < keys.index(main)) for key in ordered]


def has_notes(db: sqlite3.Connection, identity: str) -> bool:
    query = "SELECT 1 FROM nodes WHERE id = ? AND comment || marks != ''"
    return bool(db.execute(query, (identity,)).fetchone())
