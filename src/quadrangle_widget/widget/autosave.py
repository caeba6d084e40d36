"""The board's use of the records. Whatever goes wrong with them, play goes on."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeVar

from ..game import Game
from ..records.database import RecordsError
from ..records.recorder import entry_of
from ..records.settings import DEFAULTS, read_settings, switched_off, write_setting
from ..records.unfinished import Unfinished, list_unfinished

_T = TypeVar("_T")
_OFFERED = 5


class Autosave:
    def __init__(self, record: bool) -> None:
        self.may_record = record and not switched_off()
        self.notice: str | None = None
        self.unfinished: list[Unfinished] = []
        self._retry_at = 0.0
        self.settings = self.attempt(read_settings, dict(DEFAULTS))

    def attempt(self, work: Callable[[], _T], otherwise: _T) -> _T:
        began = time.monotonic()
        try:
            return work()
        except RecordsError as error:
            # A failure that took long, as on a locked file, must not slow every move.
            self._retry_at = began + 20 * (time.monotonic() - began)
            self.notice = self.notice or str(error)
            return otherwise

    def save(self, game: Game) -> None:
        if self.may_record and time.monotonic() >= self._retry_at:
            self.attempt(lambda: entry_of(game).save(game), None)

    def look_for_unfinished(self, besides: Game) -> None:
        listed: list[Unfinished] = []
        if self.may_record:
            listed = self.attempt(lambda: list_unfinished(_OFFERED + 1), listed)
        self.unfinished = [game for game in listed if game.id != entry_of(besides).id][:_OFFERED]

    def set(self, name: str, value: bool) -> None:
        self.settings[name] = value
        if self.may_record:
            self.attempt(lambda: write_setting(name, value), None)
