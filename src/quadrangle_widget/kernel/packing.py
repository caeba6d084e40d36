"""From rules, piles and moves to the kernel's numbers, and back."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from ..engine.cards import SUITS, Card, card_of
from ..engine.moves import DRAW, Move, Place, move_of
from ..engine.piles import Pile, Piles, height_of, slots_of
from ..engine.referee import Referee, runs_come_round
from ..engine.rules import Rules
from .core import cards, moves, play
from .core.cards import CARDS, COPIES, FACES, HEIGHTS, NO_CARD
from .core.moves import Pruning
from .core.state import (
    ENDLESS,
    NO_KIND,
    NO_PILE,
    ON_FOUNDATION,
    PILES,
    RESERVE,
    STOCK,
    WASTE,
    PackedRules,
    State,
)

_PILES: dict[Place, int] = {"w": WASTE, "r": RESERVE, "f": play.BANK}
_PLACES = {pile: place for place, pile in _PILES.items()}
_SOURCES = {"waste": WASTE, "reserve": RESERVE, "stock": STOCK}


@lru_cache(maxsize=HEIGHTS)
def faces_of(base: int) -> dict[Card, int]:
    """Each card's face, in the order of the faces."""
    return {
        card_of(base + cards.height_of(face), SUITS[cards.suit_of(face)]): face
        for face in range(FACES)
    }


def cycles(rules: Rules) -> bool:
    """Whether the stock can be gone through at will, with no effect on the columns."""
    return rules.redeals == "unlimited" and not _drawn_fills(rules)


def has_short_cuts(rules: Rules) -> bool:
    """Whether a search that is not `thorough` leaves out moves that a win could need."""
    may_need_shuffles = rules.partial_runs and not _shuffles_can_wait(rules)
    return rules.take_back or _drawn_fills(rules) == 1 or may_need_shuffles


def _shuffles_can_wait(rules: Rules) -> bool:
    """Whether cards need leave a host for another column only when that host is to be banked.

    Where any run moves, the host that they would go to serves as well as the one that they would
    free, and so does a space. That fails if a run can come round to its own rank, since its lower
    part could then go on its upper; and if a space may yet be filled, or a banked card return.
    """
    comes_round = runs_come_round(rules)
    return rules.partial_runs and not (comes_round or rules.take_back or _drawn_fills(rules))


def _drawn_fills(rules: Rules) -> int:
    """With just one, a space may stand open until a draw fills it, and any card can hold it."""
    return len({"waste", "stock"}.intersection(rules.fill))


@lru_cache(maxsize=64)
def pack_rules(referee: Referee, base: int, *, fair: bool) -> PackedRules:
    faces, rules = faces_of(base), referee.rules
    packed = PackedRules(
        columns=rules.columns,
        packs=rules.packs,
        draw=rules.draw,
        redeals=ENDLESS if rules.redeals == "unlimited" else rules.redeals,
        moves_groups=referee.moves_groups,
        partial_runs=rules.partial_runs,
        take_back=rules.take_back,
        cycles=cycles(rules),
        mixed=rules.build != "suit" or rules.reserve > 0 or cycles(rules),
        fair=fair,
    )
    fills = [_SOURCES[source] for source in rules.fill]
    packed.fills[:] = fills + [NO_PILE] * (len(packed.fills) - len(fills))
    packed.whole_draws[:] = [count % rules.draw == 0 for count in range(len(packed.whole_draws))]
    hosts = [[faces[host] for host in referee.hosts[card]] for card in faces]
    guests = [[guest for guest in range(FACES) if face in hosts[guest]] for face in range(FACES)]
    kinds = [min(hosts[guests[face][0]]) if guests[face] else face for face in range(FACES)]
    packed.kind[:] = kinds
    packed.hostless = cards.height_of([*hosts, []].index([]))
    for related, sets, their_kinds in (
        (hosts, packed.hosts, packed.host_kind),
        (guests, packed.guests, packed.guest_kind),
    ):
        sets[:] = [sum(1 << other for other in others) for others in related]
        their_kinds[:] = [kinds[others[0]] if others else NO_KIND for others in related]
    return packed


