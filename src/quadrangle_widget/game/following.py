"""Following a real table: which cards a move turned up, and which are still to be named."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.cards import find_card
from ..engine.errors import NotationError, counted, quoted
from ..engine.guesses import is_guess, loose_cards
from ..engine.moves import DRAW, Move
from ..engine.piles import Pile, Piles, turned_from_reserve
from ..formats.marks import Spot, face_up, read_places, spots_of
from ..formats.sketch import Cards, read_cards
from ..position import Position, guesses_in
from .corrections import CardNames, origin_of, traced
from .node import Node


def turned_by(node: Node) -> list[int]:
    """The origins of the cards that its move showed for the first time, in the order turned."""
    if not (node.parent and node.move):
        return []
    start, before = node.tree.root.position, traced(node.parent)
    after, cards = start.referee.apply(before, node.move), loose_cards(start.marked)
    drawn = _origins(before.stock[: len(before.stock) - len(after.stock)])
    if before.redealt and not any(is_guess(cards[origin]) for origin in drawn):
        drawn = []
    reserve = _origins(turned_from_reserve(before, after))
    if drawn or reserve or len(after.waste) >= len(before.waste) or not start.filling.is_followed:
        return drawn + reserve
    # Of a real table's waste, only the top may have been known.
    covered = _origins(traced(node.tree.root).waste[:-1])
    return [at for at in _origins(after.waste[-1:]) if at in covered or is_guess(cards[at])]


def spots_to_name(position: Position, move: Move | None) -> list[Spot]:
    """Where a followed game shows a guess, after that move. One covered in the waste can wait."""
    if not (position.filling.is_followed and guesses_in(position)):
        return []
    piles = position.marked
    showing = position.rules.draw if move is DRAW else 1
    spots = [("w", index) for index in range(len(piles.waste))[-showing:]]
    spots += [(str(n), at) for n, pile in enumerate(piles.columns, 1) for at in range(len(pile))]
    spots += [("r", 0)] if piles.reserve else []
    shown = face_up(piles)
    return [(name, index) for name, index in spots if is_guess(shown[name][index])]


def until_a_guess(position: Position, moves: Sequence[Move]) -> Sequence[Move]:
    """As many of these moves as can be made before a card has to be named."""
    for number, move in enumerate(moves if position.filling.is_followed else (), 1):
        if spots_to_name(position := position.after(move), move):
            return moves[:number]
    return moves


def naming_turned(node: Node, given: Cards) -> CardNames:
    cards, origins = read_cards(given), turned_by(node)
    if not origins:
        said = (
            f"Move {node.number}, {node.move}, turned up no card"
            if node.move
            else "No move is made"
        )
        raise ValueError(f"{said}. To change a card that shows, name it as instead_of")
    if len(cards) != len(origins):
        raise ValueError(
            f"Move {node.number}, {node.move}, turned up {counted(len(origins), 'card')}, not "
            f"{len(cards)}: name those from the stock in order, and then the reserve's"
        )
    return CardNames(node, dict(zip(origins, cards, strict=True)))


def naming_instead(node: Node, given: Cards, instead_of: Cards) -> CardNames:
    referee, piles = node.position.referee, node.position.piles
    cards, places = read_cards(given), read_places(referee, piles, instead_of, must_show=False)
    if len(cards) != len(places) or not cards:
        raise ValueError("instead_of needs one card that shows for each card that is given")
    return naming_at(node, [_one_spot(piles, place) for place in places], cards)


def naming_at(node: Node, spots: Sequence[Spot], cards: Pile) -> CardNames:
    shown = face_up(traced(node))
    origins = _origins(tuple(shown[name][index] for name, index in spots))
    if len(origins) < len(spots):
        raise ValueError("A card that has been banked cannot be another: take that move back first")
    return CardNames(node, dict(zip(origins, cards, strict=True)))


def _one_spot(piles: Piles, place: str) -> Spot:
    spots = [spot for spot in spots_of(piles, place) if spot[1] >= 0]
    spots = [spot for spot in spots if spot[0][0] != "f"] or spots
    if not spots:
        raise NotationError(f"{quoted(place)} does not show, so it cannot be changed")
    if len({name for name, _ in spots}) > 1 and (card := find_card(place)):
        choices = " or ".join(f"{card}@{name}" for name, _ in spots)
        raise NotationError(f"{card.label} shows twice: write {choices}")
    if spots[1:]:
        raise NotationError(
            f"{quoted(place)} shows twice in one pile: go to a move at which it was on top, "
            "and give the pile alone"
        )
    return spots[0]


def _origins(cards: Pile) -> list[int]:
    return [origin for origin in map(origin_of, cards) if origin is not None]
