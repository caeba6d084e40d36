"""The statistics of the game on the table, and what can be done with the records."""

from __future__ import annotations

from dataclasses import dataclass

from ...game import Game
from ...records.database import RecordsError
from ...records.statistics import Tally, delete_all, figures, statistics
from ..protocol import frames
from ..protocol.controls import button, controls, heading, panel, paragraph
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot
from .games import begin
from .panels import opens
from .saved_games import fleeting_note
from .settings import SetSetting
from .sharing import export


@dataclass(frozen=True)
class StatisticsPanel(Panel, key="statistics"):
    tally: Tally = Tally()  # noqa: RUF009
    error: str | None = None
    tab = "Statistics"

    def reread(self, session: Session) -> StatisticsPanel:
        name = session.game.rules.name
        try:
            found = statistics()
        except RecordsError as error:
            return StatisticsPanel(error=str(error))
        return StatisticsPanel(found[name] if name in found else Tally())

    def view(self, state: Snapshot) -> frames.Panel:
        reset = button("Reset…", opens(ResetPanel))
        if self.error:
            return panel("Statistics", paragraph(self.error), controls([reset]))
        recent = [
            button(
                f"Deal {deal.seed}",
                DealAgain(number, str(deal.seed)),
                note=f"{deal.status.replace('playing', 'unfinished')}, {deal.banked} banked",
            )
            for number, deal in enumerate(self.tally.recent)
        ]
        may_record = state.records.may_record
        on = state.records.settings["records"] and may_record
        switch = button(
            f"Turn records {'off' if on else 'on'}",
            SetSetting("records", not on),
            disabled=not may_record,
        )
        return panel(
            f"Statistics: {state.game.rules.title}",
            *fleeting_note(state),
            {"kind": "figures", "rows": [list(row) for row in figures(self.tally).items()]},
            paragraph(
                "Times and moves are those of unaided wins." + ("" if on else " Records are off.")
            ),
            *([heading("Play a recent deal again"), controls(recent, "list")] if recent else []),
            controls([button("Export CSV", ExportRecords()), reset, switch]),
        )


class ResetPanel(Panel, key="reset"):
    def view(self, state: Snapshot) -> frames.Panel:
        keep = button("Keep them", opens(StatisticsPanel), primary=True)
        warning = "This deletes the statistics of every game, and the saved games. It is final."
        choice = controls([keep, button("Delete all records", ResetRecords())])
        return panel("Reset the records?", paragraph(warning), choice)


@dataclass(frozen=True)
class DealAgain(Request, kind="deal-again"):
    """A recent deal of the game on the table, which may have had other house rules."""

    number: int
    seed: str

    def apply(self, session: Session) -> None:
        shown = session.state.panel
        recent = shown.tally.recent if isinstance(shown, StatisticsPanel) else ()
        if self.number not in range(len(recent)):
            raise RequestError("That deal is no longer among the recent ones")
        begin(session, Game(recent[self.number].rules, seed=self.seed), "Dealt again.")


@dataclass(frozen=True)
class ExportRecords(Request, kind="export"):
    client: str | None = None

    def apply(self, session: Session) -> None:
        export(session, self.client, statistics().to_csv(), "quadrangle-records.csv")


@dataclass(frozen=True)
class ResetRecords(Request, kind="reset"):
    def apply(self, session: Session) -> None:
        if not isinstance(session.state.panel, ResetPanel):
            raise RequestError("Deleting the records has to be confirmed")
        delete_all()
        session.show_panel(StatisticsPanel())
        session.records_changed()
