"""Writes games and results to the records, and keeps trying for those that could not be written."""

from __future__ import annotations

import atexit
import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from . import database
from .database import DamagedError, LockedError, RecordsError

# How long to wait for another process's lock: after a move, at close, and as Python exits.
_MOVE_PATIENCE, _CLOSE_PATIENCE, _EXIT_PATIENCE = 0.1, 5.0, 15.0
# A lock ends soon. A full disk or a folder that cannot be written seldom does.
_LOCKED_RETRY, _FAILED_RETRY = 0.5, 30.0
# Kernels hold the lock for moments all the time, which is not worth a word.
_QUIET_SECONDS = 2.0
# Where nothing can ever be written, a script must not fill the memory. Wins wait regardless.
_MOST_WAITING = 1_000


class Writer(Protocol):
    """A game's recorder, or a board's results of lessons."""

    @property
    def unsaved(self) -> bool: ...

    @property
    def holds_a_win(self) -> bool: ...

    def save(self, path: Path, patience: float) -> None: ...


@dataclass
class _Waiting:
    path: Path
    since: float
    error: RecordsError | None = None
    retry_at: float = 0.0


# In the order they were played, which is the order that they count in.
_waiting: dict[Writer, _Waiting] = {}
_timers: list[threading.Timer] = []
# A retry may find damage when nobody is there to be told. The next move or read tells of it.
_untold: list[DamagedError] = []


def enlist(writer: Writer) -> None:
    """Note that a game is to be written, so that whatever reads the records first writes it."""
    if writer.unsaved and writer not in _waiting:
        _waiting[writer] = _Waiting(database.location(), time.monotonic())


def save(writer: Writer) -> RecordsError | None:
    """Write now if that is quick, and otherwise later. Gives what the player should be told."""
    enlist(writer)
    if (mine := _waiting.get(writer)) is None:
        return _take_untold()
    now = time.monotonic()
    for other, waiting in list(_waiting.items()):
        locked = isinstance(waiting.error, LockedError)
        due = other is writer and (now >= mine.retry_at or writer.holds_a_win)
        if (locked or due) and not _try(other, waiting, 0 if locked else _MOVE_PATIENCE):
            mine.error = waiting.error
            break
    if len(_waiting) > _MOST_WAITING:
        oldest = next((other for other in list(_waiting) if not other.holds_a_win), None)
        if oldest:
            _waiting.pop(oldest, None)
    _retry_later()
    brief = isinstance(mine.error, LockedError) and now - mine.since < _QUIET_SECONDS
    return _take_untold() or (None if brief or writer not in _waiting else mine.error)


def is_waiting(writer: Writer) -> bool:
    return writer in _waiting


def write_all(patience: float = 0.0) -> None:
    """Try every game that is waiting, as before the records are read. Raises only for damage."""
    _try_all(patience)
    if damage := _take_untold():
        raise damage


def write_at_close(patience: float = _CLOSE_PATIENCE) -> None:
    """With no board left to say it, damage is logged."""
    try:
        write_all(patience)
    except DamagedError as damage:
        logging.getLogger("quadrangle_widget").warning("%s", damage)


def _take_untold() -> DamagedError | None:
    with suppress(IndexError):
        return _untold.pop()
    return None


def _try_all(patience: float) -> None:
    for writer, waiting in list(_waiting.items()):
        if not _try(writer, waiting, patience):
            break


def _try(writer: Writer, waiting: _Waiting, patience: float) -> bool:
    """False if the file is locked, when no other game need be tried."""
    began = time.monotonic()
    try:
        try:
            writer.save(waiting.path, patience)
        except DamagedError as damage:
            _untold.append(damage)
            writer.save(waiting.path, patience)  # into the new file
    except RecordsError as error:
        # A failure that took long, as on a full disk, must not slow every move.
        waiting.error, waiting.retry_at = error, began + 20 * (time.monotonic() - began)
        return not isinstance(error, LockedError)
    _waiting.pop(writer, None)
    if writer.unsaved:  # another thread played meanwhile
        _waiting.setdefault(writer, _Waiting(waiting.path, began))
    return True


def _retry_later() -> None:
    if not (waiting := list(_waiting.values())):
        return
    locked = any(isinstance(game.error, LockedError | None) for game in waiting)
    delay = _LOCKED_RETRY if locked else _FAILED_RETRY
    if not any(timer.interval <= delay for timer in _timers):
        timer = threading.Timer(delay, lambda: _retry(timer))
        timer.daemon = True
        # Pyodide has no threads. There the next move, read or close tries again.
        with suppress(RuntimeError):
            timer.start()
            _timers.append(timer)


def _retry(timer: threading.Timer) -> None:
    with suppress(ValueError):
        _timers.remove(timer)
    _try_all(0.0)
    _retry_later()


atexit.register(write_at_close, _EXIT_PATIENCE)
