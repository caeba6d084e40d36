"""A plan on the board: its numbered steps, and how far along them the player is."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...engine.errors import counted
from ...engine.explain import headline
from ...engine.moves import Move
from ...game import Node
from ...search.advice.steps import steps_of, traced
from ...search.detours import tables_along
from ..protocol.frames import Control
from .card_ids import CardIds

# More steps than this do not fit on the bar, and more numbers would crowd the cards.
_MOST_LISTED, _MOST_MARKED = 6, 4


class PlanStep(NamedTuple):
    number: int
    moves: tuple[Move, ...]
    words: str


class ShownPlan(NamedTuple):
    """The `moves` from `start`. `chance` is what the search made of them, under any rules."""

    start: Node
    moves: tuple[Move, ...]
    chance: float = 0.0

    def rest_at(self, node: Node) -> tuple[Move, ...]:
        """Empty unless the node is on the way, short of the end."""
        played = node.number - self.start.number
        if played not in range(len(self.moves)):
            return ()
        for move in reversed(self.moves[:played]):
            if node.move != move or node.parent is None:
                return ()
            node = node.parent
        return self.moves[played:] if node is self.start else ()

    def steps_at(self, node: Node) -> Iterator[PlanStep]:
        """Those that are left. They keep their numbers as the plan is played."""
        referee, piles = node.position.referee, node.position.piles
        left = steps_of(piles, self.rest_at(node))
        for number, moves in enumerate(left, self.length - len(left) + 1):
            words = f"Draw {len(moves)} times" if moves[1:] else headline(piles, moves[0])
            yield PlanStep(number, moves, words)
            piles = tables_along(referee, piles, moves)[-1]

    @property
    def length(self) -> int:
        return len(steps_of(self.start.position.piles, self.moves))

    def notes(self, node: Node) -> list[Control]:
        steps = list(islice(self.steps_at(node), _MOST_LISTED))
        notes: list[Control] = [{"label": f"{step.number}. {step.words}"} for step in steps]
        notes[0]["looks"] = ["now"]
        if more := self.length - steps[-1].number:
            notes.append({"label": f"and {counted(more, 'more step')}"})
        return notes

    def marks(self, node: Node, ids: CardIds) -> list[tuple[int, int]]:
        """Each card that lies face up and is moved soon, with the number of its first step."""
        steps, marks = list(islice(self.steps_at(node), _MOST_MARKED)), dict[int, int]()
        numbers = [step.number for step in steps for _ in step.moves]
        moves = [move for step in steps for move in step.moves]
        for move in traced(node.position.referee, node.position.piles, moves):
            lying = ids.layout.get(str(move.card.pile), ())
            place = -1 if move.card.pile == "r" else move.card.place
            if lying and place < len(lying):
                marks.setdefault(lying[place][0], numbers[move.step])
        return list(marks.items()) if self.length > 1 else []
