"""Moves in words, for the bar and for screen readers."""

from __future__ import annotations

import re

from ...engine.cards import Card, spoken
from ...engine.explain import drawn_card, fill_after, headline
from ...engine.moves import DRAW, Move
from ...engine.referee import pile_at
from ...game import Node
from ...position import Position

_LABEL = re.compile(r"(?:10|[2-9AJQK])[♠♥♣♦]")


def aloud(text: str) -> str:
    """With cards spelled out, since screen readers name suit symbols badly or not at all."""
    return _LABEL.sub(lambda label: spoken(Card(label[0])), text)


def _played(before: Position, move: Move, after: Position) -> tuple[str, str]:
    """A move that has been made, and what came of it."""
    if move is DRAW and not before.stock:
        return "The waste is turned over.", ""
    fill = fill_after(before.referee, before.piles, move)
    said = ""
    if fill:
        card = after.column(fill.column)[0]
        said = f"The {card.label} fills column {fill.column} from the {fill.source}."
    if move is DRAW:
        drawn = drawn_card(before.referee, before.piles)
        return f"Drew the {drawn.label}.", said or ("" if after.stock else "The stock is empty.")
    if not fill and not move.card and (left := pile_at(after.piles, move.source)):
        said = f"That uncovers the {left[-1].label}."
    return headline(before.piles, move).replace("Bank", "Banked") + ".", said


def last_move(node: Node) -> tuple[str, str]:
    """The move that led to a node, and what came of it."""
    if node.parent is None or node.move is None:
        return "", ""
    return _played(node.parent.position, node.move, node.position)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
