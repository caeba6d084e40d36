"""What a move does, in words. Only what a player can see is named."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from .cards import Card
from .moves import DRAW, Move
from .piles import Piles, height_of
from .referee import Referee, moved_cards, pile_at
from .refusals import place_name


class Fill(NamedTuple):
    """A forced fill: the column, the pile it comes from, and the card unless it is hidden."""

    column: int
    source: str
    card: Card | None


def fill_after(referee: Referee, piles: Piles, move: Move) -> Fill | None:
    """The fill that a legal move forces, as the player can foresee it."""
    moved = referee.carry(piles, move)
    if () not in moved.columns or not (source := referee.fill_source(moved)):
        return None
    blind = source == "stock" or move is DRAW
    return Fill(moved.columns.index(()) + 1, source, None if blind else getattr(moved, source)[-1])


def headline(piles: Piles, move: Move) -> str:
    """A legal move in a few words: "3♦ onto 4♦"."""
    if move is DRAW:
        return "Draw" if piles.stock else "Turn the waste over"
    cards = moved_cards(piles, move)
    what = cards[0].label + (f" and the {_count(len(cards) - 1)} on it" if move.size > 1 else "")
    if not isinstance(move.target, int):
        return f"Bank {what}"
    column = piles.columns[move.target - 1]
    return f"{what} onto {column[-1].label}" if column else f"{what} to column {move.target}"


def ends_that_differ(piles: Piles, move: Move, others: Iterable[Move]) -> tuple[bool, bool]:
    """Whether its source, and its target, tell a move from others with the same headline."""
    words = headline(piles, move)
    alike = [other for other in others if headline(piles, other) == words]
    return (
        any(other.source != move.source for other in alike),
        any(other.target != move.target for other in alike),
    )


def headline_among(piles: Piles, move: Move, others: Iterable[Move]) -> str:
    """A headline for a list, where twins must not read alike: "8♥ (4) onto 9♥" is column 4's."""
    words = headline(piles, move)
    by_source, by_target = ends_that_differ(piles, move, others)
    if by_source:
        card = moved_cards(piles, move)[0].label
        words = words.replace(card, f"{card} ({move.source})", 1)
    return f"{words} ({move.target})" if by_target else words


def named(referee: Referee, piles: Piles, move: Move) -> str:
    """A headline and, if another legal move has it too, its piles: "Bank 5♦ (from column 3)"."""
    differ = ends_that_differ(piles, move, referee.legal_moves(piles))
    ends = f"from {place_name(move.source)}", f"to {place_name(move.target)}"
    which = " ".join(compress(ends, differ))
    return headline(piles, move) + (f" ({which})" if which else "")


def drawn_card(referee: Referee, piles: Piles) -> Card:
    """The card that a draw leaves on top of the waste. Before the draw is made, this peeks."""
    return piles.stock[: referee.rules.draw][-1]


def played_headline(referee: Referee, piles: Piles, move: Move, others: Iterable[Move] = ()) -> str:
    """The headline of a move that has been made, which may name the card that a draw turned up."""
    if move is DRAW and piles.stock:
        return f"Draw {drawn_card(referee, piles).label}"
    return headline_among(piles, move, others)


def explain(referee: Referee, piles: Piles, move: Move) -> str:
    """What a legal move would do, its fill included."""
    done = _draw(referee, piles) if move is DRAW else _carry(piles, move)
    return f"{done} {consequence(referee, piles, move)}".rstrip()


def consequence(referee: Referee, piles: Piles, move: Move) -> str:
    """What a legal move would fill or uncover, if anything."""
    if fill := fill_after(referee, piles, move):
        return _fill(fill, piles, move)
    if move is DRAW or move.card:
        return ""
    if not (left := pile_at(piles, move.source)[: -move.size]):
        spaces = " and stays open" if isinstance(move.source, int) else ""
        return f"{place_name(move.source).capitalize()} empties{spaces}."
    if move.source == "r":
        return "The next card of the reserve is turned up."
    return f"That uncovers the {left[-1].label}."


def _count(cards: int) -> str:
    return "card" if cards == 1 else f"{cards} cards"


def _draw(referee: Referee, piles: Piles) -> str:
    if not piles.stock:
        return "The waste is turned over to make a new stock."
    count = min(referee.rules.draw, len(piles.stock))
    covered = f", covering the {piles.waste[-1].label}" if piles.waste else ""
    last = " That ends the stock." if count == len(piles.stock) else ""
    goes = "goes" if count == 1 else "go"
    return f"The next {_count(count)} of the stock {goes} to the waste{covered}.{last}"


def _carry(piles: Piles, move: Move) -> str:
    card = moved_cards(piles, move)[0]
    group = f", with the {_count(move.size - 1)} on it," if move.size > 1 else ""
    start = f"The {card.label}{group} goes from {place_name(move.source)}"
    if not isinstance(move.target, int):
        height = height_of(card, piles.base)
        note = {0: ", starting one as a base card", 12: ", completing it"}.get(height, "")
        return f"{start} to a foundation{note}."
    column = piles.columns[move.target - 1]
    if not column:
        return f"{start} to the open space in column {move.target}."
    wraps = ", as columns wrap from ace to king" if card.rank == 13 else ""
    return f"{start} onto the {column[-1].label} in column {move.target}{wraps}."


def _fill(fill: Fill, piles: Piles, move: Move) -> str:
    start = f"Column {fill.column} {'is empty' if move is DRAW else 'empties'}"
    if fill.card is None:
        return f"{start}, so the next card of the {fill.source} fills it at once: a blind fill."
    under = piles.waste[-2:-1] if fill.source == "waste" else ()
    uncovers = f" and uncovers the {under[0].label}" if under else ""
    return f"{start}, so the {fill.card.label} fills it at once from the {fill.source}{uncovers}."
