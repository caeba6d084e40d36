"""The named games. To add one, add its record at the end."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

# By how often the hints win: over 80%, 45 to 80%, 10 to 45%, and less. See docs/figures.md.
Level = Literal["Easy", "Medium", "Hard", "Very hard"]


class NamedGame(NamedTuple):
    # Files and records hold this, so it never changes, and nor do the rules.
    name: str
    title: str
    # It stands alone, since any game may be a player's first.
    line: str
    level: Level
    # The arguments of `Rules`, whose defaults are Quadrangle's.
    rules: Mapping[str, Any]
    # The file in kernel/weights that its hints use.
    network: str
    # Whether training has seen it and its near variants. Until then they have hints, but no
    # chances and no rated deals.
    is_trained: bool = False


_OPEN_SPACES = {"fill": (), "take_back": True}
_CANFIELD = {
    "packs": 1,
    "columns": 4,
    "depth": 1,
    "reserve": 13,
    "build": "alternate",
    "whole_columns": True,
    "fill": ("reserve",),
    "draw": 3,
    "redeals": "unlimited",
}

_GAMES = (
    NamedGame(
        "quadrangle",
        "Quadrangle",
        "The deal picks the rank that foundations start from. An emptied column refills at once.",
        "Medium",
        rules={},
        network="quadrangle",
        is_trained=True,
    ),
    NamedGame(
        "corona",
        "Corona",
        "Foundations start from aces, and no king goes on an ace. An emptied column refills.",
        "Medium",
        rules={"base": 1, "wrap": False},
        network="quadrangle",
        is_trained=True,
    ),
    NamedGame(
        "forty-thieves",
        "Forty Thieves",
        "Ten columns of four, and foundations from aces. An emptied column takes any card.",
        "Hard",
        rules={"columns": 10, "depth": 4, "base": 1, "wrap": False, **_OPEN_SPACES},
        network="forty-thieves",
        is_trained=True,
    ),
    NamedGame(
        "deuces",
        "Deuces",
        "The 2s start on the foundations. Ten short columns, and an emptied one takes any card.",
        "Easy",
        rules={"columns": 10, "depth": 1, "base": 2, "bases_placed": True, **_OPEN_SPACES},
        network="forty-thieves",
        is_trained=True,
    ),
    NamedGame(
        "pluto",
        "Pluto",
        "Foundations start from 2s, which you must find. An emptied column takes any card.",
        "Easy",
        rules={"depth": 1, "base": 2, **_OPEN_SPACES},
        network="forty-thieves",
        is_trained=True,
    ),
    NamedGame(
        "canfield",
        "Canfield",
        "One pack and a reserve. Build in alternate colours, draw three, and reuse the stock.",
        "Medium",
        rules=_CANFIELD,
        network="canfield",
        is_trained=True,
    ),
    NamedGame(
        "double-canfield",
        "Double Canfield",
        "Two packs and a reserve. Build in alternate colours, draw three, and reuse the stock.",
        "Easy",
        rules=_CANFIELD | {"packs": 2, "columns": 5},
        network="canfield",
        is_trained=True,
    ),
    NamedGame(
        "chameleon",
        "Chameleon",
        "One pack and a reserve. Build in any suit, but on three columns and in one pass.",
        "Very hard",
        rules=_CANFIELD | {"columns": 3, "reserve": 12, "build": "any", "draw": 1, "redeals": 0},
        network="chameleon",
        is_trained=True,
    ),
)

GAMES = {game.name: game for game in _GAMES}
# Release 1.0's. Rules that do not say which game they came from are named after the nearest of
# these alone, so that a new game renames nothing.
FIRST_GAMES = _GAMES[:8]
