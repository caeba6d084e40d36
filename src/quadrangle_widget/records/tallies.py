"""The figures of one game, or of one set of house rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import TYPE_CHECKING

from ..engine.rules import HOUSE, Rules, naming_of
from .totals import streak_to, times
from .variants import rules_key, rules_of

if TYPE_CHECKING:
    import sqlite3

_RECENT = 8
# By way of `totals`, so that the index passes over the named games, of which there are far more.
_HOUSE_GAMES = (
    f"FROM games WHERE game IN (SELECT game FROM totals WHERE game LIKE '%{HOUSE}') AND number"
)


@dataclass(frozen=True)
class RecentDeal:
    """A counted game. `SolitaireWidget(deal.rules, seed=deal.seed)` deals it again."""

    rules: Rules
    seed: int
    status: str
    banked: int


@dataclass(frozen=True)
class Tally:
    """One game's figures. Times (in seconds) and `fewest_moves` are of unaided wins alone.

    `helped` counts the wins in which hints, the solver or code had a hand. `streak` passes over
    a latest game that is still in play. `recent` holds the latest deals: each has `rules`,
    `seed`, `status` and `banked`.

    >>> qw.statistics()["pluto"].win_rate
    0.0
    """

    played: int = 0
    won: int = 0
    helped: int = 0
    streak: int = 0
    best_streak: int = 0
    best_time: int | None = None
    median_time: float | None = None
    fewest_moves: int | None = None
    recent: tuple[RecentDeal, ...] = ()

    @property
    def win_rate(self) -> float:
        """Wins over games played, from 0 to 1."""
        return self.won / self.played if self.played else 0.0


def tallies_by_name(db: sqlite3.Connection) -> dict[str, Tally]:
    """All the house rules of a game are pooled under one name."""
    rows = db.execute("SELECT * FROM totals ORDER BY played DESC, game").fetchall()
    return {str(row["game"]): _running_tally(db, row) for row in rows}


def tallies_by_variant(db: sqlite3.Connection) -> dict[Rules, Tally]:
    """Each set of house rules apart, the most played first."""
    rows = db.execute(f"SELECT * {_HOUSE_GAMES} ORDER BY rules, started, number")
    played = [list(games) for _, games in groupby(rows, lambda row: row["rules"])]
    played.sort(key=len, reverse=True)
    return {rules_of(db, games[-1]): _counted_tally(db, games) for games in played}


def tally_of(db: sqlite3.Connection, rules: Rules) -> Tally:
    if naming_of(rules).is_house:
        query = f"SELECT * {_HOUSE_GAMES} AND rules = ? ORDER BY started, number"
        return _counted_tally(db, db.execute(query, (rules_key(rules),)).fetchall())
    row = db.execute("SELECT * FROM totals WHERE game = ?", (rules.name,)).fetchone()
    return _running_tally(db, row) if row else Tally()


def figures(tally: Tally) -> dict[str, str]:
    """A tally as it is shown to a player."""
    return {
        "Played": str(tally.played),
        "Won": str(tally.won),
        "Won unaided": str(tally.won - tally.helped),
        "Won with help": str(tally.helped),
        "Win rate": f"{tally.win_rate:.0%}",
        "Streak": str(tally.streak),
        "Best streak": str(tally.best_streak),
        "Best time": clock_text(tally.best_time),
        "Median time": clock_text(tally.median_time),
        "Fewest moves": str(tally.fewest_moves or "–"),
    }


def clock_text(seconds: float | None) -> str:
    return "–" if seconds is None else f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _running_tally(db: sqlite3.Connection, totals: sqlite3.Row) -> Tally:
    game, played = totals["game"], int(totals["played"])
    query = "SELECT * FROM games WHERE game = ? AND number > ? ORDER BY number"
    recent = _recent(db, db.execute(query, (game, played - _RECENT)).fetchall())
    in_play = any(deal.status == "playing" for deal in recent[:1])
    return Tally(
        played,
        int(totals["won"]),
        int(totals["helped"]),
        streak_to(db, game, played - in_play),
        int(totals["best_streak"]),
        *times(db, game, totals["won"] - totals["helped"]),
        totals["fewest_moves"] and int(totals["fewest_moves"]),
        recent,
    )


def _counted_tally(db: sqlite3.Connection, games: Sequence[sqlite3.Row]) -> Tally:
    """From the games themselves, the earliest first."""
    won = [game["status"] == "won" for game in games]
    unaided = [game for game in games if game["status"] == "won" and not game["helped"]]
    seconds = sorted(round(game["seconds"]) for game in unaided)
    middle = len(seconds) // 2
    settled = won[:-1] if games and games[-1]["status"] == "playing" else won
    return Tally(
        len(games),
        sum(won),
        sum(won) - len(unaided),
        sum(takewhile(bool, reversed(settled))),
        max((sum(streak) for _, streak in groupby(won)), default=0),
        min(seconds, default=None),
        (seconds[middle] + seconds[~middle]) / 2 if seconds else None,
        min((int(game["moves"]) for game in unaided), default=None),
        _recent(db, games[-_RECENT:]),
    )


def _recent(db: sqlite3.Connection, games: Sequence[sqlite3.Row]) -> tuple[RecentDeal, ...]:
    return tuple(
        RecentDeal(rules_of(db, game), int(game["seed"]), str(game["status"]), int(game["banked"]))
        for game in reversed(games)
    )
