"""Starting a game, starting again, and going back to the one before."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.deal import as_seed
from ...engine.errors import NotationError
from ...game import Game
from ...game.events import Actor, Kind
from ...position import Status
from ..protocol import frames
from ..protocol.controls import bar, button, form, panel, paragraph
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, PreviousGame, Snapshot


def begin(session: Session, game: Game, headline: str, text: str = "") -> None:
    """Begin a game, and offer the way back if it takes the place of one in progress."""
    state, left = session.state, session.tree.played.node
    session.begin(game)
    back = [button("Back to the previous game", Back())]
    if not (left.parent and left.position.status == Status.PLAYING and state.base.is_recorded):
        back = []
    # With nothing to say, the bar is left for an offer to resume this deal.
    if text or (back and not session.autosave.status.earlier):
        session.say(bar(headline, text, *back))


def begin_or_offer(session: Session, game: Game, headline: str, text: str) -> None:
    """The same, but for a deal that has been played before, the bar offers to resume it."""
    begin(session, game, headline, text)
    if (earlier := session.autosave.status.earlier) and earlier.moves:
        session.say(None)


@dataclass(frozen=True)
class DealPanel(Panel, key="deal"):
    error: str = ""

    def view(self, state: Snapshot) -> frames.Panel:
        number = form("Deal number", button("Deal", NewDeal()), self.error)
        about = "The deals, numbered from 0 to 10²⁰, are the same as PySolFC's."
        return panel("Deal by number", {**number, "inputmode": "numeric"}, paragraph(about))


@dataclass(frozen=True)
class NewDeal(Request, kind="new"):
    """`value` is a deal number. With no `game`, the rules stay as they are."""

    game: str | None = None
    value: str | None = None

    def apply(self, session: Session) -> None:
        try:
            seed = None if self.value is None else as_seed(self.value)
        except NotationError as error:
            session.show_panel(DealPanel(f"{error}."))
            return
        game = Game(session.game.rules if self.game is None else self.game, seed=seed)
        begin(session, game, f"{game.rules.title}, deal {game.seed}.")


@dataclass(frozen=True)
class Restart(Request, kind="restart"):
    def apply(self, session: Session) -> None:
        left = session.tree.played.node
        if not session.state.node.parent:
            return
        session.come_back()
        session.tree.go_to(0, Actor.PLAYER, Kind.TAKE_BACK)
        session.note_restart(left)
        session.say(bar("Restarted.", "The same deal, from the top.", button("Go back", Back())))


@dataclass(frozen=True)
class Back(Request, kind="back"):
    def apply(self, session: Session) -> None:
        if isinstance(way_back := session.state.way_back, PreviousGame):
            session.begin(way_back.game, *way_back.modes)
        elif way_back:
            session.note_restart(None)
            session.come_back()
            session.tree.go_to(way_back, Actor.PLAYER, Kind.TAKE_BACK)
