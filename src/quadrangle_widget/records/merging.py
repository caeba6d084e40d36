"""Merging a game from a backup into the records. To do it again changes nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..game.node import START_KEY, key_after
from ..game.storing import restore
from . import results, trees
from .backup_file import BackedUpGame, Standing
from .deals import counted_record, deal_of, find_record
from .notes import NO_NOTES, Notes, merged
from .results import Result
from .totals import count_again
from .trees import NodeRow

if TYPE_CHECKING:
    import sqlite3


def merge_games(db: sqlite3.Connection, games: list[BackedUpGame]) -> int:
    """How many were added or brought up to date."""
    numbers = {game.standing.id: game.standing.number for game in games}
    changed = [game for game in games if _merge(db, game, numbers)]
    # By the rows' own names: a deal that was here already may be under another game's house rules.
    query = "SELECT game FROM games WHERE deal = ?"
    deals = {deal_of(game.saved) for game in changed}
    for name in {row["game"] for deal in deals for row in db.execute(query, (deal,))}:
        count_again(db, name)
    return len(changed)


def _merge(db: sqlite3.Connection, game: BackedUpGame, numbers: dict[str, int | None]) -> bool:
    theirs, saved, _ = game
    start, nodes = saved.opening, _nodes_of(game)
    row = _record_for(db, theirs, deal_of(start), nodes)
    # Two games that the backup keeps apart stay apart, unless the deal would then count anew.
    is_apart = row and row["id"] != theirs.id and row["id"] in numbers
    if row and not (is_apart and (numbers[row["id"]] or not theirs.number)):
        mine = Standing(*(row[name] for name in Standing._fields))
        standing, nodes = _merged_standing(mine, theirs), _news_among(db, mine.id, nodes)
        if standing == mine and not nodes:
            return False
        if nodes:
            restore(saved)  # a move that cannot be played must not spoil a game that is here
    else:
        identity = None if results.read_row(db, theirs.id) else theirs.id
        row = results.insert_row(db, start, Result("playing", 0, 0, 0, False, None), identity)
        standing = theirs._replace(id=row["id"])
    if nodes:
        trees.write_start(db, standing.id, start)
        trees.write_nodes(db, standing.id, nodes.values(), row["revision"] + 1)
    columns = ", ".join(f"{name} = :{name}" for name in Standing._fields[1:])
    db.execute(
        f"UPDATE games SET {columns}, revision = revision + 1 + :nodes WHERE id = :id",
        {**standing._asdict(), "nodes": len(nodes)},
    )
    return True


def _record_for(
    db: sqlite3.Connection, theirs: Standing, deal: str, nodes: dict[int, NodeRow]
) -> sqlite3.Row | None:
    """As on a board, a deal counts once, and is one game until it is won."""
    same = results.read_row(db, theirs.id)
    same = same if same and same["deal"] == deal else None
    if theirs.number and not (same and same["number"]) and (counted := counted_record(db, deal)):
        return counted
    played = [key for key, node in nodes.items() if node.move and not node.shown]
    return same or find_record(db, deal, played)[0]


def _merged_standing(mine: Standing, theirs: Standing) -> Standing:
    """The first win stands, and otherwise the game is as it was last played."""
    earlier, later = sorted((theirs, mine), key=lambda standing: standing.updated)
    wins = [standing for standing in (mine, theirs) if standing.status == "won"]
    kept = min(wins, key=lambda standing: standing.updated, default=later)
    other = theirs if kept is mine else mine
    placed = other if kept.bookmark is None else kept
    return kept._replace(
        id=mine.id,
        number=mine.number or theirs.number,
        started=min(mine.started, theirs.started),
        # Help that was had elsewhere beforehand is help.
        helped=kept.helped or (kept is later and earlier.helped),
        advised=mine.advised or theirs.advised,
        bookmark=placed.bookmark,
        ending=placed.ending,
    )


def _nodes_of(game: BackedUpGame) -> dict[int, NodeRow]:
    """By key, with siblings in the order that they were tried."""
    saved = game.saved
    if game.standing.bookmark is None:
        return {}
    keys, continued = [START_KEY], set[int]()
    rows = [NodeRow(0, "", False, False, False, None, Notes(saved.comment, saved.marks), NO_NOTES)]
    for move, hinted in zip(saved.moves, game.hinted, strict=True):
        flags = move.parent not in continued, move.joined, move.shown, hinted
        notes = Notes(move.comment, move.marks)
        rows.append(NodeRow(keys[move.parent], move.move, *flags, notes, NO_NOTES))
        keys.append(key_after(keys[move.parent], move.move))
        continued.add(move.parent)
    earlier = [False, *(move.earlier for move in saved.moves)]
    return {keys[n]: rows[n] for n in sorted(range(len(rows)), key=lambda n: not earlier[n])}


def _news_among(
    db: sqlite3.Connection, identity: str, nodes: dict[int, NodeRow]
) -> dict[int, NodeRow]:
    query = "SELECT parent, move, shown, comment, marks FROM nodes WHERE id = ?"
    stored = {tuple(row[:2]): (row[2], Notes(*row[3:])) for row in db.execute(query, (identity,))}

    def is_news(node: NodeRow) -> bool:
        if (address := (node.parent, node.move)) not in stored:
            # Records of version 1 have no row for the start.
            return bool(node.move or node.notes != NO_NOTES or not stored)
        shown, notes = stored[address]
        return shown > node.shown or merged(notes, NO_NOTES, node.notes) != notes

    return {key: node for key, node in nodes.items() if is_news(node)}
