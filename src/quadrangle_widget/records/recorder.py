"""One game's entry in the records, written a move at a time."""

from __future__ import annotations

import json
import sqlite3
import time
import uuid
from weakref import WeakKeyDictionary

from ..engine.piles import is_won
from ..formats.saves import Saved, write_game
from ..game import Game
from ..position import Position
from . import database
from .totals import count_game, count_win

# A pause longer than this is not play, so the clock takes no more of it.
IDLE_SECONDS = 30.0

_entries: WeakKeyDictionary[Game, Entry] = WeakKeyDictionary()


def entry_of(game: Game) -> Entry:
    """A game has one entry, however many boards show it."""
    if game not in _entries:
        # Moves made before a board saw the game might have come from anywhere.
        _entries[game] = Entry(counts=game.seed is not None and not game._moves)
    return _entries[game]


class Entry:
    """The clock, whether the player was helped, and how much is on disk already."""

    def __init__(self, *, counts: bool) -> None:
        self.id = uuid.uuid4().hex
        self.counts = counts
        self.helped = False
        self.won = False
        self.seconds = 0.0
        self._played_at: float | None = None
        self._revision = 0
        # The position after each move on disk. Identity tells where the history has changed.
        self._written: list[Position] = []

    def resume(self, game: Game, row: sqlite3.Row) -> None:
        self.id, self.counts, self._revision = row["id"], row["number"] is not None, row["revision"]
        self.seconds, self.helped = row["seconds"], bool(row["helped"])
        self._written = game._positions[1:]

    def run_clock(self) -> None:
        """Note that the board is being played."""
        if not self.won:
            self.seconds, self._played_at = self.clock()[0], time.monotonic()

    def stop_clock(self) -> None:
        self.seconds, self._played_at = self.clock()[0], None

    def clock(self) -> tuple[float, float]:
        """The seconds played, and how much longer the clock runs if nothing is done."""
        if self._played_at is None:
            return self.seconds, 0.0
        pause = min(time.monotonic() - self._played_at, IDLE_SECONDS)
        return self.seconds + pause, IDLE_SECONDS - pause

    def save(self, game: Game) -> None:
        """Write what has changed. A game's first win is its last word."""
        if self.won or not (self._revision or game._cursor):
            return
        status = str(game.position.status)
        written = database.write(lambda db: self._write(db, game, status))
        if written is not None:
            self._written[written:] = game._positions[written + 1 :]
            self._revision += 1
            self.won = is_won(game.position.piles)

    def _write(self, db: sqlite3.Connection, game: Game, status: str) -> int | None:
        """Returns how many moves were on disk already, or None if records are off."""
        if db.execute("SELECT 1 FROM settings WHERE name = 'records' AND NOT value").fetchone():
            return None
        row = db.execute("SELECT revision, number FROM games WHERE id = ?", (self.id,)).fetchone()
        if row and row["revision"] != self._revision:
            # Another kernel has played on in this game. Both lines are kept, and theirs counts.
            self.id, self.counts, row = uuid.uuid4().hex, False, None
        number = row["number"] if row else self._insert(db, game)
        same = min(len(self._written), len(game._moves)) if row else 0
        while same and self._written[same - 1] is not game._positions[same]:
            same -= 1

        won = status == "won"
        db.execute("DELETE FROM moves WHERE id = ? AND number >= ?", (self.id, 0 if won else same))
        if won:
            db.execute("DELETE FROM starts WHERE id = ?", (self.id,))
        else:
            numbers = range(same, len(game._moves))
            fresh = [(self.id, n, str(game._moves[n]), game._joined[n]) for n in numbers]
            db.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", fresh)
        state = (status, game._cursor, game.position.banked, self.seconds, self.helped)
        db.execute(
            "UPDATE games SET status = ?, moves = ?, banked = ?, seconds = ?, helped = ?, "
            "updated = ?, revision = ? WHERE id = ?",
            (*state, time.time(), self._revision + 1, self.id),
        )
        if won and number is not None:
            count_win(db, game.rules.name, number, self.helped, self.seconds, game._cursor)
        return same

    def _insert(self, db: sqlite3.Connection, game: Game) -> int | None:
        rules = game.rules
        number = count_game(db, rules.name) if self.counts else None
        seed = None if game.seed is None else str(game.seed)
        db.execute(
            "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, 0, 0, 'playing', 0, 0, 0, 0)",
            (self.id, rules.name, json.dumps(vars(rules)), seed, number, time.time()),
        )
        start = write_game(Saved(rules, game.seed, game.start.piles, [], [], []))
        db.execute("INSERT INTO starts VALUES (?, ?)", (self.id, start))
        return number
