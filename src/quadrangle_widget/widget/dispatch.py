"""Carry out requests and ticks. An error would show nothing in the page, so it goes on the bar."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from ..engine.errors import IllegalMoveError, quoted
from ..records.database import RecordsError
from .features import games, play, solver
from .protocol.controls import bar
from .protocol.requests import Request, RequestError
from .session import Session, played_by_hand

HANDLERS = play.HANDLERS | games.HANDLERS | solver.HANDLERS

_log = logging.getLogger("quadrangle_widget")


def handle(table: Session, request: Request | None) -> None:
    with _shown_on_the_bar(table), played_by_hand(True):
        if request is None:
            raise RequestError("The page sent something that is not a request")
        kind = request.get("kind", str)
        if kind not in HANDLERS:
            raise RequestError(f"The page sent an unknown request, {quoted(kind)}")
        table.message = None
        if kind in play.HANDLERS:
            table.entry.run_clock()
        HANDLERS[kind](table, request)


def tick(table: Session) -> None:
    with _shown_on_the_bar(table):
        try:
            solver.tick(table)
        except Exception:
            # Or the same failure would come round with every tick.
            table.guide, table.oracle.light = None, False
            table.oracle.stop()
            raise


@contextmanager
def _shown_on_the_bar(table: Session) -> Iterator[None]:
    try:
        yield
    except IllegalMoveError as error:
        what, colon, rule = str(error).partition(": ")
        table.message = bar(what + (":" if colon else "."), rule and f"{rule}.", tone="bad")
    except (ValueError, RecordsError) as error:
        table.message = bar("", f"{str(error).rstrip('.')}."[:600], tone="bad")
    except Exception as error:  # most likely from a user's observer
        _log.exception("An error while handling a request from the board")
        said = f"{type(error).__name__}: {error}"[:600]
        table.message = bar("Python raised an error.", said, tone="bad")
