"""Follows one game: how it stands, which record is its own, and when that is out of date."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from ..engine.piles import is_won
from ..game import Game, Node
from ..game.events import Actor, Change, Kind
from ..game.tree import STATE_LOCK, MoveTree
from . import database, results, trees
from .clock import Clock, read_seconds
from .deals import deal_of, find_record
from .pending_nodes import PendingNodes
from .results import Result

if TYPE_CHECKING:
    import sqlite3

_recorders: WeakKeyDictionary[Game, Recorder] = WeakKeyDictionary()


def recorder_of(game: Game) -> Recorder:
    """A game has one recorder, however many boards show it."""
    with STATE_LOCK:
        if game not in _recorders:
            _recorders[game] = Recorder(game.tree)
        return _recorders[game]


class _Standing(NamedTuple):
    """Where the player's last move left the game. `change` counts the recorder's changes."""

    node: Node
    seconds: float
    helped: bool
    change: int


class _Written(NamedTuple):
    id: str
    revision: int


class Recorder:
    """Only a move, or taking one back, alters the result. Looking alters nothing."""

    def __init__(self, tree: MoveTree) -> None:
        self.clock = Clock()
        self.id: str | None = None
        # The node to resume at.
        self.bookmark = tree.node
        while self.bookmark.shown and self.bookmark.parent:
            self.bookmark = self.bookmark.parent
        self._tree, self._deal = tree, deal_of(tree)
        # The moves that the game came with. Unless a record has them, they might be anyone's.
        self._came_with = {key for key, n in tree.nodes.items() if n.parent and not n.shown}
        self._counts = tree.seed is not None and not self._came_with
        self._advised = any(node.shown for node in tree.nodes.values())
        self._helped = self._won = self._help_unsaved = False
        # Until the player does something with a game, it has no record and alters none.
        self._begun = False
        self._standing = _Standing(self.bookmark, 0.0, False, 0)
        self._revision: int | None = None
        self._first_try: str | None = None
        self._changes = self._written = 0
        self._pending = PendingNodes(tree)
        tree.events.subscribe(self)

    @property
    def unsaved(self) -> bool:
        return (self._begun and self._changes > self._written) or self._help_unsaved

    @property
    def is_fresh(self) -> bool:
        return not (self._begun or self._came_with)

    @property
    def holds_a_win(self) -> bool:
        return self._won and self._standing.change > self._written

    def note_help(self) -> None:
        with STATE_LOCK:
            if not (self._advised or self._helped or self._won):
                self._advised, self._help_unsaved = True, self.id is not None

    def changed(self, change: Change) -> None:
        with STATE_LOCK:
            number, kind, node = self._changes + 1, change.kind, change.node
            self._pending.note(change, number)
            if kind is Kind.LOOK:
                return
            if kind is Kind.REMOVE:
                self._note_removal(number)
            elif kind not in (Kind.COMMENT, Kind.MARK):
                self.bookmark = node
            # A win is made by a move: Redo only looks at one again.
            if kind is Kind.PLAY or (kind is Kind.TAKE_BACK and not is_won(node.position.piles)):
                self._note_move(change, number)
            self._begun |= kind is Kind.PLAY or (kind is not Kind.GO_TO and bool(self._came_with))
            self._changes = number

    def settled(self) -> None:
        """It is the boards that decide whether to write."""

    def look_up(self, db: sqlite3.Connection) -> sqlite3.Row | None:
        """Take up the clock of the record that this game would go on with, and give its row."""
        if self._revision is not None:
            return None
        row, held = find_record(db, self._deal, self._came_with)
        if row:
            self._pending.note_stored(held)
            self._adopt(row)
        return row

    def resume(self, row: sqlite3.Row) -> None:
        """For a game that was just read from this row."""
        self._adopt(row)
        self._came_with = set()
        self._helped, self._advised = bool(row["helped"]), bool(row["advised"])
        self._counts = bool(row["number"]) and not self._won
        self._begun, self._revision = True, row["revision"]
        self._pending.note_stored(self._tree.nodes)

    def save(self, path: Path, patience: float) -> None:
        """Write what has changed. If this fails, or is cut short, it can be done again."""
        if self._help_unsaved:
            # Apart from the rest, so that the line which was shown is not written with it.
            database.write(lambda db: results.note_help(db, self.id), path=path, patience=patience)
            self._help_unsaved = False
        if not self.unsaved:
            return
        with STATE_LOCK:
            changes, standing = self._changes, self._standing
        position = standing.node.position
        # The status may take a search, so it is found before the file is locked.
        result = Result(str(position.status), standing.node.number, position.banked, *standing[1:3])
        moved = standing.change > self._written
        written = database.write(
            lambda db: self._write(db, result, moved), path=path, patience=patience
        )
        with STATE_LOCK:
            self._written = max(self._written, changes)
            # After a reset of the records, a won game must not count again.
            self._counts &= result.status != "won"
            if written is None:  # records are off
                return
            self.id, self._revision = written
            self._pending.written(changes)

    def _note_move(self, change: Change, number: int) -> None:
        if self._won:
            return
        by_hand = change.by is Actor.PLAYER
        self._helped |= self._advised or change.takes_over
        self._helped |= change.kind is Kind.PLAY and not by_hand
        won = is_won(change.node.position.piles)
        if won:
            self.clock.stop()
        elif by_hand:
            self.clock.run()
        self._standing = _Standing(change.node, self.clock.seconds, self._helped, number)
        self._won = won

    def _note_removal(self, number: int) -> None:
        while self.bookmark.parent and not self._tree.holds(self.bookmark):
            self.bookmark = self.bookmark.parent
        if not (self._won or self._tree.holds(self._standing.node)):
            self._standing = self._standing._replace(node=self.bookmark, change=number)

    def _adopt(self, row: sqlite3.Row) -> None:
        self.clock.seconds = max(self.clock.seconds, read_seconds(row["seconds"]))
        self.id = str(row["id"])
        self._won |= row["status"] == "won"

    def _write(self, db: sqlite3.Connection, result: Result, moved: bool) -> _Written | None:
        if database.is_switched_off(db):
            return None
        row = None if self._revision is None else results.read_row(db, self.id)
        arriving = row is None
        if row is None:
            row, result = self._join(db, result, moved)
        # If anyone else has written or discarded this record, none of it is taken for granted.
        whole = arriving or row["revision"] != self._revision
        with STATE_LOCK:
            rows, removed = self._pending.begin_write(whole=whole)
            bookmark = self.bookmark.key
        if whole:
            trees.write_start(db, row["id"], self._tree)
        if removed:
            trees.delete_nodes(db, row["id"], removed)
        trees.write_nodes(db, row["id"], rows, row["revision"] + 1, arriving=arriving)
        if moved:
            results.write_result(db, row, result)
        revision = row["revision"] + 1 + len(rows)
        db.execute(
            "UPDATE games SET bookmark = ?, revision = ?, advised = advised OR ? WHERE id = ?",
            (bookmark, revision, self._advised, row["id"]),
        )
        return _Written(row["id"], revision)

    def _join(
        self, db: sqlite3.Connection, result: Result, moved: bool
    ) -> tuple[sqlite3.Row, Result]:
        """Find this game's record, or make one."""
        row, held = find_record(db, self._deal, self._came_with)
        # Ctrl-C may have come just after the first write, which may have been a win.
        row = results.read_row(db, self._first_try) or row
        if len(held) < len(self._came_with):
            self._advised, result = True, result._replace(helped=True)
        if row is None:
            # A win is left to `write_result`, which counts it.
            first = result._replace(status="playing") if moved else result
            row = results.insert_row(db, self._tree, self._deal, first)
        self._first_try = row["id"]
        return results.count_once(db, row) if self._counts and moved else row, result
