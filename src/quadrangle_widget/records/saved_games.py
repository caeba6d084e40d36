"""The games whose moves are in the records: to list, to take up again, and to discard."""

from __future__ import annotations

from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from ..engine.errors import NotationError, quoted
from ..engine.rules import Rules, as_rules
from ..game import Game, Node
from ..game.game import game_of
from ..game.storing import restore
from ..game.tree import MoveTree
from . import database, unsaved
from .recorder import recorder_of
from .results import read_row
from .trees import StoredTree, delete_tree, read_tree
from .variants import rules_key, rules_of

if TYPE_CHECKING:
    import sqlite3


class SavedGame(NamedTuple):
    id: str
    rules: Rules
    seed: str | None
    status: str
    moves: int
    banked: int
    has_notes: bool = False


def games(game: Rules | str | None = None, *, limit: int | None = None) -> list[Game]:
    """The recorded games, of one game or of all, the latest first. Finished ones are there too.

    Each has its branches and comments. One that is won or stuck stands at its end, ready for
    `analyse`. Each move is replayed, so give a `limit` if there are thousands.

    >>> qw.SolitaireWidget("corona", seed=7).game.play("draw")
    >>> qw.games("corona", limit=5)
    [<Game of Corona, deal 7: 1 move, 0 banked>]
    """
    if limit is not None:
        _check_limit(limit)
    key = None if game is None else rules_key(as_rules(game))
    query = "SELECT id FROM games WHERE rules = coalesce(?, rules) AND bookmark IS NOT NULL"
    unsaved.write_all()
    rows: list[sqlite3.Row] = database.read(
        lambda db: db.execute(f"{query} ORDER BY updated DESC", (key,)).fetchall(), []
    )
    # One at a time, so that a board is not kept from writing meanwhile.
    found = (database.read(partial(_load, identity=row["id"], at_end=True), None) for row in rows)
    return list(islice(filter(None, found), limit))


def unfinished(*, limit: int = 10) -> list[Game]:
    """The games left unfinished on a board, with their branches and comments, the latest first.

    Give one to `SolitaireWidget` to play on: it keeps its clock and still counts only once.

    >>> qw.SolitaireWidget("corona", seed=7).game.play("draw")
    >>> qw.unfinished()[0]
    <Game of Corona, deal 7: 1 move, 0 banked>
    """
    _check_limit(limit)
    return list(filter(None, (resume(listed.id) for listed in list_games(limit))))


def _check_limit(limit: int) -> None:
    if type(limit) is not int or not 0 <= limit <= 10**9:
        raise ValueError(f"limit is a whole number from 0 to 10^9, not {quoted(limit)}")


def list_games(limit: int, skip: int = 0, *, finished: bool = False) -> list[SavedGame]:
    """The latest first. `finished` lists those that were won or stuck, in place of the others."""
    query = (
        f"SELECT * FROM games WHERE status {'!=' if finished else '='} 'playing' "
        "AND bookmark IS NOT NULL ORDER BY updated DESC LIMIT ? OFFSET ?"
    )
    return _list(query, limit, skip)


def latest_unfinished(rules: Rules) -> SavedGame | None:
    query = (
        "SELECT * FROM games WHERE rules = ? AND status = 'playing' AND bookmark IS NOT NULL "
        "AND moves ORDER BY updated DESC LIMIT 1"
    )
    return next(iter(_list(query, rules_key(rules))), None)


def _list(query: str, *arguments: object) -> list[SavedGame]:
    unsaved.write_all()
    return database.read(lambda db: [listed(db, row) for row in db.execute(query, arguments)], [])


def listed(db: sqlite3.Connection, row: sqlite3.Row) -> SavedGame:
    seed = None if row["seed"] is None else str(row["seed"])
    standing = str(row["status"]), int(row["moves"]), int(row["banked"])
    return SavedGame(str(row["id"]), rules_of(db, row), seed, *standing)


def resume(identity: str) -> Game | None:
    """None if the game has since been discarded, or if its rows make no sense."""
    unsaved.write_all()
    return database.read(lambda db: _load(db, identity), None)


def game_in_progress(
    game: str | None, seed: int | None, since: float, *, or_earlier: bool
) -> Game | None:
    """The game last played since that time, or else such an unfinished one.

    One that is won is not in progress, unless it is being gone over.
    """

    def find(db: sqlite3.Connection) -> Game | None:
        kept = "SELECT id, status, review FROM games WHERE bookmark IS NOT NULL"
        row = db.execute(f"{kept} AND updated >= ? ORDER BY updated DESC", (since,)).fetchone()
        if or_earlier and not row:
            row = db.execute(
                f"{kept} AND status = 'playing' AND game = coalesce(?, game) "
                "AND seed IS coalesce(?, seed) ORDER BY updated DESC",
                (game, None if seed is None else str(seed)),
            ).fetchone()
        goes_on = row and (row["status"] != "won" or row["review"] is not None)
        return _load(db, row["id"]) if goes_on else None

    return database.read(find, None)


def deals_played(rules: Rules) -> set[int]:
    query = "SELECT seed FROM games WHERE game = ? AND number"
    return database.read(
        lambda db: {int(row[0]) for row in db.execute(query, (rules.name,))}, set()
    )


def discard(identity: str) -> None:
    """Delete a game's moves. If it counted it still does, or a loss could be wiped out."""

    def delete(db: sqlite3.Connection) -> None:
        delete_tree(db, identity)
        db.execute("DELETE FROM games WHERE id = ? AND number IS NULL", (identity,))
        query = "UPDATE games SET bookmark = NULL, removals = removals + 1 WHERE id = ?"
        db.execute(query, (identity,))

    unsaved.write_all()
    database.write(delete)


def read_game(db: sqlite3.Connection, row: sqlite3.Row) -> tuple[StoredTree, MoveTree, Node] | None:
    """Its tree as stored and as replayed, and the node that its result tells of."""
    if row["bookmark"] is None:
        return None
    try:
        tree = restore((stored := read_tree(db, row)).saved)
    except NotationError:
        return None
    # Records from before version 4 say only what the table was like there.
    alike = (
        node
        for node in chain(tree.line, tree.nodes.values())
        if (node.number, node.position.banked, node.shown) == (row["moves"], row["banked"], False)
    )
    return stored, tree, tree.nodes.get(row["reached"]) or next(alike, tree.node)


def _load(db: sqlite3.Connection, identity: str, *, at_end: bool = False) -> Game | None:
    if not ((row := read_row(db, identity)) and (read := read_game(db, row))):
        return None
    _, tree, reached = read
    if at_end and row["status"] != "playing":
        tree.stand_at(reached)
    recorder_of(game := game_of(tree)).resume(row, reached)
    return game
