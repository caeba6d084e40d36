"""A position packed for the kernel, and the tree of states that grows from it."""

from __future__ import annotations

from array import array
from functools import cache
from importlib.resources import files

from ...engine.cards import SUITS, Card
from ...engine.moves import DRAW, Move, Place, move_of
from ...engine.piles import Piles, height_of
from ...engine.referee import Referee
from ...engine.rules import Rules
from . import layout as L
from .compiled import Run

# Its cells, its links, and up to four slots of the hash table.
STATE_BYTES = L.CELLS + 4 * L.LINKS + 4 * 4
_FIRST_WIDTH = 8


def supports(rules: Rules) -> bool:
    return (
        (rules.packs, rules.build, rules.fill) == (2, "suit", ("waste", "stock"))
        and (rules.reserve, rules.draw, rules.redeals) == (0, 1, 0)
        and not (rules.whole_columns or rules.take_back)
    )


@cache
def learned_weights(*, fair: bool) -> array[int]:
    """As written by training/tune_weights.py."""
    text = files(__package__).joinpath("hints.txt" if fair else "solver.txt").read_text()
    return array("i", map(int, text.split()))


def pack(referee: Referee, piles: Piles, *, fair: bool) -> tuple[array[int], array[int]]:
    """A state's cells, and the `work` array for its game."""
    copies = [0] * 52

    def face_of(card: Card) -> int:
        return 4 * height_of(card, piles.base) + SUITS.index(card.suit)

    def number(card: Card) -> int:
        face = face_of(card)
        copies[face] += 1
        return 2 * face + copies[face] - 1

    cells = array("b", [L.NO_CARD]) * L.CELLS
    for index, pile in (*enumerate(piles.columns), (L.WASTE, piles.waste)):
        for card in map(number, pile):
            cells[card], cells[L.TOP + index] = cells[L.TOP + index], card
    cells[L.HEIGHT : L.HEIGHT + 8] = array("b", piles.heights)
    cells[L.DRAWN] = 0

    work = array("q", [0]) * L.WORK
    work[L.COLUMNS], work[L.STOCK_SIZE], work[L.FAIR] = len(piles.columns), len(piles.stock), fair
    for ahead, drawn in enumerate(piles.stock):
        work[L.STOCK + ahead] = number(drawn)
    _set_sight(work, fair)
    for face in range(52):
        work[L.HOST + face] = work[L.GUEST + face] = L.NO_FACE
    for guest, hosts in referee.hosts.items():
        for host in hosts:
            work[L.HOST + face_of(guest)] = face_of(host)
            work[L.GUEST + face_of(host)] = face_of(guest)
    work[L.WIDTH] = _FIRST_WIDTH
    return cells, work


def _set_sight(work: array[int], blind: bool) -> None:
    for ahead in range(work[L.STOCK_SIZE]):
        seen = L.STOCK_SOON if ahead < 6 else L.IN_STOCK if ahead < 22 else L.STOCK_FAR
        work[L.SIGHT + ahead] = L.IN_STOCK if blind else seen


def unpack_move(code: int) -> Move:
    if code == L.DRAW:
        return DRAW
    names: dict[int, Place] = {L.WASTE: "w", L.BANK: "f"}
    source, target = (names.get(pile, pile + 1) for pile in divmod(code, 32))
    return move_of(source, target)


class Tree:
    """The kernel's arrays. They start small and grow to hold at most `limit` states."""

    def __init__(self, referee: Referee, piles: Piles, *, fair: bool, limit: int) -> None:
        start, self.work = pack(referee, piles, fair=fair)
        self.weights = learned_weights(fair=fair)
        self.cells = start * 2
        self.links = array("i", [0]) * (2 * L.LINKS)
        self.slots = array("i")
        self.buckets = array("i", [0]) * (L.BUCKETS * (1 if fair else len(piles.stock) + 1))
        self._limit = limit
        self._grow()

    @property
    def spent(self) -> int:
        """How many states have been generated, repeats included."""
        return self.work[L.SPENT]

    @property
    def best(self) -> int:
        """The winning state if there is one, or else that with the highest score."""
        return self.work[L.BEST]

    def search(self, run: Run, budget: int) -> int:
        """Go on until `spent` reaches `budget`. Returns PAUSED, WON, EXHAUSTED or FULL."""
        while True:
            arrays = self.cells, self.links, self.slots, self.buckets, self.work, self.weights
            outcome = run(*arrays, budget)
            if outcome != L.FULL or not self._grow():
                return outcome

    def clear(self, weights: array[int], blind: bool) -> None:
        """Drop every state but the start, to search again with other weights."""
        self.weights = weights
        self.work[L.STORED], self.work[L.WIDTH] = 0, _FIRST_WIDTH
        _set_sight(self.work, blind)

    def line_to(self, state: int) -> list[Move]:
        line = []
        while state > 1:
            line.append(unpack_move(self.links[state * L.LINKS + L.MOVE]))
            state = self.links[state * L.LINKS + L.PARENT]
        return line[::-1]

    def _grow(self) -> bool:
        held = len(self.cells) // L.CELLS
        # Small steps keep each pause short, and the block of zeros that is copied in small.
        more = min(max(held, 1024), 1 << 16, self._limit - held)
        if more <= 0:
            return False
        self.cells.frombytes(bytes(more * L.CELLS))
        self.links.frombytes(bytes(more * L.LINKS * self.links.itemsize))
        if len(self.slots) < 2 * (held + more):
            del self.slots[:]
            self.slots = array("i", [-1]) * (1 << (2 * (held + more) - 1).bit_length())
        self.work[L.ROOM], self.work[L.SLOTS] = held + more, len(self.slots)
        return True
