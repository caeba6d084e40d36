"""From piles and moves to the kernel's numbers, and back."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from functools import lru_cache

from ...engine.cards import SUITS, Card, card_of
from ...engine.moves import DRAW, Move, Place, move_of
from ...engine.piles import Pile, Piles
from ...engine.referee import Referee
from ...engine.rules import Rules
from . import layout as L

_PILES: dict[Place, int] = {"w": L.WASTE, "f": L.BANK}
_PLACES = {pile: place for place, pile in _PILES.items()}


def supports(rules: Rules) -> bool:
    return (
        (rules.packs, rules.build, rules.fill) == (2, "suit", ("waste", "stock"))
        and (rules.reserve, rules.draw, rules.redeals) == (0, 1, 0)
        and not (rules.whole_columns or rules.take_back)
    )


@lru_cache(maxsize=13)
def faces_of(base: int) -> dict[Card, int]:
    """Each card's face, in the order of the faces."""
    return {card_of(base + (face >> 2), SUITS[face & 3]): face for face in range(52)}


def pack(referee: Referee, piles: Piles, *, fair: bool) -> tuple[array[int], array[int]]:
    """A state's cells, and the `work` array for its game."""
    faces, copies = faces_of(piles.base.rank), [0] * 52

    def number(card: Card) -> int:
        face = faces[card]
        copies[face] += 1
        return 2 * face + copies[face] - 1

    cells = array("b", [L.NO_CARD]) * L.CELLS
    for index, pile in (*enumerate(piles.columns), (L.WASTE, piles.waste)):
        for card in map(number, pile):
            cells[card], cells[L.TOP + index] = cells[L.TOP + index], card
    cells[L.HEIGHT : L.HEIGHT + 8] = array("b", piles.heights)
    cells[L.DRAWN] = 0

    work = _work_for(referee, piles.base.rank)[:]
    work[L.STOCK_SIZE], work[L.FAIR] = len(piles.stock), fair
    work[L.STOCK : L.STOCK + len(piles.stock)] = array("q", map(number, piles.stock))
    set_sight(work, blind=fair)
    return cells, work


@lru_cache(maxsize=32)
def _work_for(referee: Referee, base: int) -> array[int]:
    work, faces = array("q", [0]) * L.WORK, faces_of(base)
    work[L.COLUMNS] = referee.rules.columns
    for face in range(52):
        work[L.HOST + face] = work[L.GUEST + face] = L.NO_FACE + (face & 3)
    for guest, hosts in referee.hosts.items():
        for host in hosts:
            work[L.HOST + faces[guest]], work[L.GUEST + faces[host]] = faces[host], faces[guest]
    return work


_BLIND = array("q", [L.IN_STOCK] * 104)
_SIGHTED = array("q", [L.STOCK_SOON] * 6 + [L.IN_STOCK] * 16 + [L.STOCK_FAR] * 82)


def set_sight(work: array[int], *, blind: bool) -> None:
    """Whether features may tell how far off each card of the stock is."""
    work[L.SIGHT : L.SIGHT + 104] = _BLIND if blind else _SIGHTED


def unpack(cells: Sequence[int], start: Piles) -> Piles:
    """The piles of one state, given those that its search was packed from."""
    cards = tuple(faces_of(start.base.rank))

    def pile(index: int) -> Pile:
        found, card = [], cells[L.TOP + index]
        while card != L.NO_CARD:
            found.append(cards[card >> 1])
            card = cells[card]
        return tuple(reversed(found))

    return start._replace(
        columns=tuple(map(pile, range(len(start.columns)))),
        heights=tuple(cells[L.HEIGHT : L.HEIGHT + 8]),
        waste=pile(L.WASTE),
        stock=start.stock[cells[L.DRAWN] :],
    )


def pack_move(move: Move) -> int:
    if move is DRAW:
        return L.DRAW
    source, target = (
        place - 1 if isinstance(place, int) else _PILES[place]
        for place in (move.source, move.target)
    )
    return 32 * source + target


def unpack_move(code: int) -> Move:
    if code == L.DRAW:
        return DRAW
    source, target = (_PLACES.get(pile, pile + 1) for pile in divmod(code, 32))
    return move_of(source, target)
