"""A tip on the bar. It is seen once the player puts it away, or plays on."""

from __future__ import annotations

import time
from dataclasses import dataclass

from ...records.tips import game_tip
from ..protocol.controls import bar, button
from ..protocol.frames import Bar
from ..protocol.requests import Request
from ..session import Session
from ..state import State
from ..view.commentary import standing
from ..view.tips import Tip, next_tip
from .settings import SetSetting

# The tip on how to move follows this one at once.
_FIRST = "aim"
# A tip that is played past sooner than this has not been read, and stays.
SECONDS_TO_READ = 2.5


def tip_bar(tip: Tip) -> Bar:
    is_first, seen = tip.name == _FIRST, SeeTip(tip.name)
    never = [button("No tips", SetSetting("tips", on=False))] if is_first else []
    onward = button("Next" if is_first else "Got it", seen, primary=is_first)
    said = bar(tip.headline, tip.text, *never, onward, tone="tip")
    if tip.touch_text:
        said["touchText"] = tip.touch_text
    return {**said, "dismiss": seen.to_wire()}


def is_newcomer(session: Session) -> bool:
    """Whether the game on the table has yet to be introduced."""
    status = session.autosave.status
    return status.settings["tips"] and game_tip(session.game.rules) not in status.tips_seen


def note_request(session: Session, tip: Tip | None, before: State) -> None:
    """After each request, which came in the state `before`, with this tip on the bar."""
    now = time.monotonic()
    heard, session.heard_at = session.heard_at, now
    if tip:
        is_read = now - session.tips_since.setdefault(tip.name, heard) >= SECONDS_TO_READ
        if is_read and session.game is before.game and session.state.node is not before.node:
            _note_seen(session, tip, before)


def _note_seen(session: Session, tip: Tip, state: State) -> None:
    """The aim is also that game's introduction."""
    games = [game_tip(state.game.rules)] if tip.name == _FIRST else []
    session.autosave.note_seen(tip.name, *games)


@dataclass(frozen=True)
class SeeTip(Request, kind="tip"):
    name: str

    def apply(self, session: Session) -> None:
        state = session.state
        tip = next_tip(state.position, session.autosave.status.tips_seen)
        if tip and tip.name == self.name:
            _note_seen(session, tip, state)
            if tip.name != _FIRST:  # the next one waits for a move
                session.say(bar(*standing(state.node)))
