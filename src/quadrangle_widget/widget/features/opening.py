"""Opening a lesson, a saved game, a position or a backup from a file."""

from __future__ import annotations

import base64
from dataclasses import dataclass

from ...formats.files import MAX_BYTES, as_text
from ...records.backup import restore_from
from ...records.backup_file import looks_like_backup
from ...teaching.lesson import Lesson
from ...teaching.opening import read_any
from ..protocol.controls import bar
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..view.commentary import filled_in
from .games import begin
from .lessons.mode import resumed


@dataclass(frozen=True)
class ChooseFile(Request, kind="choose-file"):
    """The page answers this by itself, and then sends the file."""


@dataclass(frozen=True)
class OpenFile(Request, kind="open"):
    """`data` is the file in base 64, or nothing if its `size` is over the limit."""

    size: int
    data: str

    def apply(self, session: Session) -> None:
        if self.size > MAX_BYTES:
            raise RequestError("This file is too large: the limit is 5 MB")
        try:
            data = base64.b64decode(self.data, validate=True)
        except ValueError:
            raise RequestError("The file did not arrive whole") from None
        if looks_like_backup(as_text(data, "file")):
            _restore(session, data)
        elif isinstance(opened := read_any(data), Lesson):
            resumed(session, opened).begin(session)
        else:
            what = "saved game" if opened.root.children or opened.seed is not None else "position"
            said = filled_in(opened.start) or f"The {what} is on the table."
            begin(session, opened, "Opened.", said)


def _restore(session: Session, data: bytes) -> None:
    if not session.autosave.status.may_record:
        raise RequestError("This board keeps no records, so it cannot restore a backup")
    restored = restore_from(data)
    session.reread_records()
    session.say(bar("The backup is restored.", str(restored), tone="good"))
