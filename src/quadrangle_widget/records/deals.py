"""Which record a game belongs to. Games that start alike share one, so a deal counts once."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from ..engine.rules import values_of
from ..formats.game_json import filled_fields, table_fields
from ..formats.saved import Saved
from ..game.node import key_after

if TYPE_CHECKING:
    import sqlite3


def deal_key(rules: Mapping[str, object], start: object) -> str:
    """`start` is the deal number as text, or a position's piles. Stored: never change this."""
    return hashlib.sha256(json.dumps([rules, start], sort_keys=True).encode()).hexdigest()[:32]


def deal_of(game: Saved) -> str:
    if game.seed is not None:
        return deal_key(values_of(game.rules), str(game.seed))
    followed = filled_fields(game.filled) if game.filled.is_followed else {}
    return deal_key(values_of(game.rules), table_fields(game.start) | followed)


def find_record(
    db: sqlite3.Connection, deal: str, played: Collection[int]
) -> tuple[sqlite3.Row | None, set[int]]:
    """The record to go on with, and which of the nodes already `played` it holds.

    That is the one which holds them all, as for a game that was downloaded, or else the latest
    that is not won. So a deal that is played afresh after a win gets a new record.
    """
    rows = db.execute("SELECT * FROM games WHERE deal = ? ORDER BY updated DESC", (deal,))
    latest: tuple[sqlite3.Row | None, set[int]] = None, set()
    for row in rows.fetchall():
        held = keys_of(db, row["id"]).intersection(played) if played else set()
        if played and len(held) == len(played):
            return row, held
        if latest[0] is None and row["status"] != "won":
            latest = row, held
    return latest


def counted_record(db: sqlite3.Connection, deal: str) -> sqlite3.Row | None:
    """The record by which a deal counts. Version 1 could count it twice: then a won one first."""
    query = "SELECT * FROM games WHERE deal = ? AND number ORDER BY status != 'won', number"
    row: sqlite3.Row | None = db.execute(query, (deal,)).fetchone()
    return row


def keys_of(db: sqlite3.Connection, identity: str) -> set[int]:
    rows = db.execute("SELECT parent, move FROM nodes WHERE id = ?", (identity,))
    return {key_after(parent, move) for parent, move in rows}
