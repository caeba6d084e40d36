"""A position that is being set up, which may be partial or impossible for now."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import filterfalse
from typing import Literal

from ..engine.cards import PACK, SUITS, Card, card_of
from ..engine.errors import InvalidPositionError, NotationError
from ..engine.guesses import is_guess
from ..engine.piles import Pile, Piles, foundations, height_of, shown_slots, slots_of
from ..engine.rules import Rules
from ..formats.build import complete, read_heights
from ..formats.sketch import Sketch, sketch_of
from ..formats.text import read_position
from ..position import Position, position_of

TRAY = "tray"
# Where the tray's cards go in the end: to the empty columns and then the stock, to the stock
# alone, to the foundations, or wherever a real table that is followed has its hidden cards.
Rest = Literal["columns", "stock", "banked", "followed"]


@dataclass(frozen=True)
class Draft:
    """`piles` holds what has been placed. Every other card is in the tray."""

    rules: Rules
    piles: Piles
    rest: Rest = "columns"
    seed: int = 0
    # The face-down cards of the position that it began from. Those still in the tray go back as
    # they lay, so the editor changes nothing unasked and shows nobody their order.
    hidden_stock: Pile = ()
    hidden_reserve: Pile = ()
    # Of a real table. With None, the stock has all that is left, and the reserve is whole.
    stock_size: int | None = None
    reserve_size: int | None = None

    @classmethod
    def of(cls, position: Position, seed: int) -> Draft:
        piles = position.marked
        shown = piles._replace(stock=(), reserve=piles.reserve[-1:])
        if position.filling.is_followed:
            return cls._followed(position.rules, piles, seed, len(piles.stock), len(piles.reserve))
        rest: Rest = "columns" if all(piles.columns) else "stock"
        if position.rules.reserve and not piles.reserve:
            rest = "stock"
        return cls(position.rules, shown, rest, seed, piles.stock, piles.reserve[:-1])

    @classmethod
    def _followed(
        cls, rules: Rules, piles: Piles, seed: int, stock: int | None, reserve: int | None
    ) -> Draft:
        def named(pile: Pile) -> Pile:
            return tuple(filterfalse(is_guess, pile))

        placed = Piles(
            tuple(map(named, piles.columns)),
            piles.heights,
            named(piles.waste),
            named(piles.stock) if piles.redealt else (),
            named(piles.reserve[-1:]),
            piles.base,
            piles.redealt,
        )
        return cls(rules, placed, "followed", seed, (), (), stock, reserve or None)

    @classmethod
    def typed(cls, text: str) -> Draft:
        """From position text, whose faults can then be mended by hand."""
        reader = read_position(text)
        rules, sketch, faults = reader.rules(), reader.whole_sketch(), list[str]()
        base = sketch.base if rules.base == "turned" else rules.base
        if base is None:
            raise NotationError("The base is missing: add a line such as 'base: 10'")
        if strays := sketch.columns.keys() - range(1, rules.columns + 1):
            raise NotationError(f"{rules.title} has no column {min(strays)}")
        card = base if isinstance(base, Card) else card_of(base, "S")
        heights = read_heights(rules, sketch, card.rank, faults)
        if faults or (rules.base != "turned" and sketch.base not in (None, rules.base)):
            reader.position()  # it raises these faults, which a draft cannot hold
        if isinstance(base, Card) and not any(heights[base.suit]):
            heights[base.suit][0] = 1
        piles = Piles(
            tuple(sketch.columns.get(number, ()) for number in range(1, rules.columns + 1)),
            tuple(height for suit in SUITS for height in sorted(heights[suit], reverse=True)),
            *(sketch.waste, sketch.stock, sketch.reserve or ()),
            card,
            sketch.redealt,
        )
        if sketch.is_sized:
            sizes = sketch.stock_size, sketch.reserve_size
            return cls(rules, piles, "followed", reader.seed, (), (), *sizes)
        if sketch.is_followed:
            return cls._followed(rules, piles, reader.seed, len(piles.stock), len(piles.reserve))
        has_spaces = () in (*sketch.columns.values(), sketch.reserve if rules.reserve else None)
        rest: Rest = "banked" if reader.rest == "banked" else "stock" if has_spaces else "columns"
        return cls(rules, piles, rest, reader.seed)

    @cached_property
    def tray(self) -> Counter[Card]:
        piles = self.piles
        placed = (*piles.columns, *foundations(piles), piles.waste, piles.stock, piles.reserve)
        return Counter(PACK * self.rules.packs) - Counter(card for pile in placed for card in pile)

    @cached_property
    def sketch(self) -> Sketch:
        sketch, left = sketch_of(self.piles), Counter(self.tray)
        if self.rest == "followed":
            sketch.stock_size, sketch.reserve_size = self._sizes()
        elif self.rest != "banked":
            under = _taken_from(left, self.hidden_reserve)
            sketch.reserve = under + self.piles.reserve
            sketch.stock += _taken_from(left, self.hidden_stock)
        if self.rest in ("columns", "banked"):
            sketch.columns = {number: pile for number, pile in sketch.columns.items() if pile}
            sketch.reserve = sketch.reserve or None
        base = self.piles.base
        if not any(self.piles.heights[slot] for slot in slots_of(base.suit, self.piles)):
            sketch.base, sketch.foundations = base.rank, sketch.foundations or None
        return sketch

    def _sizes(self) -> tuple[int, int | None]:
        piles, reserve = self.piles, self.reserve_size
        reserve = self.rules.reserve * bool(piles.reserve) if reserve is None else reserve
        left = self.tray.total() - max(reserve - len(piles.reserve), 0) + len(piles.stock)
        if self.rules.bases_placed:
            left -= piles.heights.count(0)
        stock = left if self.stock_size is None else self.stock_size
        return stock, reserve if self.rules.reserve else None

    @property
    def settings(self) -> dict[str, object]:
        """What text or Python needs beside the sketch to give the same position."""
        if self.rest == "banked":
            return {"rest": "banked"}
        if self.rest == "followed":
            return {}
        is_whole = isinstance(self.outcome, Position) and not self.outcome.filled
        return {} if is_whole else {"seed": self.seed}

    @cached_property
    def outcome(self) -> Position | tuple[str, ...]:
        """The whole position, or what is still impossible."""
        rest = "banked" if self.rest == "banked" else "stock"
        try:
            return position_of(
                self.rules, *complete(self.rules, self.sketch, rest=rest, seed=self.seed)
            )
        except InvalidPositionError as error:
            return error.faults

    def pile(self, name: str) -> Pile:
        piles = self.piles
        named = {"w": piles.waste, "s": piles.stock} | (
            {"r": piles.reserve} if self.rules.reserve else {}
        )
        named |= {str(number): pile for number, pile in enumerate(piles.columns, 1)}
        named |= {f"f{number}": pile for number, pile in enumerate(foundations(piles), 1)}
        if name not in named:
            raise ValueError("This game has no such pile")
        return named[name]

    def moved(self, card: Card, source: str, index: int, target: str, at: int | None) -> Draft:
        """`at` is its index in the target as that is now. With None it goes last."""
        draft = self
        if source == TRAY:
            if not self.tray[card]:
                raise ValueError(f"No {card.label} is left in the tray: take one from the table")
        else:
            pile = self.pile(source)
            if pile[index:][:1] != (card,):
                raise ValueError("The table changed before that arrived, so the card was not moved")
            index %= len(pile)
            # A foundation has no gaps, so the cards above go to the tray.
            draft = self.with_pile(
                source, pile[:index] + (() if source[0] == "f" else pile[index + 1 :])
            )
            at = at - 1 if at is not None and source == target and at > index else at
        if target == TRAY:
            return draft
        pile = draft.pile(target)
        if target[0] == "f":
            return draft.banking(card, target)
        at = len(pile) if at is None else max(at, 0)
        return draft.with_pile(target, (*pile[:at], card, *pile[at:]))

    def cleared(self) -> Draft:
        empty = Piles(
            ((),) * self.rules.columns, (0,) * 4 * self.rules.packs, (), (), (), self.piles.base
        )
        return Draft(
            self.rules, empty, "followed" if self.rest == "followed" else "columns", self.seed
        )

    def shuffled(self, seed: int) -> Draft:
        """With the order of the stock left to chance."""
        piles = self.piles._replace(stock=())
        return replace(self, piles=piles, seed=seed, hidden_stock=())

    def with_stock_shown(self) -> Draft:
        """With the stock that it would get laid out, to be put in order."""
        whole = self.outcome
        stock = whole.piles.stock if isinstance(whole, Position) else self.sketch.stock
        return replace(
            self, piles=self.piles._replace(stock=tuple(map(Card, stock))), hidden_stock=()
        )

    def with_rest(self, rest: Rest) -> Draft:
        if rest != "followed" or self.rest == rest:
            return replace(self, rest=rest)
        return self._followed(self.rules, self.piles, self.seed, None, None)

    def with_base(self, rank: int) -> Draft:
        """The foundations begin from it, so their cards go to the tray."""
        if rank == self.piles.base.rank:
            return self
        heights, base = (0,) * len(self.piles.heights), card_of(rank, "S")
        return replace(self, piles=self.piles._replace(base=base, heights=heights))

    def with_rules(self, rules: Rules) -> Draft:
        """Cards keep their places as far as the new game has them."""
        if rules == self.rules:
            return self
        turned, piles = rules.base == "turned", self.piles
        base = piles.base if turned else card_of(int(rules.base), "S")
        same = (base.rank, rules.packs) == (piles.base.rank, self.rules.packs)
        piles = Piles(
            (*piles.columns, *((),) * rules.columns)[: rules.columns],
            piles.heights if same else (0,) * 4 * rules.packs,
            *(piles.waste, piles.stock, piles.reserve if rules.reserve else ()),
            base,
        )
        return Draft(rules, piles, self.rest, self.seed)

    def banking(self, card: Card, dropped_on: str) -> Draft:
        """A foundation of its suit is built up to it, with the lower cards from the tray."""
        height = height_of(card, self.piles.base) + 1
        named = enumerate(shown_slots(self.piles), 1)
        heights = {
            f"f{n}": self.piles.heights[slot] for n, (suit, slot) in named if suit == card.suit
        }
        if not (lower := [name for name, now in heights.items() if now < height]):
            raise ValueError(f"The foundations of that suit hold the {card.label} already")
        name = dropped_on if dropped_on in lower else max(lower, key=heights.__getitem__)
        return self.with_pile(name, (card,) * height)

    def with_pile(self, name: str, cards: Pile) -> Draft:
        """Of a foundation's cards only the number counts."""
        piles = self.piles
        if name.isdecimal():
            columns = [cards if n == int(name) else pile for n, pile in enumerate(piles.columns, 1)]
            piles = piles._replace(columns=tuple(columns))
        elif name[0] == "f":
            suit, slot = shown_slots(piles)[int(name[1:]) - 1]
            heights, slots = list(piles.heights), slots_of(suit, piles)
            heights[slot] = len(cards)
            heights[slots.start : slots.stop] = sorted(heights[slots.start : slots.stop])[::-1]
            piles = piles._replace(heights=tuple(heights))
        else:
            loose = {"w": piles.waste, "s": piles.stock, "r": piles.reserve, name: cards}
            piles = piles._replace(waste=loose["w"], stock=loose["s"], reserve=loose["r"])
        return replace(self, piles=piles)


def _taken_from(left: Counter[Card], cards: Pile) -> Pile:
    taken = []
    for card in cards:
        if left[card] > 0:
            left[card] -= 1
            taken.append(card)
    return tuple(taken)
