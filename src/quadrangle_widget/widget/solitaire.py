"""The widget itself."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from ..engine.rules import Rules
from ..game import TABLE_LOCK, Game
from ..position import Position
from ..search.advice.hints import Hint
from ..teaching.lesson import Lesson
from . import dispatch
from .features.lessons import LessonMode
from .frame import write_frame
from .protocol.requests import Inbox
from .protocol.throttle import Throttle
from .session import Session

_STATIC = files(__package__).joinpath("static")
# After a frame that may be followed by one held back, the page asks again in this many ms.
_ASK_AGAIN = 100


class SolitaireWidget(anywidget.AnyWidget):
    """The board. Start it from a game's name, `Rules`, a `Position`, a `Game` or a `Lesson`.

    `seed` is a deal number. With `record=False` the board writes nothing to the records.
    `position` is a trait: observe it, link it, or assign a position to play from there.

    >>> w = qw.SolitaireWidget("quadrangle", seed=7)
    >>> w.game.play("draw")
    >>> len(w.position.waste)
    1
    """

    _esm = _STATIC.joinpath("board.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("board.css").read_text(encoding="utf-8")
    # Each has one writer: Python the frame, and the page the outbox.
    _frame: traitlets.Dict[str, Any] = traitlets.Dict().tag(sync=True)
    _outbox = traitlets.Any([]).tag(sync=True, echo_update=False)

    position = traitlets.Instance(Position)

    def __init__(
        self,
        start: Rules | Position | Game | Lesson | str = "quadrangle",
        *,
        seed: int | str | None = None,
        record: bool = True,
        **kwargs: Any,
    ) -> None:
        start = kwargs.pop("position", start)
        if isinstance(start, Game | Lesson) and seed is not None:
            raise ValueError(f"A {type(start).__name__} has its cards already: give no seed")
        if isinstance(start, Lesson):
            seated: Game | LessonMode = LessonMode(start)
        else:
            seated = start if isinstance(start, Game) else Game(start, seed=seed)
        self._shell: Any = get_ipython()
        self._inbox, self._throttle = Inbox(), Throttle()
        self._serial, self._held_back, self._answering = 0, False, False
        with TABLE_LOCK:
            self._table = Session(seated, record, self._changed)
            super().__init__(_frame=self._next_frame(), position=self.game.position, **kwargs)
        self.on_msg(self._tick)
        if self._shell:
            self._shell.events.register("post_execute", self._catch_up)

    @property
    def game(self) -> Game:
        """The game on the board: one history for mouse and code. A new deal is a new `Game`."""
        return self._table.game

    def hint(self) -> Hint | None:
        """Show the next hint on the board and return it; None if there is none."""
        with TABLE_LOCK:
            hint = self._table.show_hint()
            self._show()
            return hint

    def step_through(self, moves: str | Iterable[str] | None = None) -> None:
        """Lay out a line from the position now, to be stepped through on the board.

        With no moves, step through the game so far. An illegal line raises and changes nothing.
        """
        with TABLE_LOCK:
            self._table.show_line(moves, "This game" if moves is None else "Line")
            self._show()

    def close(self) -> None:
        """Close the board, and stop its searches. The game can still be played from code."""
        if table := getattr(self, "_table", None):
            with TABLE_LOCK:
                table.leave()
                table.oracle.forget()
            if self._shell:
                self._shell.events.unregister("post_execute", self._catch_up)
                self._shell = None
        super().close()

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take a change from the page. The frame is Python's alone, whatever the page writes."""
        if others := {k: v for k, v in sync_data.items() if k not in ("_frame", "_outbox")}:
            super().set_state(others)
        if "_outbox" in sync_data:
            # The inherited way holds back all notifications, those of a running cell too.
            with TABLE_LOCK, self._lock_property(_outbox=sync_data["_outbox"]):
                self._outbox = sync_data["_outbox"]

    @traitlets.observe("_outbox")
    def _answer(self, change: Any) -> None:
        with TABLE_LOCK:
            self._answering = True
            try:
                for request in self._inbox.fresh(change["new"]):
                    dispatch.handle(self._table, request)
            finally:
                self._answering = False
                self._send_frame()

    def _tick(self, _widget: object, content: object, _buffers: object) -> None:
        """The page asks for a fresh frame, and thereby lends a slice of time."""
        with TABLE_LOCK:
            # Numbered like requests, so that each page knows when its own tick is answered.
            if any(list(self._inbox.fresh([content]))):
                dispatch.tick(self._table)
            self._send_frame()

    @traitlets.observe("position")
    def _assigned(self, change: Any) -> None:
        with TABLE_LOCK:
            if change["new"] != self.game.position:
                self._table.begin(Game(change["new"]))

    def _changed(self) -> None:
        self._show()
        self.position = self.game.position

    def _show(self) -> None:
        if self._answering:
            return
        if self._throttle.take():
            self._send_frame()
        else:
            self._held_back = True

    def _catch_up(self) -> None:
        with TABLE_LOCK:
            if self._held_back:
                self._send_frame()

    def _send_frame(self) -> None:
        self._held_back = False
        self._frame = self._next_frame()

    def _next_frame(self) -> dict[str, Any]:
        self._serial += 1
        frame = write_frame(self._table) | {"serial": self._serial, "acks": self._inbox.acks}
        if self._throttle.spent and frame["tick"] is None:
            frame["tick"] = _ASK_AGAIN
        self._table.gift = None
        return frame

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle is None:
            return None
        # Shown wherever the widget cannot be, as in a notebook read with no kernel.
        return bundle[0] | {"image/svg+xml": self.game.position.to_svg()}, bundle[1]

    def __repr__(self) -> str:
        return f"SolitaireWidget({self.game!r})"
