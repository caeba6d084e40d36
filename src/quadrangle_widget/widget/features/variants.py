"""House rules that have a title, and so a place in the game menu."""

from __future__ import annotations

from ...engine.family import GAMES
from ...engine.rules import Rules
from ...records.variants import Variant
from ..session import Session

# The named games are the strict forms.
READY_MADE = [
    Rules.named(game).replace(partial_runs=True, title=f"Usual {GAMES[game].title}")
    for game in ("canfield", "chameleon")
]


def known_variants(session: Session) -> dict[Rules, Variant]:
    """The ready-made ones, and then the player's."""
    known = {rules: Variant(rules) for rules in READY_MADE}
    return known | {variant.rules: variant for variant in session.autosave.variants()}


def under_its_title(session: Session, rules: Rules) -> Rules:
    return known_variants(session).get(rules, Variant(rules)).rules
