"""Requests that put the solver to work, and the ticks in which it does the work."""

from __future__ import annotations

from ...engine.errors import counted, quoted
from ...search.analysis.verdict_cache import Line
from ...search.solving.solver import Verdict
from ..protocol.controls import ask, bar, button
from ..protocol.requests import Handler, Request, RequestError
from ..search_job import MOST_DEALS
from ..session import Session
from .games import replaced

_PEEKS = "The solver sees the hidden cards."


def tick(table: Session) -> None:
    """One short piece of whatever is under way."""
    oracle = table.oracle
    if table.guide:
        table.guide.tick()
    if oracle.errand == "deal":
        _look_for_deal(table)
    elif oracle.is_busy(table.game) and oracle.work(table.game):
        errand, oracle.errand = oracle.errand, None
        if errand == "solution":
            _show_solution(table)
        elif errand == "rewind":
            _rewind(table)


def _look_for_deal(table: Session) -> None:
    if game := table.oracle.find_deal(table.game.rules):
        table.begin(game, replaced(table, f"Deal {game.seed} can be won.", _PEEKS))
        # Being dealt only winnable games is help, or win rates would mean nothing.
        table.note_help()
    elif table.oracle.deals_tried >= MOST_DEALS:
        table.oracle.stop()
        table.message = bar("No winnable deal found.", f"{MOST_DEALS} were tried.", tone="bad")


def _show_solution(table: Session) -> None:
    position, verdicts = table.game.position, table.oracle.verdicts
    verdict = verdicts.verdict(position)
    if verdict == Verdict.WINNABLE:
        if line := verdicts.line(position):
            table.show_line(line, "Solution (sees hidden cards)")
        return
    proved = verdict == Verdict.UNWINNABLE
    table.message = bar(
        "There is no win from here." if proved else "No win was found, nor ruled out.",
        _PEEKS,
        button("Last winnable position", ask("errand", name="rewind")),
        tone="bad" if proved else "plain",
    )


def _rewind(table: Session) -> None:
    played = table.game._cursor
    winnable, lost = table.oracle.verdicts.bounds(Line.of(table.game))
    if winnable is None:
        said = "This game never was winnable." if lost == 0 else "No winnable position is known."
        table.message = bar(said, _PEEKS, tone="bad")
    elif winnable == played:
        table.message = bar("This position can be won.", _PEEKS, tone="good")
    else:
        table.game.go_to(winnable)
        last = "the last winnable position" if lost == winnable + 1 else "the last known winnable"
        table.message = bar(
            f"Back {counted(played - winnable, 'move')}, to {last}.",
            _PEEKS,
            button("Show a solution", ask("errand", name="solution")),
            tone="good",
        )


def _errand(table: Session, request: Request) -> None:
    name = request.get("name", str)
    if name not in ("solution", "rewind", "deal"):
        raise RequestError(f"The solver cannot be sent for {quoted(name)}")
    if name != "deal":
        table.note_help()
    table.guide = table.panel = None
    table.oracle.start(name, table.game.rules)


def _light(table: Session, request: Request) -> None:
    oracle = table.oracle
    oracle.light = request.get("on", bool)
    if oracle.light:
        table.note_help()
        oracle.start(oracle.errand, table.game.rules)
    elif not oracle.errand:
        oracle.stop()


HANDLERS: dict[str, Handler] = {"errand": _errand, "light": _light}
