"""The player's statistics."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timezone
from html import escape
from typing import TYPE_CHECKING

from ..engine.errors import NotationError
from ..engine.rules import Rules
from ..formats.files import FilePath, write_text
from . import database, unsaved
from .totals import streak_to, times

if TYPE_CHECKING:
    import sqlite3

_RECENT = 8
# A spreadsheet shows a longer number as 1.23E+11, saves it so, and rounds it past 15 digits.
_SPREADSHEET_DIGITS = 11
_CSV_COLUMNS = ("started", "game", "seed", "status", "moves", "banked", "seconds", "helped")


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


class Statistics(Mapping[str, Tally]):
    """A `Tally` for each game that has been played, by name. An unplayed game's is all zeros.

    >>> qw.statistics().to_csv().splitlines()[0]
    'started,game,seed,status,moves,banked,seconds,helped'
    """

    def __init__(self) -> None:
        unsaved.write_all()
        self._tallies: dict[str, Tally] = database.read(_tallies, {})

    def __getitem__(self, game: str) -> Tally:
        if game in self._tallies:
            return self._tallies[game]
        try:
            return self._tallies.get(Rules.named(game).name, Tally())
        except NotationError as error:
            raise KeyError(str(error)) from None

    def __contains__(self, game: object) -> bool:
        return game in self._tallies

    def __iter__(self) -> Iterator[str]:
        return iter(self._tallies)

    def __len__(self) -> int:
        return len(self._tallies)

    def to_csv(self, path: FilePath | None = None) -> str:
        """A row for every counted game. With `path`, it is also written to that file."""
        unsaved.write_all()
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(_CSV_COLUMNS)
        writer.writerows(database.read(_csv_rows, []))
        if path is not None:
            write_text(path, text.getvalue())
        return text.getvalue()

    def reset(self, *, confirm: bool = False) -> None:
        """Delete every recorded game, unfinished ones too. It needs `confirm=True`."""
        if confirm is not True:
            raise ValueError("This deletes every recorded game: call reset(confirm=True) to do it")
        delete_all()
        self._tallies = {}

    def _rows(self) -> list[list[str]]:
        columns = [figures(tally) for tally in self.values()]
        named = [[label, *(column[label] for column in columns)] for label in figures(Tally())]
        return [["", *self], *named]

    def __repr__(self) -> str:
        if not self:
            return "No games are recorded yet."
        lines = (f"{row[0]:<14}" + "".join(f"{c:>17}" for c in row[1:]) for row in self._rows())
        return "\n".join(lines)

    def _repr_html_(self) -> str | None:
        cells = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in self._rows())
        return f"<table><tr>{'</tr><tr>'.join(cells)}</tr></table>" if self else None


def statistics() -> Statistics:
    """The figures of the games played on a board. Scripted positions and lessons do not count.

    >>> qw.SolitaireWidget("chameleon", seed=7).game.play("draw")
    >>> qw.statistics()["chameleon"].played
    1
    """
    return Statistics()


def delete_all() -> None:
    unsaved.write_all(database.PATIENCE)
    tables = ("games", "starts", "nodes", "analyses", "mistakes", "totals", "times")
    database.write(lambda db: [db.execute(f"DELETE FROM {table}") for table in tables])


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


def _csv_rows(db: sqlite3.Connection) -> list[list[object]]:
    rows: list[list[object]] = []
    query = f"SELECT {', '.join(_CSV_COLUMNS)} FROM games WHERE number ORDER BY started, number"
    for started, game, seed, *middle, seconds, helped in db.execute(query):
        when = datetime.fromtimestamp(started, timezone.utc).isoformat(timespec="seconds")
        # A tab makes it text to a spreadsheet, while `int` and `seed=` still read it.
        whole = f"\t{seed}" if len(seed) > _SPREADSHEET_DIGITS else seed
        rows.append([when, game, whole, *middle, round(seconds), bool(helped)])
    return rows


def _tallies(db: sqlite3.Connection) -> dict[str, Tally]:
    rows = db.execute("SELECT * FROM totals ORDER BY played DESC, game").fetchall()
    return {str(row["game"]): _tally(db, row) for row in rows}


def _tally(db: sqlite3.Connection, row: sqlite3.Row) -> Tally:
    game, played = row["game"], int(row["played"])
    latest = db.execute(
        "SELECT rules, seed, status, banked FROM games WHERE game = ? AND number > ? "
        "ORDER BY number DESC",
        (game, played - _RECENT),
    )
    recent = tuple(
        RecentDeal(Rules(**json.loads(rules)), int(seed), str(status), int(banked))
        for rules, seed, status, banked in latest
    )
    in_play = any(deal.status == "playing" for deal in recent[:1])
    return Tally(
        played,
        int(row["won"]),
        int(row["helped"]),
        streak_to(db, game, played - in_play),
        int(row["best_streak"]),
        *times(db, game, row["won"] - row["helped"]),
        row["fewest_moves"] and int(row["fewest_moves"]),
        recent,
    )
