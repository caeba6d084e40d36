"""What the three menus offer."""

from __future__ import annotations

from ..engine.rules import FAMILY
from .features.games import Back, DealPanel, NewDeal, Restart
from .features.lessons import LessonsPanel
from .features.move_list import MovesPanel
from .features.panels import ShowHelp, opens
from .features.reference import UnseenPanel
from .features.replay import ReplayGame
from .features.saved_games import SavedGamesPanel, resume_button
from .features.settings import switch
from .features.sharing import ChooseFile, Download, GameTextPanel, PositionPanel, PythonPanel
from .features.solver import ReviewPanel, Search, SwitchLight
from .features.statistics import StatisticsPanel
from .protocol.controls import button, note
from .protocol.frames import Control, Menus
from .state import Snapshot

_GAMES = [(rules.title, NewDeal(game=name), rules) for name, rules in FAMILY.items()]


def write_menus(state: Snapshot) -> Menus:
    rules = state.game.rules
    games = [button(title, deal, checked=named == rules) for title, deal, named in _GAMES]
    return {"game": games, "new": _new(state), "more": _more(state)}


def _new(state: Snapshot) -> list[Control]:
    items = [
        button("New deal", NewDeal()),
        button("New winnable deal", Search("deal"), note="sees hidden cards"),
        button("Deal by number…", opens(DealPanel)),
        button("Restart", Restart(), disabled=not state.node.parent),
    ]
    if state.previous:
        items.append(button("Back to the previous game", Back()))
    if unfinished := state.records.unfinished:
        items += [note("Unfinished games"), *map(resume_button, unfinished)]
    if state.records.may_record:
        items.append(button("All saved games…", opens(SavedGamesPanel)))
    return items


def _more(state: Snapshot) -> list[Control]:
    light, settings = state.search.light is not None, state.records.settings
    return [
        note("Look up"),
        button("Move list", opens(MovesPanel)),
        button("Step through this game", ReplayGame(), disabled=not state.game.root.next),
        button("Cards not yet seen", opens(UnseenPanel)),
        button("Statistics", opens(StatisticsPanel)),
        button("Lessons", opens(LessonsPanel)),
        button("Keyboard help", ShowHelp()),
        note("Solver: sees hidden cards"),
        button("Winnable light", SwitchLight(not light), checked=light),
        button("Show a solution", Search("solution")),
        button("Last winnable position", Search("rewind")),
        button("Review this game", opens(ReviewPanel)),
        note("Keep and share"),
        button("Copy game as text", opens(GameTextPanel)),
        button("Copy position", opens(PositionPanel)),
        button("Copy as Python", opens(PythonPanel)),
        button("Download saved game", Download()),
        button("Open saved game…", ChooseFile()),
        note("Settings"),
        switch("Four-colour suits", "four_colours", settings),
        switch("Reduced motion", "reduced_motion", settings),
    ]
