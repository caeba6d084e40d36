"""What the menus and the panel's tabs offer, sorted by what a player wants."""

from __future__ import annotations

from functools import cache

from ..position import Status
from ..teaching.rated_deals import has_rated_deals
from .features.chooser import ChooserPanel
from .features.coach import SwitchCoach
from .features.deals import DealOfTheDay, DifficultyPanel
from .features.editor.requests import Edit
from .features.games import Back, DealPanel, NewDeal, Restart
from .features.hints import SwitchWatch
from .features.lessons.panels import BeginPuzzles, LessonsPanel, PrintPanel
from .features.links import LinkPanel, OpenLinkPanel
from .features.mistakes import FindMistakes
from .features.move_list import MovesPanel
from .features.notes import NotePanel
from .features.opening import ChooseFile
from .features.panels import ShowHelp, opens
from .features.progress import ProgressPanel
from .features.replay import ReplayGame
from .features.rule_editor import RuleEditorPanel
from .features.rules_tab import RulesPanel
from .features.saved_games import SavedGamesPanel
from .features.sharing import Download, DownloadAnimation, GameTextPanel, PositionPanel, PythonPanel
from .features.solver import Search, SwitchLight
from .features.unseen import UnseenPanel
from .protocol.controls import button, note
from .protocol.frames import Control, Menus
from .state import Snapshot

_TABS = [
    button(panel.tab, opens(panel))
    for panel in (MovesPanel, RulesPanel, UnseenPanel, ProgressPanel)
]


def write_menus(state: Snapshot) -> Menus:
    played = bool(state.game.root.next)
    return {
        "new": _new(
            begun=bool(state.node.parent),
            rated=has_rated_deals(state.game.rules),
            kept=state.records.may_record,
            way_back=bool(state.way_back),
        ),
        "learn": _learn(
            playing=state.position.status == Status.PLAYING, in_lesson=not state.base.is_recorded
        ),
        "study": _study(played=played, coach=bool(state.coach), light=bool(state.search.light)),
        "share": _share(played=played, in_lesson=not state.base.is_recorded),
        "tabs": _TABS,
    }


@cache
def _new(*, begun: bool, rated: bool, kept: bool, way_back: bool) -> list[Control]:
    return [
        button("New deal", NewDeal()),
        button("Restart", Restart(), disabled=not begun),
        *[button("Deal of the day", DealOfTheDay())] * rated,
        button("A deal that can be won…", opens(DifficultyPanel)),
        button("Deal by number…", opens(DealPanel)),
        button("Another game…", opens(ChooserPanel)),
        *[button("Saved games…", opens(SavedGamesPanel))] * kept,
        *[button("Back to the previous game", Back())] * way_back,
    ]


@cache
def _learn(*, playing: bool, in_lesson: bool) -> list[Control]:
    return [
        button("How to play", opens(RulesPanel)),
        button("Change the rules…", opens(RuleEditorPanel), disabled=in_lesson),
        button("Lessons", opens(LessonsPanel)),
        button("Puzzles", BeginPuzzles()),
        button("Watch the coach play", SwitchWatch(True), disabled=not playing),
        button("Follow a real game…", Edit(follows=True)),
        button("My progress", opens(ProgressPanel)),
        button("Colours and keys", ShowHelp()),
    ]


@cache
def _study(*, played: bool, coach: bool, light: bool) -> list[Control]:
    return [
        button("Review this game", FindMistakes(), disabled=not played),
        button("Show my chances", SwitchCoach(not coach), checked=coach),
        button("Step through this game", ReplayGame(), disabled=not played),
        button("Add a note or arrows", opens(NotePanel)),
        button("Edit the position", Edit()),
        note("These see the hidden cards"),
        button("Show a solution", Search("solution")),
        button("Say if it can still be won", SwitchLight(not light), checked=light),
    ]


@cache
def _share(*, played: bool, in_lesson: bool) -> list[Control]:
    return [
        button("Share a link…", opens(LinkPanel)),
        button("Game as text…", opens(GameTextPanel)),
        button("Position as text…", opens(PositionPanel)),
        button("Position as Python…", opens(PythonPanel)),
        button("Print this lesson…", opens(PrintPanel))
        if in_lesson
        else button("Download the game", Download()),
        button("Download an animation", DownloadAnimation(), disabled=not played),
        button("Open a link…", opens(OpenLinkPanel)),
        button("Open a file…", ChooseFile()),
    ]
