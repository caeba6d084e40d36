"""Requests from the menus and panels: other games, files, lessons, settings and records."""

from __future__ import annotations

import base64
import binascii
import uuid

from ...engine.errors import quoted
from ...engine.rules import Rules
from ...formats.files import MAX_BYTES
from ...game import Game
from ...records.settings import DEFAULTS
from ...records.statistics import statistics
from ...records.unfinished import resume
from ...teaching.lesson import lessons
from ..protocol.controls import Json, ask, bar, button
from ..protocol.requests import Handler, Request, RequestError
from ..session import Session
from .lessons import LessonMode
from .panels import COPIED, PANELS


def replaced(table: Session, headline: str, text: str = "") -> Json | None:
    """For a game that is about to take the place of one in progress."""
    if not table.game._cursor or table.game.position.status != "playing" or table.classroom:
        return bar(headline, text) if text else None
    return bar(headline, text, button("Back to the previous game", ask("back")))


def _new(table: Session, request: Request) -> None:
    name = request.maybe("game", str)
    game = Game(table.game.rules if name is None else name, seed=request.maybe("value", str))
    table.begin(game, replaced(table, f"{game.rules.title}, deal {game.seed}."))


def _back(table: Session, request: Request) -> None:
    if table.way_back:
        table.way_back()


def _resume(table: Session, request: Request) -> None:
    identity = request.get("id", str)
    game = table.keeper.attempt(lambda: resume(identity), None) if identity.isalnum() else None
    if game is None:
        raise RequestError("That game is no longer among the unfinished ones")
    table.begin(game, replaced(table, "Resumed.", "The game is as you left it."))


def _open(table: Session, request: Request) -> None:
    if request.get("size", int) > MAX_BYTES:
        raise RequestError("This saved game is too large: the limit is 5 MB")
    try:
        data = base64.b64decode(request.get("data", str), validate=True)
    except (binascii.Error, ValueError):
        raise RequestError("The file did not arrive whole") from None
    table.begin(Game.from_json(data), replaced(table, "Opened.", "The saved game is on the table."))


def _give(table: Session, request: Request, text: str, file: str | None) -> None:
    client = request.get("client", str)
    table.gift = {"id": uuid.uuid4().hex, "client": client, "text": text, "file": file}


def _download(table: Session, request: Request) -> None:
    game = table.game
    name = f"{game.rules.name}-{'position' if game.seed is None else game.seed}.json"
    _give(table, request, game.to_json(), name)


def _panel(table: Session, request: Request) -> None:
    name = request.maybe("name", str)
    if name is not None and name not in PANELS:
        raise RequestError(f"There is no panel {quoted(name)}")
    if table.oracle.errand == "review":
        table.oracle.stop()
    table.panel, table.page = name, request.maybe("page", int) or 0
    if name in COPIED:
        _give(table, request, COPIED[name](table.game.position), None)
    elif name == "review":
        table.note_help()
        table.oracle.start("review", table.game.rules)


def _dismiss(table: Session, request: Request) -> None:
    table.guide = None
    if table.oracle.errand != "review":
        table.oracle.stop()


def _setting(table: Session, request: Request) -> None:
    name = request.get("name", str)
    if name not in DEFAULTS:
        raise RequestError(f"There is no setting {quoted(name)}")
    table.keeper.set(name, request.get("on", bool))


def _export(table: Session, request: Request) -> None:
    _give(table, request, statistics().to_csv(), "quadrangle-records.csv")


def _reset(table: Session, request: Request) -> None:
    if table.panel != "reset":
        raise RequestError("Deleting the records has to be confirmed")
    statistics().reset(confirm=True)
    table.panel = "statistics"
    table.keeper.look_for_unfinished(table.game)


def _lesson(table: Session, request: Request) -> None:
    number = request.get("number", int)
    if number not in range(len(lessons())):
        raise RequestError(f"There is no lesson {quoted(number)}")
    _enter(table, LessonMode(lessons()[number]))


def _next(table: Session, request: Request) -> None:
    if table.classroom and (following := table.classroom.following()):
        _enter(table, following)


def _enter(table: Session, classroom: LessonMode) -> None:
    # From one step to the next, the way back still leads to the game before the lessons.
    way_back = table.way_back if table.classroom else None
    table.begin(classroom)
    table.way_back = way_back or table.way_back


def _retry(table: Session, request: Request) -> None:
    if table.classroom:
        table.guide = None
        table.game.restart()


def _show_me(table: Session, request: Request) -> None:
    if table.classroom:
        table.game.restart()
        table.show_line(table.classroom.step.solution, "Solution")
        if table.guide:
            table.guide.run(True)


def _replay(table: Session, request: Request) -> None:
    """A recent deal of the game on the table, which may have had other house rules."""
    name, number = table.game.rules.name, request.get("number", int)
    found = statistics()
    recent = found[name].recent if name in found else ()
    if number not in range(len(recent)):
        raise RequestError("That deal is no longer among the recent ones")
    rules: Rules = recent[number].rules
    table.begin(Game(rules, seed=request.get("seed", str)), replaced(table, "Dealt again."))


HANDLERS: dict[str, Handler] = {
    "new": _new,
    "back": _back,
    "resume": _resume,
    "replay": _replay,
    "open": _open,
    "download": _download,
    "panel": _panel,
    "dismiss": _dismiss,
    "setting": _setting,
    "export": _export,
    "reset": _reset,
    "lesson": _lesson,
    "next": _next,
    "retry": _retry,
    "show-me": _show_me,
}
