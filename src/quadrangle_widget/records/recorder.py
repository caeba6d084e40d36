"""Follows one game: how it stands, which record is its own, and when that is out of date."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from ..engine.piles import is_won
from ..formats.saved import Saved
from ..game import Game, Node
from ..game.events import Actor, Change, Kind
from ..game.node import key_after
from ..game.tree import STATE_LOCK, MoveTree
from . import database, results, trees
from .clock import Clock
from .deals import deal_of, find_record, keys_of
from .pending_nodes import Batch, PendingNodes
from .results import Result
from .variants import Variant, add_variant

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
    removals: int
    batch: Batch
    start: Saved


def _start_of(tree: MoveTree) -> Saved:
    start = tree.root.position
    return Saved(start.rules, tree.seed, start.piles, filled=start.filling)


class Recorder:
    """Only a move in play, or taking one back, alters the result. Study adds only branches."""

    def __init__(self, tree: MoveTree) -> None:
        self.clock = Clock()
        self.id: str | None = None
        # The mistake in hand, counted from 0, while the game is being gone over.
        self.review: int | None = None
        self._tree, self._start = tree, _start_of(tree)
        # The start as the record has it. That of a followed game changes with each card named.
        self._recorded_start = self._start
        # The moves that the game came with. Unless a record has them, they might be anyone's.
        self._came_with = {key for key, n in tree.nodes.items() if n.parent and not n.shown}
        self._counts = tree.seed is not None and not self._came_with
        self._advised = any(node.shown for node in tree.nodes.values())
        self._helped = self._won = False
        # Until the player does something with a game, it has no record and alters none.
        self._begun = False
        self._at = tree.played.node
        self._standing = _Standing(self._at, 0.0, False, 0)
        # The record's count of removals, once this game has been read from it or written to it.
        self._removals: int | None = None
        self._first_try: str | None = None
        # The number of the latest change, and of the latest that is written.
        self._changes = self._written = 0
        # Of the latest to the game itself, of the latest to its played place, and of the latest
        # move in play.
        self._edited = self._placed = self._played = 0
        self._help_unsaved = False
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
        """It counts from the next move in play, so that to look at a solution changes no result."""
        with STATE_LOCK:
            if not (self._advised or self._helped or self._won):
                self._advised, self._help_unsaved = True, self.id is not None

    def note_hinted(self, node: Node, moves: Iterable[str]) -> None:
        """The player has been shown these moves, one after another from that node."""
        key = node.key
        for move in moves:
            self._pending.hinted.add(key := key_after(key, move))

    def note_review(self, index: int | None) -> None:
        with STATE_LOCK:
            if index != self.review:
                self.review, self._changes = index, self._changes + 1

    def stop_clock(self) -> None:
        with STATE_LOCK:
            if self.clock.stored()[1] is not None:
                self.clock.stop()
                self._changes += 1

    def changed(self, change: Change) -> None:
        with STATE_LOCK:
            kind, number = change.kind, self._changes + 1
            self._pending.note(change, number)
            is_own = change.by is Actor.PLAYER and not (change.is_study or change.takes_over)
            if kind is Kind.PLAY and not is_own:
                self._pending.hinted.update(node.key for node in change.touched)
            if kind is Kind.CORRECT:
                self._note_correction(number)
            elif kind in (Kind.COMMENT, Kind.MARK) or (kind is Kind.PLAY and change.is_study):
                self._begun, self._changes, self._edited = True, number, number
            elif change.is_study and kind is not Kind.REMOVE:
                self.stop_clock()
            elif kind is not Kind.LOOK:
                self._note_play(change, number)
                self._changes = self._edited = self._placed = number

    def settled(self) -> None:
        """It is the boards that decide whether to write."""

    def look_up(self, db: sqlite3.Connection) -> sqlite3.Row | None:
        """Take up the clock of the record that this game would go on with, and give its row."""
        if self._removals is not None:
            return None
        row, held = find_record(db, deal_of(self._start), self._came_with)
        if row:
            self._pending.note_stored(held)
            self._adopt(row)
        return row

    def resume(self, row: sqlite3.Row, reached: Node) -> None:
        """For a game that was just read from this row, whose result tells of that node."""
        self._adopt(row)
        self._came_with, self._standing = set(), self._standing._replace(node=reached)
        self._helped, self._advised = bool(row["helped"]), bool(row["advised"])
        self._counts = bool(row["number"]) or not (row["moves"] or self._tree.seed is None)
        self._counts &= not self._won
        self._begun, self._removals = True, int(row["removals"])
        self.review = None if row["review"] is None else int(row["review"])
        self._pending.note_stored(self._tree.nodes)

    def save(self, path: Path, patience: float) -> None:
        """Write what has changed. If this fails, or is cut short, it can be done again."""
        if self._help_unsaved:
            # Apart from the rest, so that the line which was shown is not written with it.
            query = "UPDATE games SET advised = 1 WHERE id = ?"
            database.write(lambda db: db.execute(query, (self.id,)), path=path, patience=patience)
            self._help_unsaved = False
        if not self.unsaved:
            return
        with STATE_LOCK:
            changes, (node, seconds, helped, moved_at) = self._changes, self._standing
        # The status may take a search, so it is found before the file is locked.
        table = str(node.position.status), node.number, node.position.banked
        result, moved = Result(*table, seconds, helped, node.key), moved_at > self._written
        written = database.write(
            lambda db: self._write(db, result, moved), path=path, patience=patience
        )
        with STATE_LOCK:
            self._written = max(self._written, changes)
            # After a reset of the records, a won game must not count again.
            self._counts &= result.status != "won"
            if written is None:
                return
            self.id, self._removals = written.id, written.removals
            self._recorded_start = written.start
            self._pending.written(written.batch, changes)

    def _note_correction(self, number: int) -> None:
        if not self._start.filled.is_followed:
            # It has become another game, and the record of the deal that it was stays as it is.
            self.id = self._removals = self._first_try = None
            self._counts, self._won = False, is_won(self._standing.node.position.piles)
        self._start, self._at, self._begun = _start_of(self._tree), self._tree.played.node, True
        node = self._standing.node if self._tree.holds(self._standing.node) else self._at
        self._standing = self._standing._replace(node=node, change=number)
        self._changes = self._edited = self._placed = number

    def _note_play(self, change: Change, number: int) -> None:
        kind, node, left = change.kind, change.node, self._at
        self._at = self._tree.played.node if kind is Kind.REMOVE else node
        self._begun |= kind is Kind.PLAY or (kind is not Kind.GO_TO and bool(self._came_with))
        if self._won:
            return
        if kind is Kind.REMOVE and not self._tree.holds(self._standing.node):
            self._standing = self._standing._replace(node=self._at, change=number)
        # Undo and Redo from anywhere else only go along the line. A win is made by a move.
        takes_back = kind is Kind.TAKE_BACK and left is self._standing.node
        if kind is Kind.PLAY or (takes_back and not is_won(node.position.piles)):
            by_hand = change.by is Actor.PLAYER
            if kind is Kind.PLAY:
                self._played = number
                self._helped |= self._advised or change.takes_over or not by_hand
            self._won = is_won(node.position.piles)
            if self._won:
                self.clock.stop()
            elif by_hand:
                self.clock.run()
            self._standing = _Standing(node, self.clock.seconds, self._helped, number)

    def _adopt(self, row: sqlite3.Row) -> None:
        self.id = str(row["id"])
        self._won |= row["status"] == "won"
        running_since = None if self._won else row["running_since"]
        self.clock.take_up(max(row["seconds"], row["clock"]), running_since)

    def _write(self, db: sqlite3.Connection, result: Result, moved: bool) -> _Written | None:
        if database.is_switched_off(db):
            return None
        start = self._start
        row = None if self._removals is None else results.read_row(db, self.id)
        # The clock or a review alone must not bring back a game that was discarded or reset.
        if self._edited <= self._written and (row is None or row["bookmark"] is None):
            return None
        if row and start.filled.is_followed and not self._follow_corrections(db, row, start):
            row = self._first_try = None
        arriving = row is None
        if row is None:
            row, result = self._join(db, result, moved)
        played = self._played > self._written
        if self._counts and played and not row["number"]:
            row = results.count_once(db, row)
        # If anyone else has deleted nodes of this record, none of it is taken for granted.
        whole = arriving or row["removals"] != self._removals
        with STATE_LOCK:
            batch = self._pending.begin_write(whole=whole, arriving=arriving)
            place = [node.key for node in self._tree.played]
            clock = self.clock.stored()
        if whole:
            trees.write_start(db, row["id"], start)
            add_variant(db, Variant(start.rules))
        if batch.removed:
            trees.delete_nodes(db, row["id"], batch.removed)
        trees.write_nodes(db, row["id"], batch.rows.values(), row["revision"] + 1)
        if moved:
            helped = result.helped or (played and bool(row["advised"]))
            results.write_result(db, row, result._replace(helped=helped))
        # A board that only studies or annotates leaves the place where another has played to.
        if self._placed <= self._written and row["bookmark"] is not None:
            unknown = row["ending"] is None and row["bookmark"] == place[0]
            place = place if unknown else [row["bookmark"], row["ending"]]
        removals = row["removals"] + bool(batch.removed)
        db.execute(
            "UPDATE games SET bookmark = ?, ending = ?, clock = max(clock, ?), running_since = ?, "
            "review = ?, removals = ?, revision = revision + 1 + ?, advised = advised OR ? "
            "WHERE id = ?",
            (*place, *clock, self.review, removals, len(batch.rows), self._advised, row["id"]),
        )
        return _Written(row["id"], removals, batch, start)

    def _follow_corrections(self, db: sqlite3.Connection, row: sqlite3.Row, start: Saved) -> bool:
        """False if another board has made moves or named cards, which these might not fit."""
        if row["deal"] == deal_of(start):
            return True
        is_as_left = row["deal"] == deal_of(self._recorded_start)
        if not (is_as_left and self._pending.knows(keys_of(db, row["id"]))):
            return False
        trees.correct_start(db, row["id"], start)
        return True

    def _join(
        self, db: sqlite3.Connection, result: Result, moved: bool
    ) -> tuple[sqlite3.Row, Result]:
        """Find this game's record, or make one."""
        row, held = find_record(db, deal_of(self._start), self._came_with)
        # Ctrl-C may have come just after the first write, which may have been a win.
        row = results.read_row(db, self._first_try) or row
        if len(held) < len(self._came_with):
            self._advised, result = True, result._replace(helped=True)
        if row is None:
            # A win is left to `write_result`, which counts it.
            first = result._replace(status="playing") if moved else result
            row = results.insert_row(db, self._start, first)
        self._first_try = row["id"]
        return row, result
