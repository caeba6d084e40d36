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
from ...engine.piles import Pile, Piles, foundations
from ...game import Node

Layout = dict[str, list[tuple[int, Card]]]
_face = itemgetter(1)


def face_up(piles: Piles) -> Iterator[tuple[str, Pile]]:
    """The visible piles, by the names that the page gives them."""
    yield "w", piles.waste
    yield "r", piles.reserve[-1:]
    for number, pile in enumerate(foundations(piles), 1):
        yield f"f{number}", pile
    for number, pile in enumerate(piles.columns, 1):
        yield str(number), pile


@dataclass(frozen=True)
class CardIds:
    layout: Layout = field(default_factory=dict)
    # The ids of the cards that last moved, in batches to be shown one after another.
    motion: Sequence[list[int]] = ()
    # Ids are never used again, so a request about an earlier game finds no card.
    unused: int = 1

    def dealt(self, node: Node) -> CardIds:
        """The ids for another game."""
        fresh = count(self.unused)
        return CardIds(_moved_on({}, node.position.piles, fresh)[0], (), next(fresh))

    def follow(self, before: Node, after: Node) -> CardIds:
        """A single move, either way, is followed through its halfway point, before the fill."""
        if after is before:
            return self
        stops = [after.position.piles]
        for parent, child in ((before, after), (after, before)):
            if child.parent is parent and child.move:
                halfway = parent.position.referee.carry(parent.position.piles, child.move)
                stops[:0] = [] if halfway == child.position.piles else [halfway]
        layout, motion, fresh = self.layout, [], count(self.unused)
        for piles in stops:
            layout, moved = _moved_on(layout, piles, fresh)
            motion += [moved] if moved else []
        return CardIds(layout, motion, next(fresh))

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


def _moved_on(before: Layout, piles: Piles, fresh: Iterator[int]) -> tuple[Layout, list[int]]:
    """The layout of these piles, and the ids of the cards that moved or turned up."""
    wanted = dict(face_up(piles))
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
            identity = lifted[card].pop() if lifted[card] else next(fresh)
            layout[name].append((identity, card))
            placed.append((height, identity))
    return layout, [identity for _, identity in sorted(placed)]
