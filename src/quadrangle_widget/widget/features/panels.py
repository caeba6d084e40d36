"""Opening and closing panels."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import quoted
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import PANELS, Panel


@dataclass(frozen=True)
class OpenPanel(Request, kind="panel"):
    """With no name, this closes the panel."""

    name: str | None = None

    def apply(self, session: Session) -> None:
        if self.name is not None and self.name not in PANELS:
            raise RequestError(f"There is no panel {quoted(self.name)}")
        session.show_panel(PANELS[self.name].open(session) if self.name else None)


@dataclass(frozen=True)
class ShowHelp(Request, kind="help"):
    """The page answers this by itself."""


@dataclass(frozen=True)
class ShowWaste(Request, kind="waste"):
    """The page answers this by itself."""


SHOW_PROGRESS = OpenPanel("progress")
SHOW_RULES = OpenPanel("rules")


def opens(panel: type[Panel]) -> OpenPanel:
    return OpenPanel(panel.key)
