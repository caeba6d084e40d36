"""A game in a line, for someone who is choosing one or meets it for the first time."""

from __future__ import annotations

from ...engine.family import GAMES
from ...engine.rules import Rules, origin_of
from .rulebook import rulebook


def how_it_differs(rules: Rules, base: int) -> str:
    """For house rules, the parts of the rule book that are not those of their game."""
    usual = rulebook(origin := origin_of(rules), base)
    own = [f"{part}: {it}" for part, it in rulebook(rules, base).items() if it != usual.get(part)]
    return " ".join(own[:2]) or GAMES[origin.name].line
