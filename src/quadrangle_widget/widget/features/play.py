"""The player's moves, and taking them back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ...engine.moves import DRAW, Move
from ...engine.safe_banking import safe_banks
from ...game import Node
from ...game.events import Actor
from ...game.following import until_a_guess
from ...game.game import finish
from ...position import Status
from ..protocol.controls import bar
from ..protocol.requests import Request
from ..session import Session
from ..state import PLAYING


def play(session: Session, moves: Sequence[Move], at: Node | None = None) -> None:
    """Play one gesture's moves, and bank what the player has asked to have banked: one Undo.

    With `at`, they are refused if the game has left that node.
    """
    mode, node = session.state.mode, at or session.tree.node
    banks = session.state.has_shortcuts and session.autosave.status.settings["auto_bank"]
    # A card that is taken back would only be banked again, and a replay has its own next move.
    if banks and not moves[0].card and [mode.move(node)] != list(moves):
        after = node.position.after(moves[0] if len(moves) == 1 else moves)
        moves, at = [*moves, *safe_banks(after.referee, after.piles)], node
    session.tree.play(until_a_guess(node.position, moves), Actor.PLAYER, joined=True, at=at)


@dataclass(frozen=True)
class Draw(Request, kind="draw"):
    def apply(self, session: Session) -> None:
        play(session, [DRAW])


@dataclass(frozen=True)
class Undo(Request, kind="undo"):
    repeats = True

    def apply(self, session: Session) -> None:
        if not session.tree.undo(Actor.PLAYER):
            return
        state = session.state
        plain = state.guide is PLAYING and not (state.message or state.is_looking)
        if plain and state.position.status == Status.PLAYING:
            number = state.node.number
            session.say(bar("Undone.", f"Back at {f'move {number}' if number else 'the start'}."))


@dataclass(frozen=True)
class Redo(Request, kind="redo"):
    def apply(self, session: Session) -> None:
        session.tree.redo(Actor.PLAYER)


@dataclass(frozen=True)
class Finish(Request, kind="finish"):
    def apply(self, session: Session) -> None:
        finish(session.tree, Actor.PLAYER)


@dataclass(frozen=True)
class Dismiss(Request, kind="dismiss"):
    """Any request takes a passing message away. With `advice`, this takes the hint away too."""

    advice: bool | None = None

    def apply(self, session: Session) -> None:
        if self.advice:
            session.advise(None)
