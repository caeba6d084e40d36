"""The player's settings."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.errors import quoted
from ...records.settings import DEFAULTS
from ..protocol import frames
from ..protocol.controls import button, controls, panel
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot

_SWITCHES = {
    "one_tap": ("One tap moves a card", "A single tap or click makes the obvious move."),
    "auto_bank": ("Bank safe cards", "Only when no fill is forced and no card could need them."),
    "left_handed": ("Left-handed layout", "The stock and the foundations change sides."),
    "hide_clock": ("Hide the clock", "Your time is still kept."),
    "four_colours": ("Four-colour suits", "Clubs are green and diamonds blue."),
    "reduced_motion": ("Reduced motion", "Cards change places without flying."),
}


@dataclass(frozen=True)
class SetSetting(Request, kind="setting"):
    name: str
    on: bool

    def apply(self, session: Session) -> None:
        if self.name not in DEFAULTS:
            raise RequestError(f"There is no setting {quoted(self.name)}")
        session.autosave.set(self.name, self.on)


class SettingsPanel(Panel, key="settings"):
    def view(self, state: Snapshot) -> frames.Panel:
        on = state.records.settings
        switches = (
            button(label, SetSetting(name, not on[name]), note=about, checked=on[name])
            for name, (label, about) in _SWITCHES.items()
        )
        return panel("Settings", controls(switches, "switches"))
