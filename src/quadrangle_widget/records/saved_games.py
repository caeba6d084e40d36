"""The games whose moves are in the records: to list, to take up again, and to discard."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, NamedTuple

from ..engine.errors import NotationError, quoted
from ..engine.rules import Rules
from ..game import Game
from ..game.game import game_of
from ..game.storing import restore
from . import database, unsaved
from .recorder import recorder_of
from .results import read_row
from .trees import delete_tree, read_tree

if TYPE_CHECKING:
    import sqlite3


class SavedGame(NamedTuple):
    id: str
    title: str
    seed: str | None
    status: str
    moves: int
    banked: int


def unfinished(*, limit: int = 10) -> list[Game]:
    """The games left unfinished on a board, with their branches and comments, the latest first.

    Give one to `SolitaireWidget` to play on: it keeps its clock and still counts only once.

    >>> qw.SolitaireWidget("corona", seed=7).game.play("draw")
    >>> qw.unfinished()[0]
    <Game of Corona, deal 7: 1 move, 0 banked>
    """
    if type(limit) is not int or not 0 <= limit <= 10**9:
        raise ValueError(f"limit is a whole number from 0 to 10^9, not {quoted(limit)}")
    games = (resume(listed.id) for listed in list_games(limit))
    return [game for game in games if game]


def list_games(
    limit: int, skip: int = 0, *, finished: bool = False, patience: float = database.PATIENCE
) -> list[SavedGame]:
    """The latest first. `finished` lists those that were won or stuck, in place of the others."""
    query = (
        f"SELECT * FROM games WHERE status {'!=' if finished else '='} 'playing' "
        "AND bookmark IS NOT NULL ORDER BY updated DESC LIMIT ? OFFSET ?"
    )
    unsaved.write_all()
    return database.read(
        lambda db: list(map(listed, db.execute(query, (limit, skip)))), [], patience=patience
    )


def listed(row: sqlite3.Row) -> SavedGame:
    title = Rules(**json.loads(row["rules"])).title
    seed = None if row["seed"] is None else str(row["seed"])
    return SavedGame(
        str(row["id"]), title, seed, str(row["status"]), int(row["moves"]), int(row["banked"])
    )


def resume(identity: str) -> Game | None:
    """None if the game has since been discarded, or if its rows make no sense."""
    unsaved.write_all()
    return database.read(lambda db: _load(db, identity), None)


def game_in_progress(
    game: str | None, seed: int | None, since: float, *, or_earlier: bool
) -> Game | None:
    """The game last played since that time unless it is won, or else such an unfinished one."""

    def find(db: sqlite3.Connection) -> Game | None:
        kept = "SELECT id, status FROM games WHERE bookmark IS NOT NULL"
        row = db.execute(f"{kept} AND updated >= ? ORDER BY updated DESC", (since,)).fetchone()
        if or_earlier and not row:
            row = db.execute(
                f"{kept} AND status = 'playing' AND game = coalesce(?, game) "
                "AND seed IS coalesce(?, seed) ORDER BY updated DESC",
                (game, None if seed is None else str(seed)),
            ).fetchone()
        return _load(db, row["id"]) if row and row["status"] != "won" else None

    return database.read(find, None)


def discard(identity: str) -> None:
    """Delete a game's moves. If it counted it still does, or a loss could be wiped out."""

    def delete(db: sqlite3.Connection) -> None:
        delete_tree(db, identity)
        db.execute("DELETE FROM games WHERE id = ? AND number IS NULL", (identity,))
        query = "UPDATE games SET bookmark = NULL, revision = revision + 1 WHERE id = ?"
        db.execute(query, (identity,))

    unsaved.write_all()
    database.write(delete)


def _load(db: sqlite3.Connection, identity: str) -> Game | None:
    row = read_row(db, identity)
    if row is None or row["bookmark"] is None:
        return None
    try:
        game = game_of(restore(read_tree(db, identity, row["bookmark"])))
    except NotationError:
        return None
    recorder_of(game).resume(row)
    return game
