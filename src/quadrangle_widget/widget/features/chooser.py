"""Choosing one of the games, and taking it up where it was left."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import get_args

from ...engine.cards import rank_label
from ...engine.errors import counted
from ...engine.family import GAMES, Level
from ...engine.rules import FAMILY, Rules
from ...game import Game
from ...position import Status
from ...records.database import RecordsError
from ...records.saved_games import SavedGame, latest_unfinished, resume
from ..protocol import frames
from ..protocol.controls import bar, button, panel
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot
from .mistakes import resume_review


@dataclass(frozen=True)
class ChooserPanel(Panel, key="chooser"):
    in_progress: Mapping[str, str] = field(default_factory=dict)
    # The panel that it took the place of. A tab comes back with the game that is chosen.
    beneath: Panel | None = None

    @classmethod
    def open(cls, session: Session) -> Panel:
        return cls(beneath=session.state.panel).reread(session)

    def reread(self, session: Session) -> ChooserPanel:
        found = {name: _progress(_in_progress(session, name)) for name in FAMILY}
        return replace(self, in_progress=found)

    def view(self, state: Snapshot) -> frames.Panel:
        return chooser(state.game.rules if state.base.is_recorded else None, self.in_progress)


def chooser(current: Rules | None, in_progress: Mapping[str, str]) -> frames.Panel:
    games: list[frames.GameTile] = [
        {
            "control": button(
                rules.title,
                ChooseGame(name),
                note=in_progress.get(name, ""),
                checked=rules == current or None,
            ),
            "about": GAMES[name].line,
            "level": (get_args(Level).index(GAMES[name].level) + 1, GAMES[name].level),
            "columns": rules.columns,
            "depth": rules.depth,
            "foundations": 4 * rules.packs,
            "reserve": bool(rules.reserve),
            "base": "?" if rules.base == "turned" else rank_label(rules.base),
        }
        for name, rules in FAMILY.items()
    ]
    return {**panel("Choose a game", {"kind": "games", "games": games}), "covers": True}


def _in_progress(session: Session, name: str) -> Game | SavedGame | None:
    rules, status = FAMILY[name], session.autosave.status
    if session.state.base.is_recorded and session.game.rules == rules:
        return session.game
    left, is_kept = session.set_aside.get(rules), status.may_record and status.settings["records"]
    # The records come first, since another board may have played the game on, or discarded it.
    if left and left.position.status == Status.PLAYING and not (is_kept and left.root.branches):
        return left
    with suppress(RecordsError):  # the board says what is wrong with them
        return latest_unfinished(rules) if is_kept else None
    return None


def _progress(game: Game | SavedGame | None) -> str:
    if isinstance(game, Game):
        played = game.tree.played.node
        status, moves, banked = played.position.status.value, played.number, played.position.banked
    elif game:
        status, moves, banked = game.status, game.moves, game.banked
    else:
        return ""
    is_in_play = moves and status == Status.PLAYING
    return f"In play: {counted(moves, 'move')}, {banked} banked" if is_in_play else ""


@dataclass(frozen=True)
class ChooseGame(Request, kind="choose-game"):
    """To choose the game that is being played changes nothing."""

    game: str

    def apply(self, session: Session) -> None:
        rules = Rules.named(self.game)
        if isinstance(shown := session.state.panel, ChooserPanel):
            tab = shown.beneath if shown.beneath and shown.beneath.tab else None
            session.show_panel(tab and tab.reread(session))
        take_up(session, rules)


def take_up(session: Session, rules: Rules) -> None:
    """Go on with the game of these named rules that is in progress, or else deal."""
    found = _in_progress(session, rules.name)
    game = resume(found.id) if isinstance(found, SavedGame) else found
    if game is session.game:
        return
    session.begin(game or Game(rules))
    if game and game.node.parent:
        session.say(bar(f"{rules.title}, as you left it.", "For a fresh deal, choose New."))
        resume_review(session)
