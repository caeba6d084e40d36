"""From a sketch to a whole, valid table, or to the list of its faults."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.cards import PACK, SUIT_NAMES, SUITS, Card, card_of, rank_label, rank_word
from ..engine.deal import shuffled
from ..engine.errors import InvalidPositionError, NotationError, quoted
from ..engine.guesses import Guess, count_guesses, loose_cards, unmarked
from ..engine.piles import Pile, Piles, height_of, ladder
from ..engine.referee import referee_for
from ..engine.rules import Rules
from .filler import deal_rest
from .sizes import columns_are, reserve_limit, with_sizes
from .sketch import Sketch

Heights = dict[str, list[int]]


class Filled(NamedTuple):
    """What nobody named."""

    # How many cards were placed to complete this very position.
    cards: int = 0
    # The position's piles with a `Guess` for each card that is one; empty if there never was any.
    marked: Piles | tuple[()] = ()
    # Whether a real table is followed, so that each guess is to be put right as it shows.
    is_followed: bool = False


NONE_FILLED = Filled()


def filled_of(marked: Piles, *, is_followed: bool) -> Filled:
    guesses = count_guesses(loose_cards(marked))
    return Filled(guesses, marked, is_followed) if guesses or is_followed else NONE_FILLED


def complete(
    rules: Rules, sketch: Sketch, *, rest: str = "stock", seed: int = 0, strict: bool = False
) -> tuple[Piles, Filled]:
    """`rest` says where unnamed cards go: "stock" or "banked". With `strict` they are a fault."""
    faults = list(_misplaced(rules, sketch))
    named = Counter(sketch.named)
    rank = _base_rank(rules, sketch, faults)
    heights = read_heights(rules, sketch, rank, faults)
    banked = _banked(heights, rank or 1)
    faults += _extra_copies(rules, named, banked)
    spare = Counter(PACK * rules.packs) - named - banked
    unnamed = spare - _placed_by_the_deal(rules, sketch, heights)
    if rank and strict and unnamed:
        faults.append(f"These cards are missing: {_labels(tuple(unnamed.elements()))}")

    if sketch.is_sized and rest == "banked":
        faults.append("A pile's size cannot be given if the other cards are banked")
    elif rank and rest == "banked":
        faults += _bank_rest(heights, rank, spare)
        spare = Counter()
    elif rank:
        _place_bases(rules, sketch, heights, rank, spare)

    base = _base_card(rules, sketch, heights, rank or 1)
    if rank:
        faults += _missing_bases(rules, heights, base)
    piles = Piles(
        tuple(sketch.columns.get(number, ()) for number in range(1, rules.columns + 1)),
        tuple(height for suit in SUITS for height in sorted(heights[suit], reverse=True)),
        sketch.waste,
        sketch.stock,
        sketch.reserve or (),
        base,
        min(sketch.redealt, 1) if rules.redeals == "unlimited" else sketch.redealt,
    )
    referee = referee_for(rules, base.rank)
    guesses = _in_dealt_order(rules, spare, seed)
    if sketch.is_sized:
        piles = with_sizes(rules, piles, sketch, guesses, faults)
    else:
        piles = deal_rest(referee, piles, sketch, guesses)
    spaces = [str(number) for number, column in enumerate(piles.columns, 1) if not column]
    if sketch.is_sized:  # one that is not given has its own fault
        spaces = [number for number in spaces if int(number) in sketch.columns]
    if spaces and (source := referee.fill_source(piles)):
        faults.append(
            f"{columns_are(spaces)} empty, but a space is filled at once from the {source}"
        )
    if faults:
        raise InvalidPositionError(faults)
    filled = filled_of(piles, is_followed=sketch.is_sized or sketch.is_followed)
    return unmarked(piles), filled if filled.is_followed else filled._replace(cards=unnamed.total())


def read_rest(rest: object) -> str:
    if rest not in ("stock", "banked"):
        raise NotationError(f"rest is 'stock' or 'banked', not {quoted(rest)}")
    return str(rest)


def _misplaced(rules: Rules, sketch: Sketch) -> Iterator[str]:
    if strays := [str(n) for n in sketch.columns if not 1 <= n <= rules.columns]:
        yield f"There is no column {' or '.join(strays[:5])}: they run from 1 to {rules.columns}"
    if len(sketch.reserve or ()) > rules.reserve:
        yield reserve_limit(rules)
    if rules.redeals != "unlimited" and sketch.redealt > rules.redeals:
        yield f"{sketch.redealt} redeals are used, but the rules allow {rules.redeals}"


def _base_rank(rules: Rules, sketch: Sketch, faults: list[str]) -> int | None:
    given = sketch.base.rank if isinstance(sketch.base, Card) else sketch.base
    if rules.base != "turned":
        if given not in (None, rules.base):
            faults.append(f"The base in {rules.title} is always the {rank_word(rules.base)}")
        return rules.base
    whole = (pile[0].rank for pile in sketch.foundations or () if len(pile) > 1)
    if (rank := given or next(whole, None)) is None:
        faults.append(f"The base is missing: {rules.title} needs its rank, as in base 10")
    return rank


def read_heights(rules: Rules, sketch: Sketch, rank: int | None, faults: list[str]) -> Heights:
    heights: Heights = {suit: [] for suit in SUITS}
    for pile in sketch.foundations or () if rank else ():
        base = card_of(rank or 1, pile[-1].suit)
        height = height_of(pile[-1], base) + 1
        if len(pile) > 1 and pile != ladder(base.rank, base.suit)[:height]:
            faults.append(
                f"The foundation {_labels(pile[:14])} has a gap or a stray card: "
                f"it must run up in suit from {base.label}"
            )
        heights[base.suit].append(height)
    for suit, found in heights.items():
        if len(found) > rules.packs:
            faults.append(
                f"{len(found)} foundations of {SUIT_NAMES[suit]} are given and there are "
                f"{rules.packs}: name each by its top card alone"
            )
        heights[suit] = [*found, 0, 0][: rules.packs]
    return heights


def _banked(heights: Heights, rank: int) -> Counter[Card]:
    piles = (ladder(rank, suit)[:height] for suit in SUITS for height in heights[suit])
    return Counter(card for pile in piles for card in pile)


def _extra_copies(rules: Rules, named: Counter[Card], banked: Counter[Card]) -> Iterator[str]:
    for card, copies in (named + banked).items():
        if copies > rules.packs:
            where = f" ({banked[card]} on the foundations)" if banked[card] else ""
            packs = "two packs have only two" if rules.packs == 2 else "one pack has only one"
            yield f"There are {copies} copies of {card.label} ({card}){where}, and {packs}"


def _bank_rest(heights: Heights, rank: int, spare: Counter[Card]) -> Iterator[str]:
    for suit in SUITS:
        for slot, height in enumerate(heights[suit]):
            while height < 13 and spare[card := card_of(rank + height, suit)]:
                spare[card] -= 1
                height += 1
            heights[suit][slot] = height
        if left := tuple(card for card in spare.elements() if card.suit == suit):
            yield (
                f"Banking {_labels(left)} would leave a gap in a foundation, as an earlier "
                f"card of {SUIT_NAMES[suit]} is still in play: give the later ones a place too"
            )


def _placed_by_the_deal(rules: Rules, sketch: Sketch, heights: Heights) -> Counter[Card]:
    """The base cards that need no naming: the turned one, or those that the rules bank."""
    if rules.bases_placed and rules.base != "turned":
        return Counter({card_of(rules.base, suit): heights[suit].count(0) for suit in SUITS})
    turned = sketch.base if rules.base == "turned" else None
    return Counter([turned] if isinstance(turned, Card) and not any(heights[turned.suit]) else [])


def _place_bases(
    rules: Rules, sketch: Sketch, heights: Heights, rank: int, spare: Counter[Card]
) -> None:
    """Bank the unnamed base cards that the deal would have."""
    bases = [card_of(rank, suit) for suit in SUITS]
    if rules.bases_placed:
        placed = bases * rules.packs
    elif rules.base != "turned":
        return
    elif isinstance(sketch.base, Card):
        placed = [] if any(heights[sketch.base.suit]) else [sketch.base]
    else:
        # On a real table its suit is not ours to choose.
        is_free = sketch.foundations is None and not sketch.is_sized
        placed = [max(bases, key=spare.__getitem__)] if is_free else []
    for card in placed:
        if spare[card] and 0 in heights[card.suit]:
            spare[card] -= 1
            heights[card.suit][heights[card.suit].index(0)] = 1


def _base_card(rules: Rules, sketch: Sketch, heights: Heights, rank: int) -> Card:
    if rules.base != "turned":
        return card_of(rank, "S")
    if isinstance(sketch.base, Card):
        return sketch.base
    started = [suit for suit in SUITS if any(heights[suit])]
    # A position's own `foundations` begin with the suit of the turned card.
    leads = [suit for suit in (*started, *SUITS) if _is_shown_first(suit, sketch, rules.packs)]
    return card_of(rank, [*leads, *started, "S"][0])


def _is_shown_first(suit: str, sketch: Sketch, packs: int) -> bool:
    """Whether every foundation is listed, each where it would lie if this suit were the first."""
    order = [each for each in suit + SUITS.replace(suit, "") for _ in range(packs)]
    shown = sketch.suits_shown
    return len(shown) == len(order) and all(a in ("", b) for a, b in zip(shown, order, strict=True))


def _missing_bases(rules: Rules, heights: Heights, base: Card) -> Iterator[str]:
    if rules.take_back:
        return
    if rules.base == "turned" and not any(heights[base.suit]):
        which = base.label if any(map(any, heights.values())) else rank_label(base.rank)
        yield f"The turned base card is missing: the deal puts a {which} on a foundation"
    if rules.bases_placed and not all(map(all, heights.values())):
        yield f"A base card is missing: the deal banks every {rank_word(base.rank)}"


def _in_dealt_order(rules: Rules, spare: Counter[Card], seed: int) -> list[Card]:
    left = +spare
    cards: list[Card] = []
    for card in shuffled(rules.packs, seed) if left else ():
        if left[card]:
            left[card] -= 1
            cards.append(Guess(card))
    return cards


def _labels(cards: Pile) -> str:
    return " ".join(card.label for card in cards)
