"""What the three menus and the panel's tabs offer."""

from __future__ import annotations

from functools import cache, lru_cache

from ..engine.rules import FAMILY, Rules
from ..teaching.rated_deals import has_rated_deals
from .features.deals import DealOfTheDay, DifficultyPanel
from .features.editor.requests import Edit
from .features.games import Back, ChooseGame, DealPanel, NewDeal, Restart
from .features.lessons.panels import BeginPuzzles, LessonsPanel
from .features.links import LinkPanel, OpenLinkPanel
from .features.move_list import MovesPanel
from .features.opening import ChooseFile
from .features.panels import ShowHelp, opens
from .features.progress import ProgressPanel
from .features.reference import RulesPanel, UnseenPanel
from .features.replay import ReplayGame
from .features.saved_games import SavedGamesPanel, resume_button
from .features.settings import SettingsPanel
from .features.sharing import Download, DownloadAnimation, GameTextPanel, PositionPanel, PythonPanel
from .features.solver import ReviewPanel, Search, SwitchLight
from .protocol.controls import button, note
from .protocol.frames import Control, Menus
from .state import Snapshot

_TABS = [
    button(panel.tab, opens(panel))
    for panel in (MovesPanel, RulesPanel, UnseenPanel, ProgressPanel)
]

_RATED = [
    button("Deal of the day", DealOfTheDay()),
    button("Deal by difficulty…", opens(DifficultyPanel)),
]


def write_menus(state: Snapshot) -> Menus:
    more = _more(light=state.search.light is not None, played=bool(state.game.root.next))
    return {"game": _games(state.game.rules), "new": _new(state), "more": more, "tabs": _TABS}


@lru_cache(maxsize=8)
def _games(playing: Rules) -> list[Control]:
    return [
        button(rules.title, ChooseGame(name), checked=rules == playing)
        for name, rules in FAMILY.items()
    ]


def _new(state: Snapshot) -> list[Control]:
    seed = state.game.seed
    items = [
        *([] if seed is None else [note(f"This is deal {seed}")]),
        button("New deal", NewDeal()),
        *(_RATED if has_rated_deals(state.game.rules) else []),
        button("New winnable deal", Search("deal"), note="sees hidden cards"),
        button("Deal by number…", opens(DealPanel)),
        button("Open a link…", opens(OpenLinkPanel)),
        button("Restart", Restart(), disabled=not state.node.parent),
    ]
    if state.way_back:
        items.append(button("Back to the previous game", Back()))
    if unfinished := state.records.unfinished:
        items += [note("Unfinished games"), *map(resume_button, unfinished)]
    if state.records.may_record:
        items.append(button("All saved games…", opens(SavedGamesPanel)))
    return items


@cache
def _more(*, light: bool, played: bool) -> list[Control]:
    return [
        note("Learn and set up"),
        button("Lessons", opens(LessonsPanel)),
        button("Puzzles", BeginPuzzles()),
        button("Edit the position", Edit()),
        button("Step through this game", ReplayGame(), disabled=not played),
        button("Keyboard help", ShowHelp()),
        button("Settings", opens(SettingsPanel)),
        note("Solver: sees hidden cards"),
        button("Winnable light", SwitchLight(not light), checked=light),
        button("Show a solution", Search("solution")),
        button("Last winnable position", Search("rewind")),
        button("Review this game", opens(ReviewPanel)),
        note("Keep and share"),
        button("Copy link", opens(LinkPanel)),
        button("Copy game as text", opens(GameTextPanel)),
        button("Copy position", opens(PositionPanel)),
        button("Copy as Python", opens(PythonPanel)),
        button("Download saved game", Download()),
        button("Download animation", DownloadAnimation(), disabled=not played),
        button("Open game or lesson…", ChooseFile()),
    ]
