"""A session's end of the wire: requests and ticks in, and frames out, no faster than is safe."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from . import dispatch
from .frame import write_frame
from .protocol.frames import Frame
from .protocol.inbox import Inbox
from .protocol.throttle import Throttle
from .session import Session

# After a frame that may be followed by one held back, the page asks again in this many ms.
_ASK_AGAIN = 100
# Over a slow queue of requests a frame goes out this often, or the kernel would seem dead.
_PROGRESS_SECONDS = 0.15


class Connection:
    def __init__(self, session: Session, send: Callable[[Frame], None]) -> None:
        self._session, self._send = session, send
        self._inbox, self._throttle = Inbox(), Throttle()
        # Two threads may make frames at once. The later snapshot gets the higher serial.
        self._order = threading.RLock()
        self._serial = self._sent = 0
        self._held_back = self._answering = False

    def answer(self, outbox: object, *, is_stale: bool = False) -> None:
        """Requests that are stale are only acknowledged."""
        with self._one_frame():
            told = time.monotonic()
            for sent in self._inbox.fresh(outbox):
                if time.monotonic() - told > _PROGRESS_SECONDS:
                    self._send_frame()
                    told = time.monotonic()
                if not is_stale:
                    dispatch.handle(self._session, sent)

    def tick(self, sent: object) -> None:
        """The page asks for a fresh frame, and thereby lends a slice of time."""
        with self._one_frame():
            # Numbered like requests, so that each page knows when its own tick is answered.
            for fresh in self._inbox.fresh([sent]):
                if fresh:
                    dispatch.tick(self._session)

    def redraw(self) -> None:
        if self._answering:
            return
        self._held_back = True
        if self._throttle.take():
            self._send_frame()

    def catch_up(self) -> None:
        if self._held_back:
            self._send_frame()

    def next_frame(self) -> Frame:
        with self._order:
            self._serial += 1
            # The acks are read first, so that a frame never acknowledges more than it shows.
            serial, acks, state = self._serial, self._inbox.acks, self._session.snapshot()
            if state.export:
                self._session.export(None)
        frame = write_frame(state, serial, acks)
        if self._throttle.spent and frame["tick"] is None:
            frame["tick"] = _ASK_AGAIN
        return frame

    @contextmanager
    def _one_frame(self) -> Iterator[None]:
        try:
            self._answering = True
            yield
        finally:
            self._answering = False
            self._send_frame()

    def _send_frame(self) -> None:
        try:
            self._held_back = False
            frame = self.next_frame()
            with self._order:
                if frame["serial"] > self._sent:
                    self._sent = frame["serial"]
                    self._send(frame)
        except KeyboardInterrupt:
            self._held_back = True
            raise
