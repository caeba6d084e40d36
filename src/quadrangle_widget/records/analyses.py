"""What the coach makes of each counted game. It is worked out once, in slices, and then kept."""

from __future__ import annotations

from itertools import compress
from typing import TYPE_CHECKING, NamedTuple

from ..engine.rules import HOUSE, Rules, naming_of
from ..game import Node
from ..game.node import line_to
from ..search.advice.chances import win_chance
from ..search.advice.options import Work
from ..search.advice.themes import Theme
from ..search.analysis.decisions import Judgement, Mistake, costliest_first
from ..search.analysis.verdict_cache import Line
from ..search.analysis.whole_line import best_at, coach_version, judge_line
from . import database
from .saved_games import read_game
from .variants import rules_key

if TYPE_CHECKING:
    import sqlite3

# Themes and drills come from this many of the latest games, so that mended habits drop out.
RECENT = 100
# A game that was left with less than this chance, and this share of the deal's, is taken as lost.
_GIVEN_UP, _SHARE_OF_THE_START = 0.05, 0.2

# One set of house rules may have been reached from several games, and be filed under each.
_COUNTED = (
    "FROM games LEFT JOIN analyses USING (id) WHERE number "
    "AND game IN (SELECT game FROM totals WHERE game LIKE :game) AND ifnull(rules = :rules, 1)"
)
_LATEST_FIRST = "ORDER BY started DESC, number DESC"
# What has been discarded cannot be analysed again, and must not drop out of the figures.
_IS_CURRENT = "analyses.reached IS games.reached AND (coach IS :coach OR bookmark IS NULL)"
_WAITING = (
    f"{_COUNTED} AND bookmark IS NOT NULL AND NOT ({_IS_CURRENT}) "
    "AND NOT (id IS :on_the_table AND status = 'playing')"
)
_ANALYSED = f"{_COUNTED} AND is_over AND {_IS_CURRENT}"
LATEST_IDS = f"SELECT id {_ANALYSED} {_LATEST_FIRST} LIMIT {RECENT}"


class Figures(NamedTuple):
    """`own_share` is how much of the game the player's own moves decided. They cost `own_cost`."""

    cost: float = 0.0
    luck: float = 0.0
    hinted: int = 0
    own_share: float = 0.0
    own_cost: float = 0.0


class AnalysedGame(NamedTuple):
    started: float
    seed: int
    status: str
    helped: bool
    moves: int
    figures: Figures


class Analyses(NamedTuple):
    """The games in the order that they began, and what each theme cost, the costliest first."""

    games: tuple[AnalysedGame, ...] = ()
    themes: tuple[tuple[Theme, float], ...] = ()
    waiting: int = 0


def names_for(rules: Rules, on_the_table: str | None = None) -> dict[str, str | None]:
    """For the queries here. The game on the table is not analysed while it is in play."""
    game, key = (f"%{HOUSE}", rules_key(rules)) if naming_of(rules).is_house else (rules.name, None)
    return {"game": game, "rules": key, "coach": coach_version(), "on_the_table": on_the_table}


def count_waiting(db: sqlite3.Connection, names: dict[str, str | None]) -> int:
    return int(db.execute(f"SELECT count(*) {_WAITING}", names).fetchone()[0])


def read_analyses(rules: Rules, on_the_table: str | None = None) -> Analyses:
    def read(db: sqlite3.Connection) -> Analyses:
        columns = f"started, seed, status, helped, moves, {', '.join(Figures._fields)}"
        rows = db.execute(f"SELECT {columns} {_ANALYSED} ORDER BY started, number", names)
        themes = db.execute(
            f"SELECT theme, sum(cost) FROM mistakes WHERE id IN ({LATEST_IDS}) "
            "GROUP BY theme ORDER BY 2 DESC",
            names,
        )
        costs = tuple((Theme(theme), float(cost)) for theme, cost in themes)
        return Analyses(tuple(map(_game_in, rows)), costs, count_waiting(db, names))

    names = names_for(rules, on_the_table)
    return database.read(read, Analyses())


def _game_in(row: sqlite3.Row) -> AnalysedGame:
    started, seed, status, helped, moves, cost, luck, hinted, share, own_cost = row
    figures = Figures(float(cost), float(luck), int(hinted), float(share), float(own_cost))
    return AnalysedGame(float(started), int(seed), str(status), bool(helped), int(moves), figures)


def analyse_next(rules: Rules, on_the_table: str | None = None) -> Work[bool]:
    """Analyse the latest game that is waiting. False if none is."""
    query = f"SELECT games.* {_WAITING} {_LATEST_FIRST} LIMIT 1"
    names = names_for(rules, on_the_table)
    if not (row := database.read(lambda db: db.execute(query, names).fetchone(), None)):
        return False
    figures, mistakes = None, tuple[Mistake, ...]()
    if read := database.read(lambda db: read_game(db, row), None):
        stored, _, reached = read
        if row["status"] != "playing" or (yield from _was_given_up(reached)):
            chances, judgements = yield from judge_line(Line.to(reached))
            # A game without help is all the player's own, though old records do not say so.
            flags = zip(stored.keys, stored.hinted, strict=True)
            own = {key for key, hinted in flags if hinted is False or not row["helped"]}
            figures = _figures(line_to(reached), chances, judgements, own)
            mistakes = costliest_first(judgements)
    database.write(lambda db: _write(db, row, figures, mistakes))
    return True


def _was_given_up(end: Node) -> Work[bool]:
    start = end.tree.root.position
    first = win_chance(start.piles, (yield from best_at(start)))
    last = win_chance(end.position.piles, (yield from best_at(end.position)))
    return last < min(_GIVEN_UP, _SHARE_OF_THE_START * first)


def _figures(
    line: list[Node], chances: tuple[float, ...], judgements: list[Judgement], own: set[int]
) -> Figures:
    is_own = [node.key in own for node in line[1:]]
    # A move matters as far as the game is still open. So a player who takes hints until a win is
    # sure earns nothing by the easy moves that follow.
    stakes = [
        chance * (1 - chance) * (len(node.position.legal_moves) > 1) + judgement.cost
        for node, chance, judgement in zip(line, chances, judgements, strict=False)
    ]
    own_stakes = sum(compress(stakes, is_own))
    return Figures(
        sum(judgement.cost for judgement in judgements),
        sum(judgement.luck for judgement in judgements),
        is_own.count(False),
        own_stakes / sum(stakes) if own_stakes else float(all(is_own)),
        sum(judgement.cost for judgement in compress(judgements, is_own)),
    )


def _write(
    db: sqlite3.Connection,
    game: sqlite3.Row,
    figures: Figures | None,
    mistakes: tuple[Mistake, ...],
) -> None:
    db.execute(
        "REPLACE INTO analyses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (game["id"], coach_version(), game["reached"], bool(figures), *(figures or Figures())),
    )
    db.execute("DELETE FROM mistakes WHERE id = ?", (game["id"],))
    db.executemany(
        "INSERT INTO mistakes VALUES (?, ?, ?, ?, ?, NULL)",
        [(game["id"], it.number, str(it.theme), it.cost, it.confirmed or None) for it in mistakes],
    )
