"""Hints on the board: a plan to step through or play whole, its alternatives, and Watch."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from itertools import islice
from typing import TypeVar

from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor
from ...game.following import spots_to_name, until_a_guess
from ...game.node import first_of_step
from ...position import Status
from ...search.advice.hints import Advised, Hint
from ...search.advice.options import ABOUT_EQUAL
from .. import job
from ..coach_job import CoachJob
from ..protocol.controls import bar, button, keys, note, spare
from ..protocol.frames import Bar, Control
from ..protocol.requests import Request
from ..session import Session
from ..state import PLAYING, Advice, Mode, State
from ..view.plans import ShownPlan
from .autoplay import Step, next_due, pace_buttons, pace_keys
from .games import NewDeal
from .panels import OpenPanel
from .play import Dismiss, play

_H = TypeVar("_H", bound="Hints")

WHY = OpenPanel("why")
# A plan that is under way gives way only to one that is this much better.
_BETTER = ABOUT_EQUAL / 2


@dataclass(frozen=True)
class Hints(Advice):
    """With no `hints` yet, they are being worked out, and the player may play on meanwhile.

    `under_way` is the plan that led here. `is_changed` is set if a better one has taken its place.
    """

    node: Node
    hints: tuple[Hint, ...] = ()
    index: int = 0
    under_way: ShownPlan | None = None
    is_changed: bool = False
    is_asked: bool = False

    @property
    def hint(self) -> Hint | None:
        return self.hints[self.index] if self.hints else None

    @property
    def plan(self) -> ShownPlan | None:
        if self.under_way and not self.index:
            return self.under_way
        return ShownPlan(self.node, self.hint.plan, self.hint.chance or 0) if self.hint else None

    @property
    def step(self) -> tuple[Move, ...]:
        """What Play it plays."""
        moves = next(self.plan.steps_at(self.node)).moves if self.plan else ()
        return tuple(until_a_guess(self.node.position, moves))

    @property
    def busy(self) -> bool:
        return not self.hints

    @property
    def is_lost(self) -> bool:
        return bool(self.hints) and self.hints[0].chance == 0

    @property
    def words(self) -> tuple[str, str]:
        if self.plan is None:
            return "Thinking…", ""
        step, hint = next(self.plan.steps_at(self.node)).words, self.hint
        if hint and self.index and (self.hints[0].chance or 0) - (hint.chance or 0) >= ABOUT_EQUAL:
            step = f"Weaker: {step}"
        elif self.is_changed and not self.index:
            step = f"A better plan: {step}"
        return f"{step}.", hint.reason if hint else ""

    def move(self, node: Node) -> Move | None:
        return next(iter(self.step), None)

    def at(self, node: Node, mode: Mode) -> Advice | None:
        """In plain play it goes along its plan, by a move or by Undo."""
        if node is self.node:
            return self
        if mode is not PLAYING or not (plan := self.plan):
            return None
        if plan.rest_at(node):
            return Hints(node, under_way=plan)
        # Cards that were banked for the player have taken the game off the plan.
        return Hints(node) if plan.rest_at(first_of_step(node)) else None

    def work(self, session: Session) -> None:
        if self.busy:
            self.think(session, job.SLICE)

    def think(self, session: Session, seconds: float) -> None:
        advised = session.job(CoachJob).advised(self.node, seconds)
        if advised is None or session.state.advice is not self:
            return
        if advised.hints:
            # Watch gives its whole pause to reading the reason.
            session.advise(shown := self._given(advised))
            shown.note_shown(session)
            shown.run(session, self.due is not None)
            session.note_help()
        elif self.node.position.status == Status.PLAYING:
            session.advise(NoWayOn(self.node, is_proved=advised.ranking[0].exact))
        else:
            session.advise(None)

    def note_shown(self, session: Session) -> None:
        if self.plan:
            session.recorder.note_hinted(self.node, self.plan.rest_at(self.node))

    def _given(self: _H, advised: Advised) -> _H:
        best, old = advised.ranking[0], self.under_way
        if old and (rest := old.rest_at(self.node)) == best.plan:
            return replace(self, hints=advised.hints, under_way=old._replace(chance=best.chance))
        if old:
            # Under some house rules a hint has no chance to be remembered by.
            chance = old.chance or advised.option_for(rest[0]).chance
            if not (best.chance >= chance + _BETTER or best.chance == 1 > chance):
                return replace(self, hints=advised.keeping_to(rest).hints)
        plan = ShownPlan(self.node, best.plan, best.chance)
        return replace(self, hints=advised.hints, under_way=plan, is_changed=bool(old))

    def bar(self, state: State) -> Bar:
        alone, move, leave = len(self.hints) <= 1, self.move(self.node), Dismiss(advice=True)
        back = button("‹", ShowHint(-1), name="Previous", disabled=alone)
        said = bar(
            *self.words,
            back if self.index else spare(back),
            spare(note(f"{self.index + 1} of {len(self.hints) or '…'}")),
            spare(button("›", ShowHint(1), name="Next", disabled=alone)),
            button("Why?", WHY),
            spare(button("Watch", SwitchWatch(True))),
            button("Play it", PlayHint(move and str(move)), primary=True, disabled=not move),
        )
        whole = button("Play all", PlayHint(move and str(move), whole=True))
        said = self._with_plan(said, whole, button("✕", leave, name="Leave the plan"))
        return {**said, "dismiss": leave.to_wire()}

    def _with_plan(self, said: Bar, *controls: Control) -> Bar:
        if not self.plan or self.plan.length == 1:
            return said
        return {**said, "plan": {"steps": self.plan.notes(self.node), "controls": list(controls)}}


@dataclass(frozen=True)
class NoWayOn(Advice):
    """The search finds no card to bank or to turn, in a game that is not yet stuck."""

    node: Node
    is_proved: bool

    @property
    def is_lost(self) -> bool:
        return True

    def bar(self, state: State) -> Bar:
        proved = "No moves can get another card to a foundation."
        unknown = "No way on was found, though none is ruled out."
        said = bar("No hint.", proved if self.is_proved else unknown, button("New deal", NewDeal()))
        return {**said, "dismiss": Dismiss(advice=True).to_wire()}


@dataclass(frozen=True)
class Watch(Hints):
    """The adviser plays its plans a step at a time. With no `due` it is paused."""

    due: float | None = None

    @property
    def is_lost(self) -> bool:
        return False  # its own buttons stay

    def at(self, node: Node, mode: Mode) -> Advice | None:
        return self if node is self.node else None

    def run(self, session: Session, on: bool) -> None:
        session.advise(replace(self, due=next_due(session, on)))

    def advance(self, session: Session) -> None:
        if not self.busy:
            self.step_by(session, 1)
            if isinstance(following := session.state.guide, Watch):
                following.run(session, True)

    def step_by(self, session: Session, by: int) -> None:
        shown: Hints = self
        if by <= 0:
            session.tree.undo(Actor.ADVISER)
        else:
            # A quick second click waits for its hint, so that no step is lost.
            advised = session.job(CoachJob).advised(self.node, math.inf) if self.busy else None
            shown = self._given(advised) if advised and advised.hints else self
            if shown.hints:
                session.tree.play(shown.step, Actor.ADVISER, joined=True, at=self.node)
        node, plan = session.tree.node, shown.plan
        session.advise(
            following := Watch(node, under_way=plan if plan and plan.rest_at(node) else None)
        )
        following.work(session)

    def bar(self, state: State) -> Bar:
        return self._with_plan(watch_bar(state, self.words, self.due, SwitchWatch(False)))


def watch_bar(state: State, words: tuple[str, str], due: float | None, stop: Request) -> Bar:
    running = due is not None
    said = bar(
        *words,
        button("‹", Step(-1), name="Back", disabled=not state.node.parent),
        button("›", Step(1), name="Forward"),
        *pace_buttons(state, running),
        button("Stop", stop, primary=True),
    )
    return {**said, "keys": pace_keys(running) | keys({"Escape": stop})}


def show_hint(session: Session, by: int | None, seconds: float) -> None:
    """With None, the next of those that were asked for: one that came by itself is shown again.

    If it takes longer than `seconds`, it comes with a later tick.
    """
    session.say(None)
    shown, node = _on_show(session), session.tree.node
    if not (shown and shown.node is node):
        shown = Hints(node)
    index = (shown.index + (shown.is_asked if by is None else by)) % (len(shown.hints) or 1)
    asked = Hints(node, shown.hints, index, shown.under_way, shown.is_changed, is_asked=True)
    offer_hints(session, asked)
    if asked.busy:
        asked.think(session, seconds)


def offer_hints(session: Session, hints: Hints) -> None:
    # A replay that is playing would take the hint away, or go on unasked after it.
    session.state.mode.run(session, False)
    session.advise(hints)
    hints.note_shown(session)


def _on_show(session: Session) -> Hints | None:
    """The hints that were asked for, or else the coach's."""
    if isinstance(shown := session.state.advice, Hints):
        return shown
    coach, node = session.job(CoachJob).status, session.tree.node
    on_the_bar = coach and coach.node is node and session.state.mode is PLAYING
    return Hints(node, coach.hints) if coach and on_the_bar and coach.hints else None


