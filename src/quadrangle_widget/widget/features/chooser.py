"""Choosing one of the games, and taking it up where it was left."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import get_args

from ...engine.cards import rank_label
from ...engine.errors import counted
from ...engine.family import GAMES, Level
from ...engine.rules import FAMILY, Rules, naming_of
from ...formats.rules_text import changes_text, read_changes
from ...game import Game
from ...position import Status
from ...records.database import RecordsError
from ...records.saved_games import SavedGame, latest_unfinished, resume
from ..protocol import frames
from ..protocol.controls import bar, button, heading, panel
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot
from ..view.rule_choices import in_a_line
from .mistakes import resume_review
from .panels import opens
from .rule_editor import RuleEditorPanel
from .variants import READY_MADE, known_variants

_READY_MADE_LINE = "As most people play it: any run of cards in order moves in one piece."


@dataclass(frozen=True)
class ChooserPanel(Panel, key="chooser"):
    variants: Sequence[Rules] = ()
    in_progress: Mapping[Rules, str] = field(default_factory=dict)
    # The panel that it took the place of. A tab comes back with the game that is chosen.
    beneath: Panel | None = None

    @classmethod
    def open(cls, session: Session) -> Panel:
        return cls(beneath=session.state.panel).reread(session)

    def reread(self, session: Session) -> ChooserPanel:
        variants = _variants(session)
        games = *FAMILY.values(), *variants
        found = {rules: _progress(_in_progress(session, rules)) for rules in games}
        return replace(self, variants=variants, in_progress=found)

    def view(self, state: Snapshot) -> frames.Panel:
        if not state.base.is_recorded:
            return self.offer(None)
        change = button("Change the rules of this game…", opens(RuleEditorPanel))
        return {**self.offer(state.game.rules), "footer": [change]}

    def offer(self, current: Rules | None) -> frames.Panel:
        def tiles(games: Iterable[Rules]) -> frames.Block:
            shown = [_tile(it, self.in_progress.get(it, ""), it == current) for it in games]
            return {"kind": "games", "games": shown}

        blocks = tiles(FAMILY.values()), heading("With house rules"), tiles(self.variants)
        return {**panel("Choose a game", *blocks), "covers": True}


def _tile(rules: Rules, progress: str, is_current: bool) -> frames.GameTile:
    game, is_house, _ = naming_of(rules)
    level, choose = GAMES[game].level, ChooseGame(game, changes_text(rules) or None)
    return {
        "control": button(rules.title, choose, note=progress, checked=is_current or None),
        "about": _READY_MADE_LINE if rules in READY_MADE else in_a_line(rules),
        "level": None if is_house else (get_args(Level).index(level) + 1, level),
        "columns": rules.columns,
        "depth": rules.depth,
        "foundations": 4 * rules.packs,
        "reserve": bool(rules.reserve),
        "base": "?" if rules.base == "turned" else rank_label(rules.base),
    }


def _variants(session: Session) -> list[Rules]:
    """Those of the menu, and any others that this board has had, so that a game can be got back."""
    known = known_variants(session)
    kept = [variant.rules for variant in known.values() if variant.in_menu]
    had = [game.rules for game in session.set_aside.values() if _progress(game)]
    had += [session.game.rules] if session.state.base.is_recorded else []
    return list(dict.fromkeys(kept + [rules for rules in had if naming_of(rules).is_house]))


def _in_progress(session: Session, rules: Rules) -> Game | SavedGame | None:
    status = session.autosave.status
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
    # For house rules, as in position text.
    changes: str | None = None

    def rules(self, session: Session) -> Rules:
        rules = Rules.named(self.game)
        if not self.changes:
            return rules
        rules = rules.replace(**read_changes(self.changes))
        return next((it for it in _variants(session) if it == rules), rules)

    def apply(self, session: Session) -> None:
        rules = self.rules(session)
        if isinstance(shown := session.state.panel, ChooserPanel):
            tab = shown.beneath if shown.beneath and shown.beneath.tab else None
            session.show_panel(tab and tab.reread(session))
        take_up(session, rules)


def take_up(session: Session, rules: Rules) -> None:
    """Go on with the game of these rules that is in progress, or else deal."""
    found = _in_progress(session, rules)
    game = resume(found.id) if isinstance(found, SavedGame) else found
    if game and game.rules.title != rules.title:
        game.tree.rename(rules)
    if game is session.game:
        return
    session.begin(game or Game(rules))
    if game and game.node.parent:
        session.say(bar(f"{rules.title}, as you left it.", "For a fresh deal, choose New."))
        resume_review(session)
