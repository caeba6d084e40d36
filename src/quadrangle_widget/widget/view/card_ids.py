"""Ids for the face-up cards, so that the page can follow each one as it moves.

A card gets its id when it is turned up, so ids tell nothing of the cards still hidden.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from ...engine.cards import Card
from ...engine.piles import Pile, Piles, foundations

Layout = dict[str, list[tuple[int, Card]]]


def face_up(piles: Piles) -> Iterator[tuple[str, Pile]]:
    """The visible piles, by the names that the page gives them."""
    yield "w", piles.waste
    yield "r", piles.reserve[-1:]
    for number, pile in enumerate(foundations(piles), 1):
        yield f"f{number}", pile
    for number, pile in enumerate(piles.columns, 1):
        yield str(number), pile


class CardIds:
    def __init__(self) -> None:
        self.layout: Layout = {}
        self._fresh = count(1)

    def forget(self) -> None:
        """Ids are never used again, so a request about an earlier game finds no card."""
        self.layout = {}

    def follow(self, piles: Piles) -> list[int]:
        """Move on to these piles. Returns the ids of the cards that moved or turned up."""
        wanted = dict(face_up(piles))
        lifted: dict[Card, list[int]] = defaultdict(list)
        layout: Layout = {}
        for name, pile in wanted.items():
            old = self.layout.get(name, [])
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
                identity = lifted[card].pop() if lifted[card] else next(self._fresh)
                layout[name].append((identity, card))
                placed.append((height, identity))
        self.layout = layout
        return [identity for _, identity in sorted(placed)]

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
