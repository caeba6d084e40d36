"""The two ways out of a study or a shown line: back to the game, or playing on from there."""

from __future__ import annotations

from dataclasses import dataclass

from ...game.events import Actor
from ...position import Status
from ..protocol.controls import bar, button
from ..protocol.frames import Bar, Control
from ..protocol.requests import Request
from ..session import Session
from ..state import Snapshot


def study_bar(state: Snapshot) -> Bar | None:
    """For a game that has been taken away from where it was played to, by no review or replay."""
    back = button("Back to my game", BackToGame())
    if state.is_studied and state.node is not state.played.node:
        return bar(*study_words(state), *play_on_button(state), back)
    if not state.node.shown:
        return None
    won = state.position.status == Status.WON
    text = "It wins, but you have not played it." if won else "Make a move to play on from here."
    return bar("This line is only shown.", text, back)


def study_words(state: Snapshot) -> tuple[str, str]:
    status, kept = state.position.status, "Your game stays as you played it"
    if status == Status.WON and state.node.shown:
        return "This line wins.", f"You have not played it. {kept}."
    if status == Status.WON and state.played.node.position.status != Status.WON:
        return "This line wins.", f"{kept}, unless you play on: that counts as a win with help."
    headline = {Status.WON: "This line wins.", Status.STUCK: "This line is stuck."}
    return headline.get(status, "Trying things out."), f"{kept}, unless you play on from here."


def play_on_button(state: Snapshot) -> list[Control]:
    """None where there is nothing to take up. A win that was only shown cannot be."""
    is_shown_win = state.node.shown and state.position.status == Status.WON
    if state.node is state.played.node or is_shown_win:
        return []
    return [button("Play on from here", PlayOn(), primary=True)]


@dataclass(frozen=True)
class BackToGame(Request, kind="back-to-game"):
    """What was tried stays, as branches."""

    def apply(self, session: Session) -> None:
        session.come_back()


@dataclass(frozen=True)
class PlayOn(Request, kind="play-on"):
    def apply(self, session: Session) -> None:
        if not (session.tree.is_studied and play_on_button(session.snapshot())):
            return
        session.tree.play_on(Actor.PLAYER)
        session.come_back()
        if session.state.position.status == Status.PLAYING:
            session.say(bar("Playing on.", "This is your game now. It counts as played with help."))
