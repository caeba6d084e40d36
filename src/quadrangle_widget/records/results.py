"""A game's row in the `games` table: how it stands, and whether it counts."""

from __future__ import annotations

import time
import uuid
from typing import TYPE_CHECKING, NamedTuple

from ..formats.saved import Saved
from .deals import counted_record, deal_of
from .totals import count_game, count_win
from .variants import rules_key

if TYPE_CHECKING:
    import sqlite3


class Result(NamedTuple):
    status: str
    moves: int
    banked: int
    seconds: float
    helped: bool
    # The key of the node that this tells of.
    reached: int | None


def read_row(db: sqlite3.Connection, identity: str | None) -> sqlite3.Row | None:
    query = "SELECT * FROM games WHERE id = ?"
    row: sqlite3.Row | None = db.execute(query, (identity,)).fetchone()
    return row


def insert_row(
    db: sqlite3.Connection, start: Saved, result: Result, identity: str | None = None
) -> sqlite3.Row:
    rules, deal, now = start.rules, deal_of(start), time.time()
    identity, seed = identity or uuid.uuid4().hex, None if start.seed is None else str(start.seed)
    db.execute(
        "INSERT INTO games (id, game, rules, seed, started, updated, deal, revision, "
        f"{', '.join(Result._fields)}) VALUES (?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?)",
        (identity, rules.name, rules_key(rules), seed, now, now, deal, *result),
    )
    return _row(db, identity)


def count_once(db: sqlite3.Connection, row: sqlite3.Row) -> sqlite3.Row:
    """Have this record count, unless its deal has been counted."""
    if counted_record(db, row["deal"]):
        return row
    number = count_game(db, row["game"])
    query = "UPDATE games SET number = ?, started = ? WHERE id = ?"
    db.execute(query, (number, time.time(), row["id"]))
    return _row(db, row["id"])


def write_result(db: sqlite3.Connection, row: sqlite3.Row, result: Result) -> None:
    """A record's first win is its last result, so writing a win twice counts it once."""
    if row["status"] == "won":
        return
    result = result._replace(
        seconds=max(result.seconds, row["seconds"]),
        helped=bool(result.helped or row["helped"]),
    )
    db.execute(
        "UPDATE games SET status = ?, moves = ?, banked = ?, seconds = ?, helped = ?, reached = ?, "
        "updated = ? WHERE id = ?",
        (*result, time.time(), row["id"]),
    )
    if result.status != "won":
        return
    if row["number"]:
        count_win(db, row["game"], row["number"], result.helped, result.seconds, result.moves)
    elif counted := counted_record(db, row["deal"]):
        # Version 1 gave a game that was resumed twice a second record, which does not count.
        write_result(db, counted, result)


def _row(db: sqlite3.Connection, identity: str) -> sqlite3.Row:
    row = read_row(db, identity)
    assert row is not None
    return row
