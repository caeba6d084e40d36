"""Watching a policy of the user's own play the game on the table."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from ...engine.moves import Move
from ...experiments.playout import LOOP_VISITS, PolicyError, choose, policy_rng
from ...experiments.policies import Policy, read_policy
from ...game import Node
from ...game.events import Actor
from ...position import Position, Status
from ..protocol.controls import bar
from ..protocol.frames import Bar
from ..session import Session
from ..state import PLAYING, Advice, Snapshot
from .autoplay import next_due
from .hints import watch_bar
from .play import Dismiss
from .replay import ReplayMode


class _Player:
    """It is asked once at each node, so that Back and Forward do not change its game."""

    def __init__(self, policy: Policy, name: str, seed: int | None) -> None:
        self.name = name
        self._policy, self._rng = policy, policy_rng(seed)
        self._moves: dict[Node, Move] = {}
        self._visits: Counter[Position] = Counter()

    def move_at(self, node: Node) -> Move:
        if node not in self._moves:
            self._visits[node.position] += 1
            if self._visits[node.position] >= LOOP_VISITS:
                raise PolicyError(f"goes in circles: it has been here {LOOP_VISITS} times")
            self._moves[node] = choose(self._policy, node.position, self._rng)
        return self._moves[node]


@dataclass(frozen=True)
class PolicyWatch(Advice):
    """With no `due` it is paused. It lapses when anyone else moves the game."""

    node: Node
    player: _Player
    chosen: Move
    due: float | None

    def move(self, node: Node) -> Move | None:
        return self.chosen

    def run(self, session: Session, on: bool) -> None:
        session.advise(replace(self, due=next_due(session, on)))

    def advance(self, session: Session) -> None:
        self._play(session, runs=True)

    def step_by(self, session: Session, by: int) -> None:
        if by > 0:
            self._play(session, runs=False)
        else:
            session.tree.undo(Actor.ADVISER)
            self._go_on(session, runs=False)

    def bar(self, state: Snapshot) -> Bar:
        words = f"Watching {self.player.name}.", self.node.position.explain(self.chosen)
        return watch_bar(state, words, self.due, Dismiss(advice=True))

    def _play(self, session: Session, *, runs: bool) -> None:
        session.tree.play([self.chosen], Actor.ADVISER, at=self.node)
        self._go_on(session, runs=runs)

    def _go_on(self, session: Session, *, runs: bool) -> None:
        # An observer of the move may have dealt again, closed the board or opened the editor.
        if session in self.node.tree.events.listeners and session.state.mode is PLAYING:
            _show_next(session, self.player, runs=runs)


def watch_policy(session: Session, given: Policy | str) -> None:
    policy, state = read_policy(given, session.game.rules), session.state
    if any(not (mode is PLAYING or isinstance(mode, ReplayMode)) for mode in state.modes):
        raise ValueError("Leave the lesson, review or editor first: a policy plays a plain game")
    if (status := session.game.position.status) != Status.PLAYING:
        raise ValueError(f"This game is {status}, so there is nothing to watch: restart it first")
    name = given if isinstance(given, str) else getattr(policy, "__name__", "")
    name = name[:40] if name.isidentifier() else "your policy"
    session.end_mode(ReplayMode)
    session.say(None)
    _show_next(session, _Player(policy, name, session.game.seed), runs=True)


def _show_next(session: Session, player: _Player, *, runs: bool) -> None:
    node = session.tree.node
    session.advise(None)
    if node.position.status != Status.PLAYING:
        return
    try:
        move = player.move_at(node)
    except PolicyError as failure:
        session.say(bar("Stopped.", f"{player.name} {str(failure).rstrip('.')}.", tone="bad"))
        return
    # The player may have moved while the policy thought.
    if session.tree.node is node:
        session.advise(PolicyWatch(node, player, move, next_due(session, runs)))
        session.recorder.note_hinted(node, [move])
        session.note_help()
