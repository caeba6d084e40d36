"""The widget itself."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from dataclasses import replace
from importlib.resources import files
from typing import Any

import anywidget
import traitlets
from IPython.core.getipython import get_ipython

from ..engine.errors import quoted
from ..engine.resolve import split_line
from ..engine.rules import Rules
from ..experiments.policies import Policy
from ..formats.marks import Arrows, Places
from ..game import Game
from ..game.events import Actor
from ..position import Position, Status
from ..search.advice.hints import Hint
from ..teaching.lesson import Lesson
from .connection import Connection
from .features.editor.requests import Edit
from .features.hints import Hints, ShowHint, show_hint
from .features.lessons.mode import lesson_mode
from .features.mistakes import resume_review
from .features.policy_watch import watch_policy
from .features.replay import replay_game, show_line
from .protocol.controls import bar
from .protocol.frames import Frame
from .session import Session
from .state import PLAYING

_STATIC = files(__package__).joinpath("static")
_MEANT = {
    "game": 'give the game first, as in SolitaireWidget("corona")',
    "rules": 'give the rules first, as in SolitaireWidget("corona")',
    "lesson": "give the lesson first, as in SolitaireWidget(lesson)",
    "deal": "a deal number is given as seed=7",
}
_HEIGHTS = range(200, 4001)


def _read_height(height: object) -> int | None:
    """Widgets are often given sizes as CSS, so "480px" does as well as 480."""
    text = str(height).removesuffix("px").removesuffix(".0")
    if height is None or (text.isdecimal() and len(text) < 5 and int(text) in _HEIGHTS):
        return None if height is None else int(text)
    raise ValueError(f"height is from 200 to 4000 pixels, or None to fit, not {quoted(height)}")


def _as_text(frame: Frame) -> str:
    return json.dumps(frame, separators=(",", ":"))


class SolitaireWidget(anywidget.AnyWidget):
    """The board. Start it from a game's name, `Rules`, a `Position`, a `Game` or a `Lesson`.

    `seed` is a deal number. With `record=False` the board writes nothing to the records.
    `position` is a trait: observe it, link it, or assign a position to play from there.
    `banked` and `status` are read-only traits that follow it.
    `height`, a keyword and a trait, is in pixels; with None the board fits the window.

    >>> w = qw.SolitaireWidget("quadrangle", seed=7)
    >>> w.game.play("draw")
    >>> len(w.position.waste), w.banked, w.status
    (1, 1, 'playing')
    """

    _esm = _STATIC.joinpath("board.js").read_text(encoding="utf-8")
    _css = _STATIC.joinpath("board.css").read_text(encoding="utf-8")
    # Each has one writer: Python the frame, and the page the outbox.
    # The frame goes as JSON text, which the hosts pass on without walking through it.
    _frame = traitlets.Unicode().tag(sync=True)
    _outbox = traitlets.Any([]).tag(sync=True, echo_update=False)

    # None goes as 0, because JupyterLite drops a None from a message.
    height = traitlets.Any(None).tag(sync=True, to_json=lambda height, _: height or 0)
    position = traitlets.Instance(Position)
    banked = traitlets.Int(read_only=True)
    status = traitlets.Instance(Status, read_only=True)

    # While the three traits are being set, their notifications wait here.
    _held: list[Any] | None = None
    _shown: Position | None = None
    _shell: Any = None
    _closed = True

    def __init__(
        self,
        start: Rules | Position | Game | Lesson | str = "quadrangle",
        *,
        seed: int | str | None = None,
        record: bool = True,
        **kwargs: Any,
    ) -> None:
        start = kwargs.pop("position", start)
        for name in kwargs:
            if not self.has_trait(name) and name not in ("comm", "model_id"):
                meant = _MEANT.get(name, "it takes what to start from, seed, record and height")
                raise TypeError(f"SolitaireWidget has no argument {name!r}: {meant}")
        kwargs["height"] = _read_height(kwargs.get("height"))
        if isinstance(start, Game | Lesson) and seed is not None:
            raise ValueError(f"A {type(start).__name__} has its cards already: give no seed")
        mode = PLAYING
        if isinstance(start, Lesson):
            mode = replace(lesson_mode(start), offers_to_resume=True)
            start = mode.new_game()
        game = start if isinstance(start, Game) else Game(start, seed=seed)
        self._session = Session(game, mode, record=record)
        self._connection = Connection(self._session, self._send_frame)
        self._closed, self._shown = False, game.position
        self.set_trait("banked", game.position.banked)
        self.set_trait("status", game.position.status)
        frame = _as_text(self._connection.next_frame())
        super().__init__(_frame=frame, position=self._shown, **kwargs)
        self._session.listen(on_move=self._moved, on_redraw=self._connection.redraw)
        self.on_msg(lambda _widget, content, _buffers: self._connection.tick(content))
        self._shell = get_ipython()
        if self._shell:
            self._shell.events.register("post_execute", self._connection.catch_up)

    @property
    def game(self) -> Game:
        """The game on the board: one history for mouse and code. A new deal is a new `Game`."""
        return self._session.game

    def hint(self) -> Hint | None:
        """Show the next hint on the board and return it; None if there is none.

        In a lesson it aims at the step's goal.
        """
        session = self._session
        if not session.answers(ShowHint()):
            show_hint(session, None, math.inf)
        session.step_log.save()
        self._connection.redraw()
        return shown.hint if isinstance(shown := session.state.guide, Hints) else None

    def edit(self) -> None:
        """Open the editor on the position now. Play begins a new `game`, and Cancel keeps this."""
        Edit().apply(self._session)
        self._connection.redraw()

    def mark(self, *, arrows: Arrows = (), highlights: Places = ()) -> None:
        """Draw on the position now, in place of what was there. It is saved with `game.node`.

        `arrows` are moves, legal or not, or any two piles, as in "s-3". `highlights` are cards,
        piles, or a card in a pile, as in "10C@3".
        """
        self.game.node.mark(arrows, highlights)

    def step_through(self, moves: str | Iterable[str] | None = None) -> None:
        """Lay out a line from the position now, as a branch to be stepped through on the board.

        With no moves, step through the game so far. Looking erases no move and changes no record.
        An illegal line raises and changes nothing.
        """
        if moves is None:
            replay_game(self._session, Actor.CODE)
        else:
            show_line(self._session, split_line(moves), "Line", Actor.CODE)
        self._connection.redraw()

    def watch(self, policy: Policy | str) -> None:
        """Let a policy play on from the position now, a move at a time, until you stop it.

        It is one that `evaluate` takes, and sees only a `View`. The game counts as helped.
        """
        if self._closed:
            raise ValueError("This board is closed")
        watch_policy(self._session, policy)
        self._connection.redraw()

    def close(self) -> None:
        """Close the board, and stop its searches. The game can still be played from code."""
        if not self._closed:
            self._closed = True
            self._session.advise(None)
            self._session.close()
            if self._shell:
                self._shell.events.unregister("post_execute", self._connection.catch_up)
        super().close()
        # ipywidgets sets this to None, but a closed board can still be shown as a picture.
        self.__dict__.pop("_repr_mimebundle_", None)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take a change from the page. The frame is Python's alone, whatever the page writes."""
        if others := {k: v for k, v in sync_data.items() if k not in ("_frame", "_outbox")}:
            super().set_state(others)
        if "_outbox" in sync_data:
            # The inherited way holds back all notifications, those of a running cell too.
            with self._lock_property(_outbox=sync_data["_outbox"]):
                self._outbox = sync_data["_outbox"]

    def notify_change(self, change: Any) -> None:
        if self._held is not None and change["name"] in ("position", "banked", "status"):
            self._held.append(change)
        else:
            super().notify_change(change)

    @traitlets.validate("height")
    def _check_height(self, proposal: Any) -> int | None:
        return _read_height(proposal["value"])

    @traitlets.observe("_outbox")
    def _answer(self, change: Any) -> None:
        self._connection.answer(change["new"])

    @traitlets.observe("position")
    def _assigned(self, change: Any) -> None:
        if change["new"] is not self._shown and change["new"] != self.game.position:
            self._session.begin(Game(change["new"]))

    def _send_frame(self, frame: Frame) -> None:
        self._frame = _as_text(frame)

    def _moved(self) -> None:
        self._connection.redraw()
        errors = []
        for change in self._follow():
            try:
                # An observer may have assigned another position, and so overtaken this.
                if getattr(self, change["name"]) == change["new"]:
                    super().notify_change(change)
            except Exception as error:  # the other traits' observers are still told
                errors.append(error)
        if errors:
            raise errors[0]

    def _follow(self) -> list[Any]:
        """Set the traits together, so that no observer sees one of them behind the others."""
        position = self._shown = self._session.state.position
        status, changes = position.status, list[Any]()
        try:
            self._held = changes
            self.position = position
            self.set_trait("banked", position.banked)
            self.set_trait("status", status)
        finally:
            self._held = None
        return changes

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        # A closed board has no model for a page to show.
        closed = {"text/plain": repr(self)}, dict[str, Any]()
        bundle = closed if self._closed else super()._repr_mimebundle_(**kwargs)
        if bundle is None:
            return None
        # Shown wherever the widget cannot be, as in a notebook read with no kernel.
        return bundle[0] | {"image/svg+xml": self.game.position.to_svg()}, bundle[1]

    def __repr__(self) -> str:
        return f"SolitaireWidget({self.game!r})"


def greet_after_a_reload(board: SolitaireWidget, trouble: str) -> None:
    """Go on with any review, which in a notebook is only offered, and tell of any trouble."""
    resume_review(session := board._session)  # noqa: SLF001
    if trouble:
        session.say(bar("Your file is not on the table.", trouble[:600], tone="bad"))
    board._connection.redraw()  # noqa: SLF001
