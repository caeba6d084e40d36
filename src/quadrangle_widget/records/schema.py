"""The tables of the records file, and the steps from each version of it to the next."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from ..game.node import START_KEY, key_after
from .deals import deal_key

if TYPE_CHECKING:
    import sqlite3

# `totals` and `times` are kept up to date by each write, so that no read has to scan `games`.
_VERSION_1 = """
CREATE TABLE games (
    id TEXT PRIMARY KEY, game TEXT NOT NULL, rules TEXT NOT NULL, seed TEXT, number INTEGER,
    started REAL NOT NULL, updated REAL NOT NULL, revision INTEGER NOT NULL, status TEXT NOT NULL,
    moves INTEGER NOT NULL, banked INTEGER NOT NULL, seconds REAL NOT NULL, helped INTEGER NOT NULL
);
CREATE INDEX games_in_order ON games (game, number);
CREATE INDEX games_not_won ON games (game, number) WHERE status != 'won';
CREATE INDEX games_unfinished ON games (updated) WHERE status = 'playing';
CREATE TABLE starts (id TEXT PRIMARY KEY, save TEXT NOT NULL);
CREATE TABLE moves (
    id TEXT, number INTEGER, move TEXT NOT NULL, joined INTEGER NOT NULL, PRIMARY KEY (id, number)
) WITHOUT ROWID;
CREATE TABLE totals (
    game TEXT PRIMARY KEY, played INTEGER NOT NULL, won INTEGER NOT NULL DEFAULT 0,
    helped INTEGER NOT NULL DEFAULT 0, best_streak INTEGER NOT NULL DEFAULT 0, fewest_moves INTEGER
);
CREATE TABLE times (
    game TEXT, seconds INTEGER, wins INTEGER NOT NULL, PRIMARY KEY (game, seconds)
) WITHOUT ROWID;
CREATE TABLE settings (name TEXT PRIMARY KEY, value INTEGER NOT NULL)
"""

# deal: the same for all games that start alike. bookmark: the key of the node to resume at, or
# NULL if the moves are not kept. advised: help was given, which counts from the next move.
# A node is named by its parent's key and its move, so boards that share a game write into one
# tree, and writing a node twice does no harm. The root's parent is 0. Siblings are in the order
# of `added`, and the one with the highest `visited` is the continuation.
_VERSION_2 = """
ALTER TABLE games ADD COLUMN deal TEXT;
ALTER TABLE games ADD COLUMN bookmark INTEGER;
ALTER TABLE games ADD COLUMN advised INTEGER NOT NULL DEFAULT 0;
CREATE INDEX games_by_deal ON games (deal);
CREATE INDEX games_finished ON games (updated) WHERE status != 'playing';
CREATE TABLE nodes (
    id TEXT, parent INTEGER, move TEXT, added INTEGER NOT NULL, visited INTEGER NOT NULL,
    joined INTEGER NOT NULL, shown INTEGER NOT NULL, comment TEXT NOT NULL,
    PRIMARY KEY (id, parent, move)
) WITHOUT ROWID
"""

# marks: a node's arrows and highlights, as text. progress: a row for each step of a lesson that
# has been begun, by the lesson's title and a hash of what the step asks.
_VERSION_3 = """
ALTER TABLE nodes ADD COLUMN marks TEXT NOT NULL DEFAULT '';
CREATE TABLE progress (
    lesson TEXT, step TEXT, result TEXT NOT NULL, tries INTEGER NOT NULL, refused INTEGER NOT NULL,
    hints INTEGER NOT NULL, shown INTEGER NOT NULL, seconds REAL NOT NULL, wrong TEXT NOT NULL,
    updated REAL NOT NULL, PRIMARY KEY (lesson, step)
) WITHOUT ROWID
"""


# ending: the key of the last node of the played line. reached: of the node that the result tells
# of. Both are NULL in a game that was last played before this version.
# clock: the seconds on it at the time `running_since`, or for good if that is NULL.
# removals: how often nodes were deleted. review: the mistake in hand, while one is gone over.
# hinted: the move was not the player's own find. It is NULL where that is not known.
# analyses: what the `coach` made of the line to `reached`. mistakes: those that it found there.
# One is `confirmed` as 1, or as 0 if it makes no drill. Its drill's results are kept by `step`.
# open_step: the step of a lesson that is on a table, and since when its time is not yet counted.
_VERSION_4 = """
ALTER TABLE games ADD COLUMN ending INTEGER;
ALTER TABLE games ADD COLUMN reached INTEGER;
ALTER TABLE games ADD COLUMN clock REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN running_since REAL;
ALTER TABLE games ADD COLUMN removals INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN review INTEGER;
ALTER TABLE nodes ADD COLUMN hinted INTEGER;
CREATE TABLE analyses (
    id TEXT PRIMARY KEY, coach TEXT NOT NULL, reached INTEGER, is_over INTEGER NOT NULL,
    cost REAL NOT NULL, luck REAL NOT NULL, hinted INTEGER NOT NULL, own_share REAL NOT NULL,
    own_cost REAL NOT NULL
) WITHOUT ROWID;
CREATE TABLE mistakes (
    id TEXT, number INTEGER, theme TEXT NOT NULL, cost REAL NOT NULL, confirmed INTEGER,
    step TEXT, PRIMARY KEY (id, number)
) WITHOUT ROWID;
CREATE TABLE open_step (lesson TEXT NOT NULL, step TEXT NOT NULL, since REAL NOT NULL)
"""

# variants: house rules that have a title. `rules` is as in `games`, and they came from `game`.
_VERSION_5 = """
CREATE TABLE variants (
    rules TEXT PRIMARY KEY, game TEXT NOT NULL, title TEXT NOT NULL, in_menu INTEGER NOT NULL
)
"""


def _create(db: sqlite3.Connection) -> None:
    _run(db, _VERSION_1)


def _lists_to_trees(db: sqlite3.Connection) -> None:
    _run(db, _VERSION_2)
    query = "SELECT id, rules, seed, moves, save FROM games LEFT JOIN starts USING (id)"
    for game in db.execute(query).fetchall():
        keys, nodes = [START_KEY], []
        query = "SELECT move, joined FROM moves WHERE id = ? ORDER BY number"
        for move, joined in db.execute(query, (game["id"],)):
            nodes.append((game["id"], keys[-1], move, joined))
            keys.append(key_after(keys[-1], str(move)))
        db.executemany("INSERT INTO nodes VALUES (?, ?, ?, 0, 1, ?, 0, '')", nodes)
        # Version 1 kept no moves of a game that was won.
        kept = game["save"] is not None and game["moves"] in range(len(keys))
        db.execute(
            "UPDATE games SET deal = ?, bookmark = ? WHERE id = ?",
            (_deal_of(game), keys[game["moves"]] if kept else None, game["id"]),
        )
    db.execute("DROP TABLE moves")


def _add_marks_and_progress(db: sqlite3.Connection) -> None:
    _run(db, _VERSION_3)


def _add_study(db: sqlite3.Connection) -> None:
    _run(db, _VERSION_4)


def _add_variants(db: sqlite3.Connection) -> None:
    _run(db, _VERSION_5)


def _deal_of(game: sqlite3.Row) -> str | None:
    try:
        start = game["seed"] or json.loads(game["save"])["start"]
        return deal_key(json.loads(game["rules"]), start)
    except (ValueError, TypeError, KeyError):  # a won position, or one damaged row among many
        return None


def _run(db: sqlite3.Connection, script: str) -> None:
    # Not `executescript`, which commits first.
    for statement in script.split(";"):
        db.execute(statement)


_STEPS = (_create, _lists_to_trees, _add_marks_and_progress, _add_study, _add_variants)
VERSION = len(_STEPS)


def upgrade(db: sqlite3.Connection) -> None:
    """In one transaction, so that a process killed half way leaves the file as it was."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Read again: another kernel may have got there first.
        if (version := version_of(db)) < VERSION:
            for step in _STEPS[version:]:
                step(db)
            db.execute(f"PRAGMA user_version = {VERSION}")


def version_of(db: sqlite3.Connection) -> int:
    return max(int(db.execute("PRAGMA user_version").fetchone()[0]), 0)
