"""Ids for the face-up cards, so that the page can follow each one as it moves.

A card gets its id when it is turned up, so ids tell nothing of the cards still hidden.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from operator import itemgetter

from ...engine.cards import Card
from ...engine.piles import Piles
from ...formats.marks import face_up
from ...game import Node
from ..protocol.frames import Placing

Layout = dict[str, list[tuple[int, Card]]]
_face = itemgetter(1)


@dataclass(frozen=True)
class CardIds:
    layout: Layout = field(default_factory=dict)
    # The cards that last moved, in batches to be shown one after another.
    motion: Sequence[list[Placing]] = ()
    # Ids are never used again, so a request about an earlier game finds no card.
    unused: int = 1

    def dealt(self, node: Node) -> CardIds:
        """The ids for another game."""
        fresh = count(self.unused)
        return CardIds(_moved_on({}, node.position.piles, fresh)[0], (), next(fresh))

    def follow(self, before: Node, after: Node) -> CardIds:
        """One step of Undo, either way, is followed move by move and fill by fill."""
        if after is before:
            return self
        way = _stops(before, after) or _stops(after, before)[::-1]
        layout, motion, fresh = self.layout, [], count(self.unused)
        for piles in way[1:] or [after.position.piles]:
            layout, moved = _moved_on(layout, piles, fresh)
            motion += [moved] if moved else []
        return CardIds(layout, motion, next(fresh))

    def moved_to(self, piles: Piles) -> CardIds:
        """The ids for any other table, as the editor makes them."""
        fresh = count(self.unused)
        return CardIds(_moved_on(self.layout, piles, fresh)[0], (), next(fresh))

    def find(self, identity: int) -> tuple[str, int] | None:
        """A card's pile, and its index there."""
        for name, cards in self.layout.items():
            for index, (known, _) in enumerate(cards):
                if known == identity:
                    return name, index
        return None

    def top(self, name: str) -> int | None:
        cards = self.layout.get(name)
        return cards[-1][0] if cards else None


def _stops(first: Node, last: Node) -> list[Piles]:
    """Each table from one node to the other, if a single Undo leads back. Otherwise none."""
    stops, node = [last.position.piles], last
    while node.parent and node.move and (node.joined or node.parent is first):
        before = node.parent.position
        if (unfilled := before.referee.carry(before.piles, node.move)) != stops[-1]:
            stops.append(unfilled)
        stops.append(before.piles)
        if (node := node.parent) is first:
            return stops[::-1]
    return []


def _moved_on(before: Layout, piles: Piles, fresh: Iterator[int]) -> tuple[Layout, list[Placing]]:
    """The layout of these piles, and the cards that moved or turned up."""
    wanted = face_up(piles)
    lifted: dict[Card, list[int]] = defaultdict(list)
    layout: Layout = {}
    for name, pile in wanted.items():
        old = before.get(name, [])
        if len(old) == len(pile) and tuple(map(_face, old)) == pile:
            layout[name] = old
            continue
        same = 0
        while same < min(len(old), len(pile)) and old[same][1] is pile[same]:
            same += 1
        layout[name] = old[:same]
        for identity, card in old[same:]:
            lifted[card].append(identity)
    placed = []
    for name, pile in wanted.items():
        for height in range(len(layout[name]), len(pile)):
            card = pile[height]
            # In order, since a long run may hold both twins.
            identity = lifted[card].pop(0) if lifted[card] else next(fresh)
            layout[name].append((identity, card))
            placed.append((identity, name, height))
    return layout, placed
