"""The results of lessons in the `progress` table, and what a board has yet to add to them."""

from __future__ import annotations

import json
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from ..teaching.results import RESULTS, Results, StepKey, StepResult
from . import database

if TYPE_CHECKING:
    import sqlite3


class ResultsWriter:
    """It adds to what is stored, so two boards on one lesson lose nothing of each other's."""

    # Like a win, results wait to be written however many games are waiting.
    holds_a_win = True

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._waiting: list[tuple[StepKey, StepResult]] = []
        # What was done while records were off. It lasts as long as the board.
        self._unrecorded: list[tuple[StepKey, StepResult]] = []

    @property
    def unsaved(self) -> bool:
        return bool(self._waiting)

    def add(self, key: StepKey, more: StepResult) -> None:
        self._waiting.append((key, more))

    def save(self, path: Path, patience: float) -> None:
        with self._lock:
            if batch := self._waiting[:]:
                if not database.write(lambda db: _add(db, batch), path=path, patience=patience):
                    self._unrecorded += batch
                del self._waiting[: len(batch)]

    def read(self, patience: float | None) -> Results:
        """All that is known. With no `patience`, the records are not opened."""
        with self._lock:
            results = {} if patience is None else read_results(patience)
            for key, more in self._unrecorded + self._waiting:
                results[key] = results.get(key, StepResult()).plus(more)
        return results

    def forget(self, titles: set[str]) -> None:
        with self._lock:
            for kept in (self._waiting, self._unrecorded):
                kept[:] = [(key, more) for key, more in kept if key[0] not in titles]


def read_results(patience: float = database.PATIENCE) -> dict[StepKey, StepResult]:
    def read(db: sqlite3.Connection) -> dict[StepKey, StepResult]:
        rows = db.execute("SELECT * FROM progress")
        return {(row["lesson"], row["step"]): _result_in(row) for row in rows}

    return database.read(read, {}, patience=patience)


def delete_results(titles: set[str]) -> None:
    query = "DELETE FROM progress WHERE lesson = ?"
    database.write(lambda db: db.executemany(query, [(title,) for title in titles]))


def _add(db: sqlite3.Connection, batch: list[tuple[StepKey, StepResult]]) -> bool:
    if database.is_switched_off(db):
        return False
    for key, more in batch:
        row = db.execute("SELECT * FROM progress WHERE lesson = ? AND step = ?", key).fetchone()
        now = (_result_in(row) if row else StepResult()).plus(more)
        values = (*key, *now[:-2], json.dumps(now.wrong), now.updated)
        db.execute("REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
    return True


def _result_in(row: sqlite3.Row) -> StepResult:
    return StepResult(
        RESULTS[RESULTS.index(row["result"])],
        int(row["tries"]),
        int(row["refused"]),
        int(row["hints"]),
        bool(row["shown"]),
        float(row["seconds"]),
        tuple(map(str, json.loads(row["wrong"]))),
        float(row["updated"]),
    )
