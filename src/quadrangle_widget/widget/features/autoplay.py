"""Letting a guide play by itself, as Watch and a replay's Play do."""

from __future__ import annotations

import time
from dataclasses import dataclass

from ..protocol.requests import Request
from ..session import Session

# Seconds between its moves.
PACE = 0.7


def next_due(on: bool) -> float | None:
    return time.monotonic() + PACE if on else None


@dataclass(frozen=True)
class Run(Request, kind="run"):
    on: bool

    def apply(self, session: Session) -> None:
        session.state.guide.run(session, self.on)
