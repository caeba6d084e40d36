"""The board's use of the records. Whatever goes wrong with them, play goes on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from ..records import database, unsaved
from ..records.database import DamagedError, LockedError, RecordsError
from ..records.recorder import Recorder
from ..records.saved_games import SavedGame, list_games, listed
from ..records.settings import (
    DEFAULTS,
    fixed_app_address,
    read_app_address,
    read_settings,
    switched_off,
    write_setting,
)
from ..records.trees import has_notes

if TYPE_CHECKING:
    import sqlite3

_T = TypeVar("_T")
_IN_THE_MENU = 5
# Seconds that a board waits to read what it can do without.
PATIENCE = 0.5


@dataclass(frozen=True)
class RecordsStatus:
    may_record: bool
    settings: Mapping[str, bool]
    notice: str | None = None
    # The latest, besides the game on the table.
    unfinished: Sequence[SavedGame] = ()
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
            notice,
            is_fleeting=database.is_fleeting(),
            app_address=fixed_app_address(),
            is_address_fixed=bool(fixed_app_address()),
        )
        # A notice of a lock lasts as long as the lock. Any other stays, unless damage replaces it.
        self._locked_out: unsaved.Writer | None = None
        if not missing:
            self.reread_settings()

    def reread_settings(self) -> None:
        settings = self._attempt(lambda: read_settings(PATIENCE), self.status.settings)
        address = fixed_app_address() or self._attempt(lambda: read_app_address(PATIENCE), "")
        self.status = replace(self.status, settings=settings, app_address=address)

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
        """Find the unfinished games, and the record of this one."""
        if not self.status.may_record:
            return

        def look_up(db: sqlite3.Connection) -> SavedGame | None:
            row = recorder.look_up(db) if recorder else None
            if row is None or row["bookmark"] is None:
                return None
            return listed(row)._replace(has_notes=not row["moves"] and has_notes(db, row["id"]))

        games = self._attempt(lambda: list_games(_IN_THE_MENU + 1, patience=PATIENCE), None)
        earlier = None
        if games is not None:
            earlier = self._attempt(lambda: database.read(look_up, None, patience=PATIENCE), None)
        # A deal that is only being offered is not on the table yet.
        mine = recorder.id if recorder and not recorder.is_fresh else None
        others = [game for game in games or () if game.id != mine][:_IN_THE_MENU]
        self.status = replace(self.status, unfinished=others, earlier=earlier)

    def set(self, name: str, value: bool) -> None:
        self.status = replace(self.status, settings={**self.status.settings, name: value})
        if self.status.may_record:
            self._attempt(lambda: write_setting(name, value), None)

    def set_app_address(self, address: str) -> None:
        self.status = replace(self.status, app_address=address)
        if self.status.may_record:
            self._attempt(lambda: write_setting("app_address", address), None)

    def set_fleeting(self, notice: str | None) -> None:
        """With a notice, the records have ceased to last. With None they last again."""
        if bool(notice) != self.status.is_fleeting:
            self.status = replace(self.status, is_fleeting=bool(notice), notice=notice)

    def close(self) -> None:
        if self.status.may_record:
            unsaved.write_at_close()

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
