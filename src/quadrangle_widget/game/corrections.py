"""Giving cards other names throughout a game, so that its history stays whole.

A card is known by its *origin*: its index among the loose cards of the game's start. To name a card
is to swap it, at the start, with one that was only a guess, and to play every move again.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, cast

from ..engine.cards import Card
from ..engine.errors import InvalidPositionError
from ..engine.guesses import Guess, is_guess, loose_cards, unmarked, with_loose_cards
from ..engine.piles import Piles, foundations, hidden, masked
from ..engine.refusals import place_name, why_not
from ..formats.build import filled_of
from ..formats.marks import Marks, carried_over
from ..position import Position, position_of
from .node import Node, line_to, walk

if TYPE_CHECKING:
    from .tree import MoveTree


class CardNames(NamedTuple):
    """What was said at a node: the true card for each of some origins."""

    node: Node
    cards: Mapping[int, Card]


class Correction(NamedTuple):
    tables: Mapping[Node, tuple[Position, Marks]]
    # The nodes whose tables look different to a player, and those whose moves cannot be made.
    changed: list[Node]
    removed: list[Node]


class WouldDropError(InvalidPositionError):
    """The cards are possible, but moves that were taken back would be lost to them."""


class _Traced(str):
    """A card that knows its origin. The referee moves it as it does the card."""

    origin: int


def traced(node: Node) -> Piles:
    """Its piles, with cards that `origin_of` can tell."""
    root, *line = line_to(node)
    cards = [_Traced(card) for card in loose_cards(root.position.piles)]
    for origin, card in enumerate(cards):
        card.origin = origin
    piles = with_loose_cards(root.position.piles, cast("list[Card]", cards))
    for step in line:
        piles = root.position.referee.apply(piles, step.move) if step.move else piles
    return piles


def origin_of(card: Card) -> int | None:
    """None for one that has come back from a foundation."""
    return getattr(card, "origin", None)


def correction_for(tree: MoveTree, naming: CardNames, *, may_drop: bool) -> Correction:
    """It changes nothing. With `may_drop`, only the way to where the game stands is safe."""
    root = tree.root
    start = _corrected_start(naming)
    if start == root.position and start.filling == root.position.filling:
        return Correction({}, [], [])
    positions, removed = {root: start}, []
    stands = {*line_to(tree.node), *line_to(tree.played.node)}
    for node in tree.nodes.values():
        if not (node.parent and node.move):
            continue
        before = positions.get(node.parent)
        refusal = before and why_not(before.referee, before.piles, node.move)
        if before and not refusal:
            positions[node] = before.played(node.move)
            continue
        removed.append(node)
        if refusal and (node in stands or (not may_drop and _is_worth_keeping(node))):
            said = f"Then move {node.number}, {node.move}, could not have been played. {refusal}"
            if node in stands:
                raise InvalidPositionError(f"{said}. Take that move back first")
            raise WouldDropError(f"{said}. It would be lost, with all that follows it")
    tables = {node: (new, _marks_at(node, new)) for node, new in positions.items()}
    changed = [n for n, new in positions.items() if masked(new.piles) != masked(n.position.piles)]
    return Correction(tables, changed, removed)


def _marks_at(node: Node, new: Position) -> Marks:
    return node.marks and carried_over(node.marks, node.position.piles, new.referee, new.piles)


def _is_worth_keeping(first: Node) -> bool:
    """Whether a branch has a note, or goes on to cards that were named: it was really played."""
    named = _named_and_hidden(first)
    return any(
        node.comment or node.marks or (not node.shown and _named_and_hidden(node) < named)
        for node in walk(first)
    )


def _named_and_hidden(node: Node) -> int:
    return sum(not is_guess(card) for card in hidden(node.position.marked))


def _corrected_start(naming: CardNames) -> Position:
    start, here = naming.node.tree.root.position, traced(naming.node)
    cards = list(loose_cards(start.marked))
    unseen = set(map(origin_of, hidden(here)))
    if not start.filling.is_followed:
        # From now on a real table is followed. What has shown is taken to be true, and no more.
        cards = [(Guess if at in unseen else Card)(card) for at, card in enumerate(cards)]
    for origin in naming.cards:
        cards[origin] = Guess(cards[origin])
    for origin, card in naming.cards.items():
        copies = [at for at, other in enumerate(cards) if other == card and is_guess(other)]
        if not copies:
            raise InvalidPositionError(_where_it_is(card, cards, here, start))
        # The swap that disturbs the least: none, or else with the last card to be turned.
        other = max(copies, key=lambda at: (at == origin, at in naming.cards, at in unseen, at))
        cards[other], cards[origin] = cards[origin], card
    marked = with_loose_cards(start.piles, cards)
    return position_of(start.rules, unmarked(marked), filled_of(marked, is_followed=True))


def _where_it_is(card: Card, cards: list[Card], here: Piles, start: Position) -> str:
    piles = {f"in {place_name(n)}": pile for n, pile in enumerate(here.columns, 1)}
    piles |= {"in the waste": here.waste, "in the reserve": here.reserve[-1:]}
    piles["turned by a later move"] = hidden(here)
    piles["in the stock, as it went by"] = here.stock if here.redealt else ()
    places = [
        place
        for place, pile in piles.items()
        for origin, lying in zip(map(origin_of, pile), pile, strict=True)
        if (lying if origin is None else cards[origin]) == card
    ]
    places += ["on a foundation" for pile in foundations(here) if card in pile]
    if start.rules.packs == 1 or len(places) < 2:
        return f"It cannot be the {card.label}, which is {places[0]}"
    one, other = places[:2]
    where = f"both are {one}" if one == other else f"one is {one}, and the other is {other}"
    return f"It cannot be the {card.label}: {where}"