@lru_cache(maxsize=64)
def pruning_for(
    referee: Referee, base: int, *, thorough: bool, skips_draws: bool = False
) -> Pruning:
    """Which moves a search leaves out.

    It never tries a second of two equal spaces, or a whole column's move to a space. A `thorough`
    search leaves out only what no win needs, so it alone can prove a loss. Any other also takes
    short cuts: it makes a dominant bank even if the card might be wanted back or to hold a space,
    takes a card back only onto a host and for a waiting guest, and leaves a run on its host.
    `has_short_cuts` must be true wherever that could miss a win.
    """
    rules = referee.rules
    # A card that can come back is never spare while it could lead down to a card in play.
    base_has_guests = any(pack_rules(referee, base, fair=False).guests[: len(SUITS)])
    may_be_needed = rules.build != "suit" or base_has_guests or bool(rules.fill)
    unsafe = (rules.take_back and may_be_needed) or _drawn_fills(rules) == 1
    # Here a draw matters only for the card that it brings up. Elsewhere, one card fewer in the
    # waste changes the next fill, or which cards a redeal brings up.
    draws_only_show = not (_drawn_fills(rules) or rules.redeals)
    banks = moves.FROM_WASTE_TOO if draws_only_show else moves.FROM_COLUMNS
    return Pruning(
        dominant_banks=moves.NOWHERE if thorough and unsafe else banks,
        # Sound under other rules too, but there it would change the named games' lines.
        more_banks=rules.partial_runs and not (rules.take_back or _drawn_fills(rules)),
        few_shuffles=_shuffles_can_wait(rules) if thorough else rules.partial_runs,
        every_take_back=thorough,
        skips_draws=skips_draws and draws_only_show,
    )


def pack(piles: Piles) -> State:
    faces, copies = faces_of(piles.base.rank), [0] * FACES
    under, top, size = [ON_FOUNDATION] * CARDS, [NO_CARD] * PILES, [0] * PILES
    others = (WASTE, piles.waste), (RESERVE, piles.reserve), (STOCK, piles.stock[::-1])
    for index, pile in (*enumerate(piles.columns), *others):
        size[index] = len(pile)
        for face in map(faces.__getitem__, pile):
            card = COPIES * face + copies[face]
            copies[face] += 1
            under[card], top[index] = top[index], card
    state = State(redealt=piles.redealt)
    state.under[:], state.top[:], state.size[:] = under, top, size
    packs = len(piles.heights) // len(SUITS)
    for suit in range(len(SUITS)):
        state.banked[suit][:] = (HEIGHTS, *piles.heights[packs * suit : packs * (suit + 1)])[
            -COPIES:
        ]
    return state


def unpack(state: State, start: Piles) -> Piles:
    """The piles of a state, given those that its search was packed from."""
    by_face, under, top = tuple(faces_of(start.base.rank)), state.under[:], state.top[:]

    def pile(index: int) -> Pile:
        found, card = [], top[index]
        while card != NO_CARD:
            found.append(by_face[card // COPIES])
            card = under[card]
        return tuple(reversed(found))

    packs = len(start.heights) // len(SUITS)
    return start._replace(
        columns=tuple(map(pile, range(len(start.columns)))),
        heights=tuple(height for suit in state.banked[:] for height in suit[-packs:]),
        waste=pile(WASTE),
        stock=pile(STOCK)[::-1],
        reserve=pile(RESERVE),
        redealt=state.redealt,
    )


def pack_move(piles: Piles, move: Move | None) -> int:
    if move is None or move is DRAW:
        return play.DRAW if move else play.NO_MOVE
    source, target = (
        place - 1 if isinstance(place, int) else _PILES[place]
        for place in (move.source, move.target)
    )
    if card := move.card:
        on_lower = piles.heights[slots_of(card.suit, piles)[-1]] > height_of(card, piles.base)
        source = play.foundation(SUITS.index(card.suit), on_lower)
    return play.move_of(source, target) + play.CARRIED * (move.size - 1)


def unpack_move(piles: Piles, code: int) -> Move:
    """Without any draws that come first."""
    if code == play.DRAW:
        return DRAW
    source, target = play.source_of(code), play.target_of(code)
    if source >= play.FIRST_FOUNDATION:
        suit, which = divmod(source - play.FIRST_FOUNDATION, COPIES)
        height = piles.heights[slots_of(SUITS[suit], piles)[-which]]
        return move_of("f", target + 1, 1, card_of(piles.base.rank + height - 1, SUITS[suit]))
    size = play.size_of(code)
    return move_of(_PLACES.get(source, source + 1), _PLACES.get(target, target + 1), size)


def unpack_line(referee: Referee, piles: Piles, codes: Sequence[int]) -> Iterator[Move]:
    for code in codes:
        while code >= play.AFTER_DRAWS and len(piles.waste) != code // play.AFTER_DRAWS:
            yield DRAW
            piles = referee.apply(piles, DRAW)
        yield (move := unpack_move(piles, code))
        piles = referee.apply(piles, move)
