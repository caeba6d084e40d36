"""Stepping through a line: the player's own game, or one that is shown. It is only looking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor
from ...game.node import line_to
from ...game.tree import STATE_LOCK, Place
from ...position import Status
from ..protocol.controls import bar, button, keys, slider
from ..protocol.frames import Bar
from ..protocol.requests import Request
from ..session import Session
from ..state import Mode, Snapshot
from ..view.commentary import last_move, quoted_comment
from .autoplay import Run, Step, next_due, pace_buttons, pace_keys


@dataclass(frozen=True)
class ReplayMode(Mode):
    """It lasts while the game stays on `line`, so to play the marked move is to step on."""

    title: str
    line: Sequence[Node]
    # Where the game stood before the replay.
    left: Place
    replayed: frozenset[Node] = frozenset()
    due: float | None = None

    def lasts_at(self, node: Node, *, played: bool) -> bool:
        # To play the last move oneself is to finish the line, and perhaps to win.
        ended = not node.tree.holds(self.line[-1]) or (played and node is self.line[-1])
        return node in self.replayed and not ended

    def move(self, node: Node) -> Move | None:
        ahead = node in self.replayed and node is not self.line[-1]
        return self.line[self.step_of(node) + 1].move if ahead else None

    def run(self, session: Session, on: bool) -> None:
        runs = on and bool(self.move(session.tree.node))
        session.set_mode(replace(self, due=next_due(session, runs)))

    def advance(self, session: Session) -> None:
        self.go_to(session, self.step_of(session.tree.node) + 1, Actor.ADVISER)
        session.state.mode.run(session, True)

    def step_by(self, session: Session, by: int) -> None:
        Seek(self.step_of(session.tree.node) + by).apply(session)

    def step_of(self, node: Node) -> int:
        return node.number - self.line[0].number

    def go_to(self, session: Session, step: int, by: Actor) -> None:
        session.tree.go_to(self.line[max(0, min(step, len(self.line) - 1))], by)

    def bar(self, state: Snapshot) -> Bar | None:
        node, move = state.node, self.move(state.node)
        step, steps, running = self.step_of(node), len(self.line) - 1, self.due is not None
        if move:
            headline = f"{self.title}, move {step + 1} of {steps}."
            text = state.position.explain(move)
        elif said := state.base.bar(state):  # a lesson has more to say at the end
            return said
        else:
            headline, text = f"{self.title}: the end.", " ".join(last_move(node))
        said = bar(
            headline,
            quoted_comment(node) or text,
            button("‹", Step(-1), name="Back", disabled=not step),
            slider("Move", step, steps, Seek(step)),
            button("›", Step(1), name="Forward", disabled=not move),
            *pace_buttons(state, running, ended=not move),
            button("Take over", TakeOver(), disabled=state.position.status == Status.WON),
            button("Done", EndReplay(), primary=True),
        )
        ends = keys({"Home": Seek(0), "End": Seek(steps)})
        stop = keys({"Escape": Run(False)} if running else {})
        return {**said, "keys": pace_keys(running) | ends | stop}


def replay_game(session: Session, by: Actor) -> None:
    with STATE_LOCK:
        line = line_to(session.tree.played.end)
    if len(line) == 1:
        raise ValueError("There are no moves to step through")
    left = _left(session)
    if by is Actor.PLAYER:
        session.study_if_lost()
    _begin(session, "This game", line, left)
    session.tree.look_at(Place(line[0], line[-1]), by)


def show_line(session: Session, moves: Sequence[str], title: str, by: Actor) -> None:
    """Lay out moves from where the game stands, as a branch beside the player's own."""
    if not moves:
        raise ValueError("There are no moves to step through")
    left = _left(session)
    line = session.tree.show(moves, by)
    _begin(session, title, line, left)
    if line[-1].shown:
        session.note_help()


def _left(session: Session) -> Place:
    """One replay may follow another, and Done still leads back to before the first."""
    replay, tree = session.state.find(ReplayMode), session.tree
    return replay.left if replay else tree.place if tree.is_studied else tree.played


def _begin(session: Session, title: str, line: list[Node], left: Place) -> None:
    session.say(None)
    session.set_mode(ReplayMode(title, line, left, frozenset(line)))


@dataclass(frozen=True)
class ReplayGame(Request, kind="replay-game"):
    def apply(self, session: Session) -> None:
        replay_game(session, Actor.PLAYER)


@dataclass(frozen=True)
class Seek(Request, kind="seek"):
    value: int

    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode, ReplayMode):
            mode.run(session, False)
            mode.go_to(session, self.value, Actor.PLAYER)


@dataclass(frozen=True)
class TakeOver(Request, kind="take-over"):
    """End the replay, and stay where it has got to."""

    def apply(self, session: Session) -> None:
        session.end_mode(ReplayMode)


@dataclass(frozen=True)
class EndReplay(Request, kind="end-replay"):
    """Return to where the player was before it."""

    def apply(self, session: Session) -> None:
        if replay := session.state.find(ReplayMode):
            session.end_mode(ReplayMode)
            if session.state.modes[1:] or replay.left.node is not session.tree.played.node:
                session.tree.look_at(replay.left, Actor.PLAYER)
            else:
                session.come_back()
