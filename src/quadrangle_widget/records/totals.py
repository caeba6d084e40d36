"""Running totals for each game. Counted games are numbered from 1 in the order they began."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3

# Named, because without statistics SQLite may walk the other index through every win.
_NOT_WON = "FROM games INDEXED BY games_not_won WHERE game = ? AND status != 'won'"


def count_game(db: sqlite3.Connection, game: str) -> int:
    db.execute("INSERT OR IGNORE INTO totals (game, played) VALUES (?, 0)", (game,))
    db.execute("UPDATE totals SET played = played + 1 WHERE game = ?", (game,))
    return _played(db, game)


def count_win(
    db: sqlite3.Connection, game: str, number: int, helped: bool, seconds: float, moves: int
) -> None:
    # An old game that is resumed and won may join two streaks.
    later = db.execute(f"SELECT min(number) {_NOT_WON} AND number > ?", (game, number)).fetchone()
    streak = streak_to(db, game, later[0] - 1 if later[0] else _played(db, game))
    db.execute(
        "UPDATE totals SET won = won + 1, helped = helped + ?, best_streak = max(best_streak, ?) "
        "WHERE game = ?",
        (helped, streak, game),
    )
    if not helped:
        db.execute(
            "UPDATE totals SET fewest_moves = min(coalesce(fewest_moves, :n), :n) WHERE game = :g",
            {"n": moves, "g": game},
        )
        timed = (game, round(seconds))
        db.execute("INSERT OR IGNORE INTO times VALUES (?, ?, 0)", timed)
        db.execute("UPDATE times SET wins = wins + 1 WHERE game = ? AND seconds = ?", timed)


def count_again(db: sqlite3.Connection, game: str) -> None:
    """Number the counted games and add them up afresh, after some have come from elsewhere."""
    query = "SELECT * FROM games WHERE game = ? AND number ORDER BY started, number"
    rows = db.execute(query, (game,)).fetchall()
    db.execute("UPDATE games SET number = NULL WHERE game = ?", (game,))
    for table in ("totals", "times"):
        db.execute(f"DELETE FROM {table} WHERE game = ?", (game,))
    for row in rows:
        number = count_game(db, game)
        db.execute("UPDATE games SET number = ? WHERE id = ?", (number, row["id"]))
        if row["status"] == "won":
            count_win(db, game, number, row["helped"], row["seconds"], row["moves"])


def streak_to(db: sqlite3.Connection, game: str, number: int) -> int:
    """The wins in a row that end with that game."""
    lost = db.execute(f"SELECT max(number) {_NOT_WON} AND number <= ?", (game, number)).fetchone()
    return number - int(lost[0] or 0)


def times(db: sqlite3.Connection, game: str, wins: int) -> tuple[int | None, float | None]:
    """The best and the median of the `wins` unaided times."""
    best, middle, passed = None, [], 0
    query = "SELECT seconds, wins FROM times WHERE game = ? ORDER BY seconds"
    for seconds, count in db.execute(query, (game,)):
        best = int(seconds) if best is None else best
        middle += [seconds for n in ((wins - 1) // 2, wins // 2) if passed <= n < passed + count]
        passed += count
        if len(middle) == 2:
            return best, sum(middle) / 2
    return None, None


def _played(db: sqlite3.Connection, game: str) -> int:
    return int(db.execute("SELECT played FROM totals WHERE game = ?", (game,)).fetchone()[0])