@dataclass(frozen=True)
class ShowHint(Request, kind="hint"):
    by: int | None = None
    repeats = True

    def apply(self, session: Session) -> None:
        show_hint(session, self.by, job.SLICE)


@dataclass(frozen=True)
class ChooseHint(Request, kind="choose-hint"):
    """Show any legal move as a hint, with its plan and its reason."""

    move: str

    def apply(self, session: Session) -> None:
        node = session.tree.node
        if self.move not in node.position.legal_moves or session.state.mode.asks_for_move(node):
            return
        if advised := session.job(CoachJob).advised(node, math.inf):
            move, hints = node.position.move(self.move), advised.hints
            if move not in (hint.move for hint in hints):
                hints += (advised.hint_for(move),)
            offer_hints(session, Hints(node, hints, [hint.move for hint in hints].index(move)))
            session.note_help()


@dataclass(frozen=True)
class PlayHint(Request, kind="play-hint"):
    """`move` is the hint that the player saw. With `whole`, each step is played in turn."""

    move: str | None = None
    whole: bool | None = None

    def apply(self, session: Session) -> None:
        # A key may come quickly after the one that asked for the hint.
        if (asked := _on_show(session)) and asked.busy:
            asked.think(session, math.inf)
        shown = _on_show(session)
        if not (shown and shown.plan and self.move in (None, shown.step[0])):
            return
        session.advise(shown)
        node = shown.node
        *steps, last = islice(shown.plan.steps_at(node), None if self.whole else 1)
        for step in steps:
            session.tree.play(
                until_a_guess(node.position, step.moves), Actor.PLAYER, joined=True, at=node
            )
            node = session.tree.node
            if spots_to_name(node.position, node.move):
                return
        play(session, last.moves, node)
        session.state.guide.work(session)


@dataclass(frozen=True)
class SwitchWatch(Request, kind="watch"):
    on: bool

    def apply(self, session: Session) -> None:
        if self.on and not _on_show(session):
            show_hint(session, None, job.SLICE)
        if shown := _on_show(session):
            same = shown.node, shown.hints, shown.index, shown.under_way, shown.is_changed
            session.advise(Watch(*same, due=next_due(session, True)) if self.on else Hints(*same))
