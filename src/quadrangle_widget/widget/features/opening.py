"""Opening a lesson, a saved game or a position from a file."""

from __future__ import annotations

import base64
from dataclasses import dataclass

from ...formats.files import MAX_BYTES
from ...teaching.lesson import Lesson
from ...teaching.opening import read_any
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
        if isinstance(opened := read_any(data), Lesson):
            resumed(session, opened).begin(session)
        else:
            what = "saved game" if opened.root.children or opened.seed is not None else "position"
            said = filled_in(opened.start) or f"The {what} is on the table."
            begin(session, opened, "Opened.", said)
