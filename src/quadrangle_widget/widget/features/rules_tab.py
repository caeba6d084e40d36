"""The Rules tab: the rule book, and for house rules their changes and their title."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...engine.errors import NotationError
from ...engine.family import GAMES
from ...engine.rule_checks import LONGEST_TITLE
from ...engine.rules import Rules, naming_of, origin_of
from ...records.variants import Variant
from ..protocol import frames
from ..protocol.controls import bar, button, controls, form, grid, heading, panel, spare
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot
from ..view.rule_choices import changed_choices
from ..view.rulebook import glossary, rulebook
from .lessons.panels import LessonsPanel
from .panels import opens
from .rule_editor import DropHouseRules, RuleEditorPanel
from .variants import READY_MADE, known_variants


@dataclass(frozen=True)
class RulesPanel(Panel, key="rules"):
    # The house rules on the table as the game menu has them, if it does.
    in_menu: Rules | None = None
    # What is wrong with the title that was typed.
    error: str = ""
    tab = "Rules"

    def reread(self, session: Session) -> RulesPanel:
        rules = session.game.rules
        known = known_variants(session).get(rules) if naming_of(rules).is_house else None
        return RulesPanel(known.rules if known and known.in_menu else None)

    def after_a_move(self, session: Session) -> RulesPanel:
        # A move changes the menu only by adding titled rules that were not in it.
        may_join = naming_of(session.game.rules).title and not self.in_menu
        return self.reread(session) if may_join else replace(self, error="")

    def view(self, state: Snapshot) -> frames.Panel:
        rules = state.position.rules
        book, words = rulebook(rules, state.position.base), glossary(rules)
        blocks = [grid(book.items()), heading("Words"), grid(words.items())]
        learn = button("Learn by playing", opens(LessonsPanel))
        if not state.base.is_recorded:
            return panel(rules.title, *blocks, controls([learn]))
        house = self._house_rules(rules) if naming_of(rules).is_house else []
        # A phone has no room to keep it in sight.
        change = button("Change the rules…", opens(RuleEditorPanel))
        shown = panel(rules.title, *house, *blocks, controls([learn, change]))
        return {**shown, "footer": [spare(change)]}

    def _house_rules(self, rules: Rules) -> list[frames.Block]:
        origin, title = origin_of(rules), naming_of(self.in_menu or rules).title
        label = "Title in the game menu" if self.in_menu else "A title for the game menu"
        keep = button("Rename" if self.in_menu else "Keep", KeepVariant())
        ways_out = [button(f"Back to {origin.title}", DropHouseRules())]
        if self.in_menu and rules not in READY_MADE:
            ways_out.append(button("Remove from the menu", RemoveVariant()))
        return [
            heading(f"Changed from {origin.title}"),
            grid(changed_choices(rules, origin).items()),
            {**form(label, keep, self.error), "value": title, "most": LONGEST_TITLE},
            controls(ways_out),
            heading("How to play"),
        ]


@dataclass(frozen=True)
class KeepVariant(Request, kind="keep-variant"):
    """Give the house rules on the table a title. The game goes on as it stands."""

    value: str = ""

    def apply(self, session: Session) -> None:
        shown = session.state.panel
        if not (isinstance(shown, RulesPanel) and session.state.base.is_recorded):
            return
        try:
            rules = session.game.rules.replace(title=self.value)
            _check_title(session, rules)
        except NotationError as error:
            session.show_panel(replace(shown, error=f"{error}."))
            return
        session.autosave.keep_variant(Variant(rules))
        session.game.tree.rename(rules)
        session.records_changed()
        session.say(bar(f"Kept as {rules.title}.", "It is under New, in Another game."))


def _check_title(session: Session, rules: Rules) -> None:
    if not naming_of(rules).title:
        raise NotationError("Type a title first")
    others = [it.rules for it in known_variants(session).values() if it.in_menu]
    taken = [it.title for it in GAMES.values()] + [it.title for it in others if it != rules]
    if rules.title.casefold() in map(str.casefold, taken):
        raise NotationError("Another game has that title")


@dataclass(frozen=True)
class RemoveVariant(Request, kind="remove-variant"):
    def apply(self, session: Session) -> None:
        if isinstance(shown := session.state.panel, RulesPanel) and shown.in_menu:
            session.autosave.keep_variant(Variant(shown.in_menu, in_menu=False))
            session.records_changed()
            session.say(bar("Removed from the game menu.", "Its games and statistics are kept."))
