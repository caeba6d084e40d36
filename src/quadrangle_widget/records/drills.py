"""`drills`: a lesson of the player's own mistakes, and when each is asked again."""

from __future__ import annotations

import itertools
import time
from functools import partial
from typing import TYPE_CHECKING

from ..engine.errors import quoted
from ..engine.rules import Rules, as_rules
from ..game.node import line_to
from ..search.advice.chances import require_training
from ..search.advice.options import Work, finish
from ..search.advice.themes import Theme
from ..teaching.drill import LEAST_COST, drill_of
from ..teaching.lesson import Lesson
from ..teaching.results import Results, StepResult, keys_of
from ..teaching.step import Step
from ..teaching.themes import TOPICS
from ..teaching.toml import MAX_STEPS
from . import database, unsaved
from .analyses import LATEST_IDS, RECENT, names_for
from .insights import analyse_waiting
from .lesson_results import read_results
from .saved_games import read_game

if TYPE_CHECKING:
    import sqlite3

COUNT = 10
# A drill that was failed comes back after this many seconds, or once this many steps are tried.
_REST_SECONDS, _OTHERS_BETWEEN = 3600, 5
# In the order that they are asked.
_DUE, _NEW, _RESTING, _PASSED = range(4)

_CANDIDATES = f"""
SELECT games.*, mistakes.number AS move, theme, confirmed, step FROM mistakes JOIN games USING (id)
WHERE id IN ({LATEST_IDS}) AND bookmark IS NOT NULL AND cost >= {LEAST_COST}
AND confirmed IS NOT 0 ORDER BY cost DESC, started
"""


class NoDrillsError(ValueError):
    """The message is fit to show to a player."""


def drills(
    game: Rules | str = "quadrangle",
    *,
    theme: Theme | str | None = None,
    count: int = COUNT,
    progress: bool = True,
) -> Lesson:
    """A lesson of up to `count` of this player's costliest mistakes, of one `theme` or of all.

    They are from the latest 100 games, and each is one that a rollout or a proof bears out. Any
    move within two points of the best passes. A drill that is passed at the first try is not asked
    again; any other comes back in a later lesson. With none to ask, it raises a ValueError.

    >>> w = qw.SolitaireWidget("corona", seed=7)
    >>> w.game.play(["draw"] * 68)
    >>> qw.drills("corona", count=2)
    <Lesson 'Corona drills': 2 steps>
    """
    require_training(rules := as_rules(game))
    if type(count) is not int or not 1 <= count <= MAX_STEPS:
        raise ValueError(f"count is a number from 1 to {MAX_STEPS}, not {quoted(count)}")
    wanted = None if theme is None else read_theme(theme)
    analyse_waiting(rules, float("inf"), progress=progress, most=RECENT)
    return finish(find_drills(rules, wanted, count))


def read_theme(theme: object) -> Theme:
    if (name := str(theme).strip().lower()) not in list(Theme):
        raise ValueError(f"{quoted(theme)} is not a theme: choose from {', '.join(Theme)}")
    return Theme(name)


def find_drills(rules: Rules, theme: Theme | None, count: int = COUNT) -> Work[Lesson]:
    """From the games that have been analysed so far."""
    unsaved.write_all()
    names = names_for(rules)
    rows: list[sqlite3.Row] = database.read(
        lambda db: db.execute(_CANDIDATES, names).fetchall(), []
    )
    tries = {key: result for key, result in read_results().items() if _was_tried(result)}
    turn_of = partial(_turn, _latest_tries(tries))
    found: dict[str, Step] = {}
    asked = (row for row in rows if theme in (None, row["theme"]))
    for row in sorted(asked, key=lambda row: turn_of(row["step"])):
        if len(found) == count or turn_of(row["step"]) == _PASSED:
            break
        step = yield from _step_for(row)
        key = keys_of(Lesson("", [step]))[0][1] if step else None
        database.write(partial(_note_asked, row=row, key=key))
        if step and key and turn_of(key) != _PASSED:
            found[key] = step
    if not found:
        raise NoDrillsError(_why_none(rules, theme, bool(rows)))
    # A step's first pass stands under a title, so one that comes back needs another.
    plain = f"{rules.title} drills{f': {TOPICS[theme].name}' if theme else ''}"
    titles = itertools.chain([plain], (f"{plain}, round {n}" for n in itertools.count(2)))
    title = next(title for title in titles if all((title, key) not in tries for key in found))
    return Lesson(title, found.values())


def _was_tried(result: StepResult) -> bool:
    return bool(result.tries or result.hints or result.shown or result.result == "skipped")


def _latest_tries(tries: Results) -> dict[str, StepResult]:
    """By step, under whatever title."""
    in_order = sorted(tries.items(), key=lambda item: item[1].updated)
    return {step: result for (_, step), result in in_order}


def _turn(latest: dict[str, StepResult], step: str | None) -> int:
    if not (last := latest.get(step or "")):
        return _NEW
    if last.result == "passed" and last.tries <= 1 and not (last.hints or last.shown):
        return _PASSED
    others = sum(other.updated > last.updated for other in latest.values())
    has_rested = others >= _OTHERS_BETWEEN or time.time() - last.updated >= _REST_SECONDS
    return _DUE if has_rested else _RESTING


def _step_for(row: sqlite3.Row) -> Work[Step | None]:
    read = database.read(lambda db: read_game(db, row), None)
    after = line_to(read[2])[row["move"] :] if read else []
    if not (after and after[0].parent and after[0].move):
        return None
    source = f"Deal {row['seed']}, move {row['move']}"
    before, played = after[0].parent.position, after[0].move
    return (yield from drill_of(before, played, source, confirmed=bool(row["confirmed"])))


def _note_asked(db: sqlite3.Connection, row: sqlite3.Row, key: str | None) -> None:
    query = "UPDATE mistakes SET confirmed = ?, step = ? WHERE id = ? AND number = ?"
    db.execute(query, (key is not None, key, row["id"], row["move"]))
    # It gives a better move away, which is help if that game is ever played on.
    db.execute("UPDATE games SET advised = advised OR ? WHERE id = ?", (bool(key), row["id"]))


def _why_none(rules: Rules, theme: Theme | None, has_mistakes: bool) -> str:
    if not has_mistakes:
        return f"No finished game of {rules.title} has a clear mistake to drill. Play some more"
    which = f"clear mistake{f' about {theme}' if theme else ''}"
    return f"No {which} is left to drill: those that you pass at the first try are not asked again"
