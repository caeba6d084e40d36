"""Carry out requests and ticks. An error would show nothing in the page, so it goes on the bar."""

from __future__ import annotations

import logging
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ..engine.errors import IllegalMoveError
from ..kernel import KernelError
from ..records.database import RecordsError
from .features import card_moves, settings, why  # noqa: F401 (no menu names their requests)
from .features.coach import SwitchCoach
from .features.following import waits_for_a_card
from .features.tips import note_request
from .message_bar import RULES, tip_on_show
from .protocol.controls import bar
from .protocol.requests import RequestError, read_request
from .session import Session
from .state import PLAYING

_log = logging.getLogger("quadrangle_widget")


def handle(session: Session, sent: Mapping[object, object] | None) -> None:
    with _shown_on_the_bar(session):
        if sent is None:
            raise RequestError("The page sent something that is not a request")
        request = read_request(sent)
        before = session.snapshot()
        tip = tip_on_show(before)
        session.say(None)
        try:
            if not (session.answers(request) or waits_for_a_card(session, request)):
                request.apply(session)
        except IllegalMoveError as error:
            said = session.state.base.refused(session, request, error.code)
            look_up = [RULES] if session.state.guide is PLAYING else []
            session.say(said or bar("", _sentence(error), *look_up, tone="bad"))
        finally:
            session.step_log.save()
        note_request(session, tip, before)


def tick(session: Session) -> None:
    """One short piece of whatever is under way."""
    with _shown_on_the_bar(session):
        try:
            guide = session.state.guide
            if guide.due is not None and guide.due <= time.monotonic():
                guide.advance(session)
            session.state.guide.work(session)
            if (panel := session.state.panel) and panel.is_busy(session.state):
                panel.work(session)
            for job in session.jobs:
                if job.busy:
                    job.work(session.game)
        except Exception:
            # Or the same failure would come round with every tick.
            session.state.guide.run(session, False)
            if session.state.guide.busy:
                session.advise(None)
            if (panel := session.state.panel) and panel.is_busy(session.state):
                session.show_panel(None)
            SwitchCoach(False).apply(session)
            for job in session.jobs:
                job.give_up()
            raise


def _sentence(error: Exception) -> str:
    return f"{str(error).rstrip('.')}."[:600]


@contextmanager
def _shown_on_the_bar(session: Session) -> Iterator[None]:
    try:
        yield
    except (ValueError, RecordsError, KernelError, MemoryError) as error:
        session.say(bar("", _sentence(error), tone="bad"))
    except Exception as error:  # most likely from a user's observer
        _log.exception("An error while handling a request from the board")
        said = f"{type(error).__name__}: {error}"[:600]
        session.say(bar("Python raised an error.", said, tone="bad"))
