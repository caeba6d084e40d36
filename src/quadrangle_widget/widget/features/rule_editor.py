"""Changing the rules on the board, and dealing the same number again under them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ...engine.errors import quoted
from ...engine.rule_checks import SenselessRulesError
from ...engine.rules import Rules, origin_of
from ...formats.rules_text import value_text
from ...game import Game
from ...records.tips import game_tip
from ..protocol import frames
from ..protocol.controls import button, heading, panel
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot
from ..view.rule_choices import (
    ALL_CHOICES,
    CHOICES,
    MOST_TOLD,
    Choice,
    Option,
    differences,
    values_to_choose,
)
from .games import begin_or_offer
from .panels import SHOW_RULES
from .variants import under_its_title


@dataclass(frozen=True)
class RuleEditorPanel(Panel, key="change-rules"):
    """A mix may make no sense on the way to one that does, so it is kept, but not dealt."""

    # The rules on the table when it opened.
    began_with: Rules = field(default_factory=Rules)
    values: Mapping[str, Any] = field(default_factory=dict)
    # The choice that was made last, which is marked if the mix makes no sense.
    latest: Choice | None = None

    @classmethod
    def open(cls, session: Session) -> Panel:
        if not session.state.base.is_recorded:
            raise RequestError("A lesson has its own rules: leave it to change them")
        return cls(session.game.rules, values_to_choose(session.game.rules))

    def outcome(self) -> Rules | str:
        """The rules, or why there are none."""
        try:
            return origin_of(self.began_with).replace(**self.values)
        except SenselessRulesError as error:
            return " ".join(error.reasons)

    def options_of(self, choice: Choice) -> dict[str, Option]:
        """By the text that stands for each on the wire."""
        own = choice.option_in(values_to_choose(self.began_with))
        return {_key(option): option for option in (*choice.options, own)}

    def view(self, state: Snapshot) -> frames.Panel:
        outcome, blocks = self.outcome(), list[frames.Block]()
        fault = outcome if isinstance(outcome, str) else ""
        for name, choices in CHOICES.items():
            shown = [self._shown(choice, fault) for choice in choices]
            blocks += [heading(name), {"kind": "choices", "choices": shown}]
        label = "Deal" if state.game.seed is None else "Deal the same number"
        is_new = not fault and outcome != self.began_with
        footer = [
            button("Cancel", SHOW_RULES),
            button(label, DealWithRules(), primary=True, disabled=not is_new),
        ]
        title = f"Change the rules of {origin_of(self.began_with).title}"
        return {**panel(title, *blocks), "fault": fault, "footer": footer, "covers": True}

    def _shown(self, choice: Choice, fault: str) -> frames.Choice:
        chosen = choice.option_in(self.values)
        usual = choice.option_in(values_to_choose(origin_of(self.began_with)))
        options = self.options_of(choice).items()
        return {
            "label": choice.label,
            "request": SetRule(choice.rules[0]).to_wire(),
            "options": [(key, choice.words(*option)) for key, option in options],
            "value": _key(chosen),
            "differs": chosen != usual,
            "invalid": bool(fault) and choice is self.latest,
            "note": choice.about if chosen == usual else f"Changed from: {choice.words(*usual)}.",
        }


def _key(option: Option) -> str:
    return ",".join(map(value_text, option))


@dataclass(frozen=True)
class SetRule(Request, kind="set-rule"):
    rule: str
    value: str = ""

    def apply(self, session: Session) -> None:
        if not isinstance(shown := session.state.panel, RuleEditorPanel):
            return
        choice = next((it for it in ALL_CHOICES if it.rules[0] == self.rule), None)
        if choice is None or self.value not in (options := shown.options_of(choice)):
            raise RequestError(f"{quoted(self.rule)} has no option {quoted(self.value)}")
        chosen = dict(zip(choice.rules, options[self.value], strict=True))
        session.show_panel(replace(shown, values={**shown.values, **chosen}, latest=choice))


@dataclass(frozen=True)
class DealWithRules(Request, kind="deal-with-rules"):
    def apply(self, session: Session) -> None:
        if not isinstance(shown := session.state.panel, RuleEditorPanel):
            return
        if isinstance(outcome := shown.outcome(), Rules) and outcome != session.game.rules:
            _deal_again(session, outcome)
            SHOW_RULES.apply(session)


@dataclass(frozen=True)
class DropHouseRules(Request, kind="drop-house-rules"):
    def apply(self, session: Session) -> None:
        rules = session.game.rules
        if session.state.base.is_recorded and rules != origin_of(rules):
            _deal_again(session, origin_of(rules))


def _deal_again(session: Session, rules: Rules) -> None:
    before = session.game
    game = Game(under_its_title(session, rules), seed=before.seed)
    again = " again" * (before.seed is not None)
    changes = differences(rules, before.rules)
    said = changes if len(changes) <= MOST_TOLD else [f"{len(changes)} rules have changed."]
    if again and game.start.columns != before.start.columns:
        said.append("So the cards lie differently.")
    begin_or_offer(session, game, f"{game.rules.title}, deal {game.seed}{again}.", " ".join(said))
    session.autosave.note_seen(game_tip(game.rules))
