"""What the bar says when nothing else claims it."""

from __future__ import annotations

import re

from ...engine.cards import Card, rank_word, spoken
from ...engine.errors import counted
from ...engine.explain import fill_after, headline
from ...engine.moves import DRAW, Move
from ...engine.progress import finishing_line
from ...engine.referee import pile_at
from ...game import Game
from ...position import Position, Status
from ..protocol.controls import Json, ask, bar, button

_LABEL = re.compile(r"(?:10|[2-9AJQK])[♠♥♣♦]")


def aloud(text: str) -> str:
    """With cards spelled out, since screen readers name suit symbols badly or not at all."""
    return _LABEL.sub(lambda label: spoken(Card(label[0])), text)


def played(before: Position, move: Move, after: Position) -> tuple[str, str]:
    """A move that has been made, and what came of it."""
    if move is DRAW and not before.stock:
        return "The waste is turned over.", ""
    fill = fill_after(before.referee, before.piles, move)
    said = ""
    if fill:
        card = after.column(fill.column)[0]
        said = f"The {card.label} fills column {fill.column} from the {fill.source}."
    if move is DRAW:
        drawn = before.stock[: before.rules.draw][-1]
        return f"Drew the {drawn.label}.", said or ("" if after.stock else "The stock is empty.")
    if not fill and not move.card and (left := pile_at(after.piles, move.source)):
        said = f"That uncovers the {left[-1].label}."
    return headline(before.piles, move).replace("Bank", "Banked") + ".", said


def last_move(game: Game) -> tuple[str, str]:
    index = game._cursor - 1
    return played(game._positions[index], game._moves[index], game.position)


def standing(game: Game) -> Json:
    position = game.position
    if position.status == Status.WON:
        again = button("New deal", ask("new"), primary=True)
        text = f"All {position.banked} cards are banked, in {counted(game._cursor, 'move')}."
        return bar("You won!", text, again, tone="good")
    if position.status == Status.STUCK:
        return bar(
            "Stuck.",
            "No series of moves banks another card.",
            button("Undo", ask("undo"), name="Take back the last move", disabled=not game._cursor),
            button("Review (peeks)", ask("panel", name="review")),
            button("New deal", ask("new"), primary=True),
            tone="bad",
        )
    if finishing_line(position.referee, position.piles):
        finish = button("Finish", ask("finish"), primary=True)
        return bar("Only banking is left.", "Finish plays the rest for you.", finish, tone="good")
    if game._cursor:
        return bar(*last_move(game))
    return bar(
        f"The base is the {rank_word(position.base)}.",
        "Drag a card, or click it and then its place. Click the stock to draw.",
    )
