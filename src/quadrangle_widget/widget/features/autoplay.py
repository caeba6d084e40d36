"""Letting a guide play by itself, as Watch and a replay do: pause, step and speed."""

from __future__ import annotations

import time
from dataclasses import dataclass

from ..protocol.controls import button, keys
from ..protocol.frames import Control, WireRequest
from ..protocol.requests import Request
from ..session import Session
from ..state import State

# Seconds between its moves at the usual speed: long enough to read a sentence.
PACE = 2.0
_SPEEDS = (0.5, 1, 2, 4, 8)


def next_due(session: Session, on: bool) -> float | None:
    return time.monotonic() + PACE / session.state.speed if on else None


def pace_buttons(state: State, running: bool, *, ended: bool = False) -> list[Control]:
    speed = f"{state.speed:g}×".replace("0.5", "½")
    return [
        button("Pause" if running else "Play", Run(not running), disabled=ended),
        button(speed, ChangeSpeed(1, wraps=True), name=f"Speed: {speed}"),
    ]


def pace_keys(running: bool) -> dict[str, WireRequest]:
    steps = {"ArrowLeft": Step(-1), "ArrowRight": Step(1)}
    speeds = {"-": ChangeSpeed(-1), "+": ChangeSpeed(1), "=": ChangeSpeed(1)}
    return keys({" ": Run(not running), **steps, **speeds})


@dataclass(frozen=True)
class Run(Request, kind="run"):
    on: bool

    def apply(self, session: Session) -> None:
        session.state.guide.run(session, self.on)


@dataclass(frozen=True)
class Step(Request, kind="step"):
    by: int
    repeats = True

    def apply(self, session: Session) -> None:
        session.state.guide.step_by(session, self.by)


@dataclass(frozen=True)
class ChangeSpeed(Request, kind="speed"):
    """With `wraps`, the slowest speed follows the fastest."""

    by: int
    wraps: bool | None = None
    repeats = True

    def apply(self, session: Session) -> None:
        index, count = _SPEEDS.index(session.state.speed) + self.by, len(_SPEEDS)
        session.set_speed(_SPEEDS[index % count if self.wraps else max(0, min(index, count - 1))])
        if (guide := session.state.guide).due is not None:
            guide.run(session, True)
