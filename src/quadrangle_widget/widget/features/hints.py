"""Hints on the board: one at a time, their alternatives, and Watch."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ...engine.explain import headline
from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor
from ...position import Status
from ...search.advice.hints import Hint
from .. import coach_job
from ..protocol.controls import bar, button, keys, note
from ..protocol.frames import Bar
from ..protocol.requests import Request
from ..session import Session
from ..state import PLAYING, Advice, State
from .autoplay import Step, next_due, pace_buttons, pace_keys
from .play import Dismiss, play


@dataclass(frozen=True)
class Hints(Advice):
    """With no `hints` yet, they are being worked out, and the player may play on meanwhile."""

    node: Node
    hints: tuple[Hint, ...] = ()
    index: int = 0

    @property
    def hint(self) -> Hint | None:
        return self.hints[self.index] if self.hints else None

    @property
    def busy(self) -> bool:
        return not self.hints

    @property
    def words(self) -> tuple[str, str]:
        if self.hint is None:
            return "Thinking…", ""
        return f"{headline(self.node.position.piles, self.hint.move)}.", self.hint.reason

    def move(self, node: Node) -> Move | None:
        return self.hint.move if self.hint else None

    def work(self, session: Session) -> None:
        if self.busy:
            self.think(session, coach_job.SLICE)

    def think(self, session: Session, seconds: float) -> None:
        found = session.coach.hints(self.node, seconds)
        if found is None or session.state.advice is not self:
            return
        if found:
            # Watch gives its whole pause to reading the reason.
            shown = replace(self, hints=found)
            session.advise(shown)
            shown.run(session, self.due is not None)
            session.note_help()
            return
        session.advise(None)
        if self.node.position.status == Status.PLAYING:
            ranking = session.coach.ranking(self.node, math.inf)
            proved = "No series of moves banks another card."
            unknown = "No way on was found, though none is ruled out."
            session.say(bar("No hint.", proved if ranking and ranking[0].exact else unknown))

    def bar(self, state: State) -> Bar:
        alone, move = len(self.hints) <= 1, self.move(self.node)
        said = bar(
            *self.words,
            button("‹", ShowHint(-1), name="Previous", disabled=alone),
            note(f"{self.index + 1} of {len(self.hints) or '…'}"),
            button("›", ShowHint(1), name="Next", disabled=alone),
            button("Watch", SwitchWatch(True)),
            button("Play it", PlayHint(move and str(move)), primary=True, disabled=not move),
        )
        return {**said, "dismiss": Dismiss(advice=True).to_wire()}


@dataclass(frozen=True)
class Watch(Hints):
    """The adviser plays its hints one after another. With no `due` it is paused."""

    due: float | None = None

    def run(self, session: Session, on: bool) -> None:
        session.advise(replace(self, due=next_due(session, on)))

    def advance(self, session: Session) -> None:
        if not self.busy:
            self.step_by(session, 1)
            if isinstance(following := session.state.guide, Watch):
                following.run(session, True)

    def step_by(self, session: Session, by: int) -> None:
        if by <= 0:
            session.tree.undo(Actor.ADVISER)
        # A quick second click waits for its hint, so that no step is lost.
        elif found := self.hints[self.index :] or session.coach.hints(self.node, math.inf):
            session.tree.play([found[0].move], Actor.ADVISER, at=self.node)
        session.advise(following := Watch(session.tree.node))
        following.work(session)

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


def show_hint(session: Session, by: int, seconds: float) -> None:
    """If it takes longer than `seconds`, it comes with a later tick."""
    session.say(None)
    shown, node = session.state.advice, session.tree.node
    if isinstance(shown, Hints) and shown.node is node and shown.hints:
        offer_hints(session, Hints(node, shown.hints, (shown.index + by) % len(shown.hints)))
    else:
        offer_hints(session, shown := Hints(node))
        shown.think(session, seconds)


def offer_hints(session: Session, hints: Hints) -> None:
    # A replay that is playing would take the hint away, or go on unasked after it.
    session.state.mode.run(session, False)
    session.advise(hints)


def _on_show(session: Session) -> Hints | None:
    """The hints that were asked for, or else the coach's."""
    if isinstance(shown := session.state.advice, Hints):
        return shown
    coach, node = session.coach.status, session.tree.node
    on_the_bar = coach and coach.node is node and session.state.mode is PLAYING
    return Hints(node, coach.hints) if coach and on_the_bar and coach.hints else None


@dataclass(frozen=True)
class ShowHint(Request, kind="hint"):
    by: int = 1
    repeats = True

    def apply(self, session: Session) -> None:
        show_hint(session, self.by, coach_job.SLICE)


@dataclass(frozen=True)
class PlayHint(Request, kind="play-hint"):
    """`move` is the hint that the player saw."""

    move: str | None = None

    def apply(self, session: Session) -> None:
        # A key may come quickly after the one that asked for the hint.
        if (asked := _on_show(session)) and asked.busy:
            asked.think(session, math.inf)
        shown = _on_show(session)
        if shown and shown.hint and self.move in (None, shown.hint.move):
            play(session, [shown.hint.move], shown.node)


@dataclass(frozen=True)
class SwitchWatch(Request, kind="watch"):
    on: bool

    def apply(self, session: Session) -> None:
        if shown := _on_show(session):
            same = shown.node, shown.hints, shown.index
            session.advise(Watch(*same, next_due(session, True)) if self.on else Hints(*same))
