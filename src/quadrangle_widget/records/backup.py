"""`backup` and `restore`: the player's games, results and settings, to and from one file."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ..engine.deal import deal
from ..engine.errors import NotationError, counted
from ..formats.files import FilePath, read_bytes, write_text
from ..formats.saved import Saved
from . import database, unsaved
from .backup_file import (
    MOST_BYTES,
    BackedUpGame,
    Backup,
    Standing,
    damaged,
    read_backup,
    write_backup,
)
from .database import RecordsError
from .lesson_results import results_in, write_result
from .merging import merge_games
from .settings import DEFAULTS, choices_in, switched_off
from .trees import read_tree
from .variants import add_variant, rules_of, variants_in

if TYPE_CHECKING:
    import sqlite3


class Restored(NamedTuple):
    """How many of each were added or brought up to date."""

    games: int
    steps: int
    settings: int

    def __str__(self) -> str:
        named = zip(self, ("game", "lesson step", "setting"), strict=True)
        *others, last = [counted(number, what) for number, what in named if number] or [""]
        listed = " and ".join(filter(None, [", ".join(others), last]))
        return (
            f"Added or brought up to date: {listed}." if listed else "All of it was here already."
        )


def backup(path: FilePath) -> None:
    """Write the recorded games, the results of lessons and the settings to one file.

    A failed write leaves an older file as it was.

    >>> import os, tempfile
    >>> qw.backup(path := os.path.join(tempfile.mkdtemp(), "quadrangle-backup.json"))
    >>> os.path.exists(path)
    True
    """
    write_text(path, backup_text())


def restore(path: FilePath) -> Restored:
    """Merge a backup into the records, and give how many `games`, `steps` and `settings` it added.

    Nothing here is lost and nothing counts twice, so it can be repeated. A file that is damaged,
    too large or from a later release raises `NotationError` and changes nothing.

    >>> import os, tempfile
    >>> qw.SolitaireWidget("corona", seed=7).game.play("draw")
    >>> qw.backup(path := os.path.join(tempfile.mkdtemp(), "quadrangle-backup.json"))
    >>> qw.statistics().reset(confirm=True)
    >>> qw.restore(path).games, qw.restore(path).games
    (1, 0)
    """
    return restore_from(read_bytes(path, MOST_BYTES))


def backup_text() -> str:
    unsaved.write_all(database.PATIENCE)
    return write_backup(database.read(_gathered, Backup([], {}, {}, [])))


def restore_from(source: str | bytes) -> Restored:
    if switched_off():
        raise RecordsError("QUADRANGLE_WIDGET_RECORDS has turned the records off on this machine.")
    held = read_backup(source)
    unsaved.write_all(database.PATIENCE)
    try:
        return database.write(lambda db: _merged(db, held))
    except RecordsError as error:
        if isinstance(error.__cause__, NotationError):
            raise damaged(error.__cause__) from None
        raise


def _gathered(db: sqlite3.Connection) -> Backup:
    # Counted games come first and in their order, which is how they are to be merged.
    rows = db.execute("SELECT * FROM games ORDER BY number IS NULL, number, started").fetchall()
    games = [game for row in rows if (game := _game_in(db, row))]
    stored = dict(db.execute("SELECT * FROM settings"))
    # Whether games are recorded is a matter for each device.
    switches = (DEFAULTS.keys() - {"records"}) & stored.keys()
    settings: dict[str, bool | str] = {name: bool(stored[name]) for name in sorted(switches)}
    settings |= choices_in(stored)
    if address := stored.get("app_address"):
        settings["app_address"] = str(address)
    return Backup(games, results_in(db), settings, variants_in(db))


def _game_in(db: sqlite3.Connection, row: sqlite3.Row) -> BackedUpGame | None:
    standing = Standing(*(row[name] for name in Standing._fields))
    if row["bookmark"] is not None:
        try:
            saved, _, hinted = read_tree(db, row)
            return BackedUpGame(standing, saved, hinted[1:])
        except NotationError:  # its moves are damaged, but its result still counts
            standing = standing._replace(bookmark=None)
    if row["seed"] is None:
        return None
    rules, seed = rules_of(db, row), int(row["seed"])
    return BackedUpGame(standing, Saved(rules, seed, deal(rules, seed)), [])


def _merged(db: sqlite3.Connection, held: Backup) -> Restored:
    games = merge_games(db, held.games)
    known = results_in(db)
    results = {key: known.get(key, result).merged(result) for key, result in held.results.items()}
    news = {key: result for key, result in results.items() if result != known.get(key)}
    for key, result in news.items():
        write_result(db, key, result)
    # What has been chosen here stays.
    query = "INSERT OR IGNORE INTO settings VALUES (?, ?)"
    settings = sum(db.execute(query, pair).rowcount for pair in held.settings.items())
    settings += sum(add_variant(db, variant) for variant in held.variants)
    return Restored(games, len(news), settings)
