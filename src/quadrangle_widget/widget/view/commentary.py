"""Moves in words, for the bar and for screen readers."""

from __future__ import annotations

import re

from ...engine.cards import Card, rank_word, spoken
from ...engine.errors import counted
from ...engine.explain import drawn_card, fill_after, headline, played_headline
from ...engine.moves import DRAW, Move
from ...engine.referee import moved_cards, pile_at
from ...engine.refusals import BUILD_WORDS
from ...game import Node
from ...game.following import spots_to_name
from ...game.node import first_of_step
from ...position import Position

_LONGEST_COMMENT = 160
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
    if move.target == "f":
        return f"Banked {moved_cards(before.piles, move)[0].label}.", said
    return f"{headline(before.piles, move)}.", said


def last_move(node: Node) -> tuple[str, str]:
    """The move that led to a node, and what came of it."""
    if node.parent is None or node.move is None:
        return "", ""
    return _played(node.parent.position, node.move, node.position)


def move_label(node: Node) -> str:
    """As it stands in a list, beside the moves that were tried in its place."""
    if node.parent is None or node.move is None:
        return "Start"
    before = node.parent.position
    if node.move is DRAW and ("w", len(node.position.waste) - 1) in spots_to_name(
        node.position, DRAW
    ):
        return f"{node.number}. Draw"
    tried = [other.move for other in node.parent.branches if other.move]
    return f"{node.number}. {played_headline(before.referee, before.piles, node.move, tried)}"


def last_step(node: Node) -> tuple[str, str]:
    """All that one Undo would take back: a move or a run, and the cards banked after it."""
    banked: list[str] = []
    while node.joined and node.parent and node.move and node.move.target == "f":
        banked.insert(0, moved_cards(node.parent.position.piles, node.move)[0].label)
        node = node.parent
    said, result = _run(node) if node.joined else last_move(node)
    if banked:
        cards = ", ".join(banked) if len(banked) < 5 else counted(len(banked), "card")
        result = f"{result} Banked for you: {cards}.".strip()
    return said, result


def standing(node: Node) -> tuple[str, str]:
    """What the bar says when it has nothing else to say."""
    if node.parent:
        return last_step(node)
    position = node.position
    return (
        f"Foundations go up from the {rank_word(position.base)}.",
        filled_in(position) or f"Columns go down {BUILD_WORDS[position.rules.build]}.",
    )


def _run(end: Node) -> tuple[str, str]:
    first = first_of_step(end)
    target = end.move and end.move.target
    goes_on = any(
        next_.joined and next_.move and next_.move.target != "f" for next_ in end.branches
    )
    if goes_on or not (first.parent and isinstance(target, int)):
        return last_move(end)
    under = first.parent.position.column(target)
    if not (cards := end.position.column(target)[len(under) :]):  # a file may join any moves
        return last_move(end)
    place = f"onto {under[-1].label}" if under else f"to column {target}"
    moves = counted(end.number - first.parent.number, "move")
    return f"The run from {cards[0].label} {place}.", f"It went card by card, in {moves}."


def filled_in(position: Position) -> str:
    if position.filling.is_followed:
        return "Make each move here too, and say which card it turns up."
    if not position.filled:
        return ""
    were = "card that was" if position.filled == 1 else "cards that were"
    return f"The position was completed with {position.filled} {were} not named."


def quoted_comment(node: Node) -> str:
    """For the bar. Empty if the node has none."""
    return node.comment and f"“{shortened(node.comment, _LONGEST_COMMENT)}”"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"
