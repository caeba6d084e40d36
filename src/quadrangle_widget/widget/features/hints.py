"""Hints on the board: one at a time, their alternatives, and Watch."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...engine.explain import headline
from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor
from ...position import Status
from ...search.advice.hints import Hint, hints
from ..protocol.controls import bar, button, keys, note
from ..protocol.frames import Bar
from ..protocol.requests import Request
from ..session import Session
from ..state import Advice, State
from .autoplay import Step, next_due, pace_buttons, pace_keys
from .play import Dismiss, play


@dataclass(frozen=True)
class Hints(Advice):
    node: Node
    hints: tuple[Hint, ...]
    index: int = 0

    @property
    def hint(self) -> Hint:
        return self.hints[self.index]

    @property
    def words(self) -> tuple[str, str]:
        return f"{headline(self.node.position.piles, self.hint.move)}.", self.hint.reason

    def move(self, node: Node) -> Move:
        return self.hint.move

    def bar(self, state: State) -> Bar:
        alone = len(self.hints) == 1
        said = bar(
            *self.words,
            button("‹", ShowHint(-1), name="Previous", disabled=alone),
            note(f"{self.index + 1} of {len(self.hints)}"),
            button("›", ShowHint(1), name="Next", disabled=alone),
            button("Watch", SwitchWatch(True)),
            button("Play it", PlayHint(str(self.hint.move)), primary=True),
        )
        return {**said, "dismiss": Dismiss(advice=True).to_wire()}


@dataclass(frozen=True)
class Watch(Hints):
    """The adviser plays its hints one after another. With no `due` it is paused."""

    due: float | None = None

    def run(self, session: Session, on: bool) -> None:
        session.advise(replace(self, due=next_due(session, on)))

    def advance(self, session: Session) -> None:
        self.step_by(session, 1)
        if isinstance(following := session.state.guide, Watch):
            following.run(session, True)

    def step_by(self, session: Session, by: int) -> None:
        if by > 0:
            session.tree.play([self.hint.move], Actor.ADVISER, at=self.node)
        else:
            session.tree.undo(Actor.ADVISER)
        node = session.tree.node
        if found := hints(node.position):
            session.advise(Watch(node, found))

    def bar(self, state: State) -> Bar:
        running, stop = self.due is not None, SwitchWatch(False)
        said = bar(
            *self.words,
            button("‹", Step(-1), name="Back", disabled=not self.node.parent),
            button("›", Step(1), name="Forward"),
            *pace_buttons(state, running),
            button("Stop", stop, primary=True),
        )
        return {**said, "keys": pace_keys(running) | keys({"Escape": stop})}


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
    repeats = True

    def apply(self, session: Session) -> None:
        show_hint(session, self.by)


@dataclass(frozen=True)
class PlayHint(Request, kind="play-hint"):
    """`move` is the hint that the player saw."""

    move: str | None = None

    def apply(self, session: Session) -> None:
        shown = session.state.advice
        if isinstance(shown, Hints) and self.move in (None, shown.hint.move):
            play(session, [shown.hint.move], shown.node)


@dataclass(frozen=True)
class SwitchWatch(Request, kind="watch"):
    on: bool

    def apply(self, session: Session) -> None:
        if isinstance(shown := session.state.advice, Hints):
            same = shown.node, shown.hints, shown.index
            session.advise(Watch(*same, next_due(session, True)) if self.on else Hints(*same))
