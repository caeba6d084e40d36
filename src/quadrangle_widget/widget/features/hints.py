"""Hints on the board: one at a time, their alternatives, and Watch."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...engine.explain import headline
from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor
from ...position import Status
from ...search.advice.hints import Hint, hints
from ..protocol.controls import bar, button, note
from ..protocol.frames import Bar
from ..protocol.requests import Request
from ..session import Session
from ..state import Advice, State
from .autoplay import Run, next_due


@dataclass(frozen=True)
class Hints(Advice):
    node: Node
    hints: tuple[Hint, ...]
    index: int = 0
    due: float | None = None

    @property
    def hint(self) -> Hint:
        return self.hints[self.index]

    def move(self, node: Node) -> Move:
        return self.hint.move

    def run(self, session: Session, on: bool) -> None:
        session.advise(replace(self, due=next_due(on)))

    def advance(self, session: Session) -> None:
        session.tree.play([self.hint.move], Actor.ADVISER, at=self.node)
        node = session.tree.node
        if found := hints(node.position):
            session.advise(Hints(node, found, due=next_due(True)))

    def bar(self, state: State) -> Bar:
        said = f"{headline(self.node.position.piles, self.hint.move)}.", self.hint.reason
        if self.due is not None:
            return bar(*said, button("Stop", Run(False), primary=True))
        alone = len(self.hints) == 1
        return bar(
            *said,
            button("‹", ShowHint(-1), name="Previous", disabled=alone),
            note(f"Hint {self.index + 1} of {len(self.hints)}"),
            button("›", ShowHint(1), name="Next", disabled=alone),
            button("Watch", Run(True)),
            button("Play it", PlayHint(str(self.hint.move)), primary=True),
        )


def show_hint(session: Session, by: int = 1) -> Hint | None:
    session.say(None)
    shown, node = session.state.advice, session.tree.node
    if isinstance(shown, Hints) and shown.node is node:
        shown = Hints(node, shown.hints, (shown.index + by) % len(shown.hints))
    elif found := hints(node.position):
        shown = Hints(node, found)
        session.note_help()
    else:
        if node.position.status == Status.PLAYING:
            session.say(bar("No hint.", "No way on was found, though none is ruled out."))
        return None
    # A replay that is playing would take the hint away, or go on unasked after it.
    session.state.mode.run(session, False)
    session.advise(shown)
    return shown.hint


@dataclass(frozen=True)
class ShowHint(Request, kind="hint"):
    by: int = 1

    def apply(self, session: Session) -> None:
        show_hint(session, self.by)


@dataclass(frozen=True)
class PlayHint(Request, kind="play-hint"):
    """`move` is the hint that the player saw."""

    move: str | None = None

    def apply(self, session: Session) -> None:
        shown = session.state.advice
        if isinstance(shown, Hints) and self.move in (None, shown.hint.move):
            session.play([shown.hint.move], at=shown.node)
