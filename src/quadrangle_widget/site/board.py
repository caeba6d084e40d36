"""The app's one board: the widget's session and wire, with files in place of a kernel's memory."""

from __future__ import annotations

import json
import logging

from ..records import database
from ..widget.connection import Connection
from ..widget.protocol.controls import bar
from ..widget.protocol.frames import Frame, Marks
from .last_table import read_table, write_table

_REFUSED = "This browser is not storing the game, so nothing lasts once this page is closed."


class AppBoard:
    """Each call leaves the records' folder fit to be copied, and gives the frame as JSON."""

    def __init__(self) -> None:
        self._folder = database.location().parent
        self._folder.mkdir(parents=True, exist_ok=True)
        self._session = read_table(self._folder / "table.json")
        self._connection = Connection(self._session, self._take_frame)
        self._frame = self._connection.next_frame()
        self._session.listen(on_move=self._connection.redraw, on_redraw=self._connection.redraw)
        self._kept_node = self._session.state.node

    def answer(self, outbox: str) -> str:
        self._connection.answer(json.loads(outbox))
        self._keep_table()
        return self._finish()

    def tick(self, sent: str) -> str:
        self._connection.tick(json.loads(sent))
        if self._session.state.node is not self._kept_node:
            self._keep_table()
        return self._finish()

    def reread(self) -> None:
        """Another tab has written to the folder."""
        self._session.autosave.reread_settings()
        self._session.step_log.reread()
        self._session.records_changed()

    def set_stored(self, is_stored: bool) -> str:
        """Say whether the browser took the last copy of the folder."""
        self._session.autosave.set_fleeting(None if is_stored else _REFUSED)
        self._connection.answer([])
        return self._finish()

    def _take_frame(self, frame: Frame) -> None:
        # Only the last frame of a call is sent, and it must not lose a download.
        self._frame = {**frame, "export": frame["export"] or self._frame["export"]}

    def _keep_table(self) -> None:
        state = self._session.state
        self._kept_node = state.node
        if state.is_looking:
            return
        try:
            write_table(self._folder / "table.json", self._session)
        except ValueError as error:  # a game over the limits of a file is still in the records
            logging.getLogger("quadrangle_widget").warning("%s", error)
            return
        # The page shows this while Python loads.
        marks: Marks = {"arrows": [], "highlights": [], "fill": None}
        clock = self._frame["clock"][0], 0
        still = {"marks": marks, "motion": [], "celebrate": False, "clock": clock, "bar": bar("")}
        gone = dict.fromkeys(("panel", "verdict", "notice", "export", "tick"))
        preview = json.dumps({**self._frame, **still, **gone})
        (self._folder / "preview.json").write_text(preview, encoding="utf-8")

    def _finish(self) -> str:
        # Closing the connection folds SQLite's log into the one file.
        database.disconnect()
        text = json.dumps(self._frame, separators=(",", ":"))
        self._frame = {**self._frame, "export": None}
        return text
