"""Games that were left in the middle, to be taken up again."""

from __future__ import annotations

import json
import sqlite3
from typing import NamedTuple

from ..engine.errors import NotationError, quoted
from ..game import Game
from . import database
from .recorder import entry_of


class Unfinished(NamedTuple):
    id: str
    game: str
    seed: str | None
    moves: int
    banked: int


def unfinished(*, limit: int = 10) -> list[Game]:
    """The games left unfinished on a board, whole, the latest first.

    Give one to `SolitaireWidget` to play on: it keeps its clock and still counts only once.

    >>> qw.SolitaireWidget("corona", seed=7).game.play("draw")
    >>> qw.unfinished()[0]
    <Game of Corona, deal 7: 1 move, 0 banked>
    """
    if type(limit) is not int or not 0 <= limit <= 10**9:
        raise ValueError(f"limit is a whole number from 0 to 10^9, not {quoted(limit)}")
    games = (resume(listed.id) for listed in list_unfinished(limit))
    return [game for game in games if game]


def list_unfinished(limit: int) -> list[Unfinished]:
    query = (
        "SELECT id, game, seed, moves, banked FROM games WHERE status = 'playing' "
        "ORDER BY updated DESC LIMIT ?"
    )
    return database.read(lambda db: [Unfinished(*row) for row in db.execute(query, (limit,))], [])


def resume(identity: str) -> Game | None:
    """None if the game has since been won or the records reset, or if its rows make no sense."""
    return database.read(lambda db: _load(db, identity), None)


def _load(db: sqlite3.Connection, identity: str) -> Game | None:
    row = db.execute("SELECT * FROM games JOIN starts USING (id) WHERE id = ?", (identity,))
    if (found := row.fetchone()) is None:
        return None
    query = "SELECT move, joined FROM moves WHERE id = ? ORDER BY number"
    steps = db.execute(query, (identity,)).fetchall()
    moves = [move for move, _ in steps]
    played = {"moves": moves[: found["moves"]], "redo": moves[found["moves"] :]}
    joined = {"joined": [number for number, step in enumerate(steps, 1) if step["joined"]]}
    try:
        game = Game.from_json(json.dumps(json.loads(found["save"]) | played | joined))
    except (NotationError, json.JSONDecodeError):
        return None
    entry_of(game).resume(game, found)
    return game
