"""What can be done with the records as a whole: backup, export, reset, and turning them off."""

from __future__ import annotations

import datetime
from dataclasses import dataclass

from ...formats.csv_cells import spreadsheet_file
from ...formats.files import MAX_BYTES
from ...records.backup import backup_text
from ...records.statistics import delete_all, statistics
from ..protocol import frames
from ..protocol.controls import bar, button, controls, heading, panel, paragraph
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot
from .opening import ChooseFile
from .panels import SHOW_PROGRESS, opens
from .settings import SetSetting
from .sharing import export


def record_keeping(state: Snapshot) -> list[frames.Block]:
    may_record = state.records.may_record
    on = state.records.settings["records"] and may_record
    switch = SetSetting("records", not on)
    about = (
        "A backup holds your games, lesson results and settings. Restore it here or on another "
        "device: it is added to what is there."
    )
    return [
        heading("Your records"),
        paragraph(about + ("" if on else " Records are off.")),
        controls(
            [
                button("Download a backup", DownloadBackup()),
                button("Restore…", ChooseFile(), disabled=not may_record),
                button("Export CSV", ExportRecords()),
                button("Reset…", opens(ResetPanel)),
                button(f"Turn records {'off' if on else 'on'}", switch, disabled=not may_record),
            ]
        ),
    ]


class ResetPanel(Panel, key="reset"):
    def view(self, state: Snapshot) -> frames.Panel:
        keep = button("Keep them", SHOW_PROGRESS, primary=True)
        warning = "This deletes the statistics of every game, and the saved games. It is final."
        choice = controls([keep, button("Delete all records", ResetRecords())])
        return panel("Reset the records?", paragraph(warning), choice)


@dataclass(frozen=True)
class DownloadBackup(Request, kind="download-backup"):
    client: str | None = None

    def apply(self, session: Session) -> None:
        text, name = backup_text(), f"quadrangle-backup-{datetime.date.today()}.json"
        export(session, self.client, text, name)
        if len(text) > MAX_BYTES:
            said = "It passes the 5 MB that a board opens, so restore it with qw.restore in Python."
            session.say(bar("This backup is large.", said))


@dataclass(frozen=True)
class ExportRecords(Request, kind="export"):
    client: str | None = None

    def apply(self, session: Session) -> None:
        text = spreadsheet_file(statistics().to_csv())
        export(session, self.client, text, "quadrangle-records.csv")


@dataclass(frozen=True)
class ResetRecords(Request, kind="reset"):
    def apply(self, session: Session) -> None:
        if not isinstance(session.state.panel, ResetPanel):
            raise RequestError("Deleting the records has to be confirmed")
        delete_all()
        SHOW_PROGRESS.apply(session)
        session.records_changed()
