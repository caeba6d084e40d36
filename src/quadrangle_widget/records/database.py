"""The records file: where it is, its schema, and what happens when it cannot be used."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from platformdirs import user_data_path

VERSION = 1
_T = TypeVar("_T")

# `totals` and `times` are kept up to date by each write, so that no read has to scan `games`.
_SCHEMA = """
CREATE TABLE games (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT, number INTEGER,
    started REAL NOT NULL, updated REAL NOT NULL, revision INTEGER NOT NULL, status TEXT NOT NULL,
    moves INTEGER NOT NULL, banked INTEGER NOT NULL, seconds REAL NOT NULL, helped INTEGER NOT NULL
);
CREATE INDEX games_in_order ON games (game, number);
CREATE INDEX games_not_won ON games (game, number) WHERE status != 'won';
CREATE INDEX games_unfinished ON games (updated) WHERE status = 'playing';
CREATE TABLE starts (id TEXT PRIMARY KEY, save TEXT NOT NULL);
CREATE TABLE moves (
    id TEXT, number INTEGER, move TEXT NOT NULL, joined INTEGER NOT NULL, PRIMARY KEY (id, number)
) WITHOUT ROWID;
CREATE TABLE totals (
    game TEXT PRIMARY KEY, played INTEGER NOT NULL, won INTEGER NOT NULL DEFAULT 0,
    helped INTEGER NOT NULL DEFAULT 0, best_streak INTEGER NOT NULL DEFAULT 0, fewest_moves INTEGER
);
CREATE TABLE times (
    game TEXT, seconds INTEGER, wins INTEGER NOT NULL, PRIMARY KEY (game, seconds)
) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)
"""
_PATIENCE = 5.0

_lock = threading.RLock()
# At most one: the file's path and identity when it was opened, and its connection.
_open: dict[tuple[Path, int], sqlite3.Connection] = {}


class RecordsError(OSError):
    """The records cannot be used. The message is fit to show to a player."""


def location() -> Path:
    home = os.environ.get("QUADRANGLE_WIDGET_HOME")
    folder = Path(home).expanduser() if home else user_data_path("quadrangle-widget", False)
    return folder / "records.sqlite3"


def read(work: Callable[[sqlite3.Connection], _T], empty: _T) -> _T:
    """Run `work` on one snapshot. Reading never creates the file."""
    return _transact(work, "BEGIN") if os.path.exists(location()) else empty


def write(work: Callable[[sqlite3.Connection], _T]) -> _T:
    """Run `work` whole or not at all, waiting for any other kernel that is writing."""
    return _transact(work, "BEGIN IMMEDIATE")


def disconnect() -> None:
    with _lock:
        while _open:
            _open.popitem()[1].close()


def _transact(work: Callable[[sqlite3.Connection], _T], begin: str) -> _T:
    path = location()
    with _lock:
        try:
            with (connection := _connect(path)):
                connection.execute(begin)
                return work(connection)
        except RecordsError:
            raise
        except (sqlite3.Error, OSError) as error:
            # Only a corrupt file raises this very class; a full disk or a lock raises a subclass.
            kept = _set_aside(path) if type(error) is sqlite3.DatabaseError else None
            disconnect()
            if kept:
                raise RecordsError(
                    f"The records were damaged, so new ones begin. The old file is kept as {kept}."
                ) from error
            raise RecordsError(f"The records in {path.parent} cannot be used: {error}.") from error


def _connect(path: Path) -> sqlite3.Connection:
    # Another kernel may have set the file aside, or the player may have deleted it.
    if path.exists() and (known := _open.get((path, path.stat().st_ino))):
        return known
    disconnect()
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, _PATIENCE, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    _open[path, -1] = connection
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise RecordsError(
            f"The records have version {version}, newer than this release reads ({VERSION}). "
            "They are left alone: upgrade quadrangle-widget."
        )
    if version < VERSION:
        _create(connection)
    connection.execute("PRAGMA synchronous = NORMAL")
    _open[path, path.stat().st_ino] = _open.pop((path, -1))
    return connection


def _create(connection: sqlite3.Connection) -> None:
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # This pragma does not wait for a lock, and two kernels may start together.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if connection.execute("PRAGMA user_version").fetchone()[0] == 0:
            for statement in _SCHEMA.split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {VERSION}")


def _set_aside(path: Path) -> Path | None:
    kept = path.with_name(f"damaged-{time.strftime('%Y%m%d')}-{uuid.uuid4().hex[:6]}.sqlite3")
    disconnect()
    try:
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{path}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
    except OSError:
        return None
    return kept
