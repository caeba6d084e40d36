"""The board's use of the records. Whatever goes wrong with them, play goes on."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from ..engine.rules import Rules
from ..records import database, tips, unsaved
from ..records.database import DamagedError, LockedError, RecordsError
from ..records.recorder import Recorder
from ..records.saved_games import SavedGame, listed
from ..records.settings import (
    DEFAULT_CHOICES,
    DEFAULTS,
    choices_in,
    fixed_app_address,
    read_stored,
    switched_off,
    switches_in,
    write_setting,
)
from ..records.trees import has_notes
from ..records.variants import Variant, variants_in, write_variant

if TYPE_CHECKING:
    import sqlite3

_T = TypeVar("_T")
# Seconds that a board waits to read what it can do without.
PATIENCE = 0.5


@dataclass(frozen=True)
class RecordsStatus:
    may_record: bool
    settings: Mapping[str, bool]
    choices: Mapping[str, str]
    notice: str | None = None
    tips_seen: frozenset[str] = frozenset()
    # What the records hold of the deal on the table, from before it came there.
    earlier: SavedGame | None = None
    # Whether the records end with the page, as in JupyterLite.
    is_fleeting: bool = False
    # What links begin with, and whether that is set by the environment.
    app_address: str = ""
    is_address_fixed: bool = False


class Autosave:
    def __init__(self, record: bool) -> None:
        wanted, missing = record and not switched_off(), database.MISSING
        notice = missing if wanted and missing else None
        self.status = RecordsStatus(
            wanted and not missing,
            DEFAULTS,
            DEFAULT_CHOICES,
            notice,
            is_fleeting=database.is_fleeting(),
            app_address=fixed_app_address(),
            is_address_fixed=bool(fixed_app_address()),
        )
        # A notice of a lock lasts as long as the lock. Any other stays, unless damage replaces it.
        self._locked_out: unsaved.Writer | None = None
        # Those that were given a title here, and that the records do not have.
        self._unwritten: dict[Rules, Variant] = {}
        if not missing:
            self.reread_settings()

    def reread_settings(self) -> None:
        def read() -> RecordsStatus:
            stored = read_stored(PATIENCE)
            return replace(
                self.status,
                settings=switches_in(stored),
                choices=DEFAULT_CHOICES | choices_in(stored),
                tips_seen=self.status.tips_seen | tips.read_seen(stored, PATIENCE),
                app_address=fixed_app_address() or str(stored.get("app_address", "")),
            )

        self.status = self._attempt(read, None) or self.status

    def enlist(self, recorder: unsaved.Writer) -> None:
        if self.status.may_record:
            unsaved.enlist(recorder)

    def save(self, recorder: unsaved.Writer | None) -> None:
        error = unsaved.save(recorder) if recorder and self.status.may_record else None
        if self._locked_out and not unsaved.is_waiting(self._locked_out):
            self._locked_out, self.status = None, replace(self.status, notice=None)
        if error and not isinstance(error, LockedError):
            self._tell(error)
        elif error and not self.status.notice:
            notice = f"{error} This game will be written when they are free."
            self._locked_out, self.status = recorder, replace(self.status, notice=notice)

    def look_round(self, recorder: Recorder | None) -> None:
        """Find the record of this game, and the tips that other boards have shown."""
        self.status = replace(self.status, tips_seen=self.status.tips_seen | tips.seen_lately())
        if not self.status.may_record:
            return

        def look_up(db: sqlite3.Connection) -> SavedGame | None:
            row = recorder.look_up(db) if recorder else None
            if row is None or row["bookmark"] is None:
                return None
            is_annotated = not row["moves"] and has_notes(db, row["id"])
            return listed(db, row)._replace(has_notes=is_annotated)

        def read() -> SavedGame | None:
            unsaved.write_all()
            return database.read(look_up, None, patience=PATIENCE)

        earlier = self._attempt(read, None)
        self.status = replace(self.status, earlier=earlier)

    def set(self, name: str, value: bool) -> None:
        self.status = replace(self.status, settings={**self.status.settings, name: value})
        self._write(lambda: write_setting(name, value))

    def choose(self, name: str, value: str) -> None:
        self.status = replace(self.status, choices={**self.status.choices, name: value})
        self._write(lambda: write_setting(name, value))

    def set_app_address(self, address: str) -> None:
        self.status = replace(self.status, app_address=address)
        self._write(lambda: write_setting("app_address", address))

    def note_seen(self, *names: str) -> None:
        seen = self.status.tips_seen | tips.seen_lately() | frozenset(names)
        self.status = replace(self.status, tips_seen=seen)
        tips.note_seen(seen)
        self._write(lambda: tips.write_seen(seen, PATIENCE))

    def variants(self) -> list[Variant]:
        def read() -> list[Variant]:
            return database.read(variants_in, [], patience=PATIENCE)

        stored: list[Variant] = [] if database.MISSING else self._attempt(read, [])
        return [*stored, *self._unwritten.values()]

    def keep_variant(self, variant: Variant) -> None:
        def write() -> None:
            write_variant(variant, PATIENCE)
            del self._unwritten[variant.rules]

        self._unwritten[variant.rules] = variant
        self._write(write)

    def set_fleeting(self, notice: str | None) -> None:
        """With a notice, the records have ceased to last. With None they last again."""
        if bool(notice) != self.status.is_fleeting:
            self.status = replace(self.status, is_fleeting=bool(notice), notice=notice)

    def close(self) -> None:
        if self.status.may_record:
            unsaved.write_at_close()

    def _write(self, work: Callable[[], None]) -> None:
        if self.status.may_record:
            self._attempt(work, None)

    def _attempt(self, work: Callable[[], _T], otherwise: _T) -> _T:
        try:
            return work()
        except LockedError:
            return otherwise
        except RecordsError as error:
            self._tell(error)
            return otherwise

    def _tell(self, error: RecordsError) -> None:
        if self._locked_out or not self.status.notice or isinstance(error, DamagedError):
            self._locked_out, self.status = None, replace(self.status, notice=str(error))
