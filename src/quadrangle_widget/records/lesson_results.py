"""The results of lessons in the `progress` table, and what a board has yet to add to them."""

from __future__ import annotations

import json
import threading
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..teaching.results import RESULTS, Results, StepKey, StepResult
from . import database

if TYPE_CHECKING:
    import sqlite3


class OpenStep(NamedTuple):
    """A step on a table. Its time is yet to be counted from `since`, in seconds since 1970."""

    key: StepKey
    since: float


class ResultsWriter:
    """It adds to what is stored, so two boards on one lesson lose nothing of each other's."""

    # Like a win, results wait to be written however many games are waiting.
    holds_a_win = True

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._waiting: list[tuple[StepKey, StepResult]] = []
        # What was done while records were off. It lasts as long as the board.
        self._unrecorded: list[tuple[StepKey, StepResult]] = []
        # The step on the table, and the one that was last written as that.
        self.open_step: OpenStep | None = None
        self._written_open: OpenStep | None = None

    @property
    def unsaved(self) -> bool:
        return bool(self._waiting) or self.open_step != self._written_open

    def add(self, key: StepKey, more: StepResult) -> None:
        self._waiting.append((key, more))

    def save(self, path: Path, patience: float) -> None:
        with self._lock:
            if self.unsaved:
                batch, now_open = self._waiting[:], self.open_step
                add = partial(_add, batch=batch, now_open=now_open)
                if not database.write(add, path=path, patience=patience):
                    self._unrecorded += batch
                del self._waiting[: len(batch)]
                self._written_open = now_open

    def read(self, patience: float | None) -> Results:
        """All that is known. With no `patience`, the records are not opened."""
        with self._lock:
            results = {} if patience is None else read_results(patience)
            for key, more in self._unrecorded + self._waiting:
                results[key] = results.get(key, StepResult()).plus(more)
        return results

    def forget(self, keys: set[StepKey]) -> None:
        with self._lock:
            for kept in (self._waiting, self._unrecorded):
                kept[:] = [(key, more) for key, more in kept if key not in keys]


def read_results(patience: float = database.PATIENCE) -> dict[StepKey, StepResult]:
    return database.read(results_in, {}, patience=patience)


def results_in(db: sqlite3.Connection) -> dict[StepKey, StepResult]:
    rows = db.execute("SELECT * FROM progress")
    return {(row["lesson"], row["step"]): _result_in(row) for row in rows}


def read_open_step(patience: float) -> OpenStep | None:
    def read(db: sqlite3.Connection) -> OpenStep | None:
        row = db.execute("SELECT * FROM open_step").fetchone()
        return (
            OpenStep((str(row["lesson"]), str(row["step"])), float(row["since"])) if row else None
        )

    return database.read(read, None, patience=patience)


def write_result(db: sqlite3.Connection, key: StepKey, result: StepResult) -> None:
    values = (*key, *result[:-2], json.dumps(result.wrong), result.updated)
    db.execute("REPLACE INTO progress VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)


def delete_results(keys: set[StepKey]) -> None:
    query = "DELETE FROM progress WHERE lesson = ? AND step = ?"
    database.write(lambda db: db.executemany(query, keys))


def _add(
    db: sqlite3.Connection, batch: list[tuple[StepKey, StepResult]], now_open: OpenStep | None
) -> bool:
    if database.is_switched_off(db):
        return False
    for key, more in batch:
        row = db.execute("SELECT * FROM progress WHERE lesson = ? AND step = ?", key).fetchone()
        write_result(db, key, (_result_in(row) if row else StepResult()).plus(more))
    db.execute("DELETE FROM open_step")
    if now_open:
        db.execute("INSERT INTO open_step VALUES (?, ?, ?)", (*now_open.key, now_open.since))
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
