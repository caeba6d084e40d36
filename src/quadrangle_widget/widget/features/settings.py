"""The player's settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ...engine.errors import quoted
from ...records.settings import DEFAULTS
from ..protocol.controls import button
from ..protocol.frames import Control
from ..protocol.requests import Request, RequestError
from ..session import Session


@dataclass(frozen=True)
class SetSetting(Request, kind="setting"):
    name: str
    on: bool

    def apply(self, session: Session) -> None:
        if self.name not in DEFAULTS:
            raise RequestError(f"There is no setting {quoted(self.name)}")
        session.autosave.set(self.name, self.on)


def switch(label: str, name: str, settings: Mapping[str, bool]) -> Control:
    return button(label, SetSetting(name, not settings[name]), checked=settings[name])
