"""Goals written as text, so that a lesson file needs no code."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import NamedTuple

from ...engine.cards import Card
from ...engine.errors import IllegalMoveError, NotationError, quoted
from ...engine.piles import Pile, Piles, foundations, height_of, slots_of
from ...engine.typed_text import visible
from ...formats.sketch import read_cards
from ...position import Position

GoalGiven = str | Callable[[Position], object]

# No search looks further, so a greater distance means never.
FURTHEST = 1_000_000

LONGEST_GOAL = 500
_FORMS = (
    "win, bank CARDS, banked NUMBER, uncover CARDS, place CARD on CARD, fill CARD, "
    "fill COLUMN with CARD, draw NUMBER, play MOVE or MOVE, empty waste, empty stock or "
    "empty reserve"
)
_FILL = re.compile(r"fill (?:(?:(?:column )?([0-9]{1,2}) |a space )?with )?(\S+)")


class Goal(NamedTuple):
    # At least how many moves it is away: 0 if it holds. One move lowers this by 1 at most.
    distance: Callable[[Position], int]
    # Whether the order of the columns may matter to it.
    by_column: bool = False

    def holds(self, position: Position) -> bool:
        return not self.distance(position)


def read_goal(given: GoalGiven, start: Position) -> Goal:
    """Parts joined by "and" must all hold. Cards are counted against the start, as twins abound."""
    if callable(given):
        return Goal(lambda position: int(not given(position)), by_column=True)
    if not isinstance(given, str):
        raise NotationError(f"goal is text or a function of the position, not {quoted(given)}")
    if len(given) > LONGEST_GOAL:
        raise NotationError(f"A goal has at most {LONGEST_GOAL} characters")
    parts = [
        _read_part(part, start) for part in " ".join(visible(given).lower().split()).split(" and ")
    ]
    if len(parts) == 1:
        return parts[0]
    by_column = any(part.by_column for part in parts)
    return Goal(lambda position: max(part.distance(position) for part in parts), by_column)


def choice_of(moves: Iterable[str]) -> str:
    """The goal that any one of these first moves reaches."""
    return f"play {' or '.join(moves)}"


def is_choice(given: GoalGiven) -> bool:
    return isinstance(given, str) and "play" in given.lower().split()


def choices_in(given: GoalGiven) -> list[str]:
    """The moves of a goal that `choice_of` wrote. Any other has none."""
    verb, _, rest = " ".join(str(given).lower().split()).partition(" ")
    return rest.split(" or ") if verb == "play" and " and " not in rest else []


def _read_part(text: str, start: Position) -> Goal:
    verb, _, rest = text.partition(" ")
    number = int(rest) if re.fullmatch(r"[0-9]{1,3}", rest) else None
    if text == "win":
        return _banked(52 * start.rules.packs)
    if verb == "banked" and number is not None:
        return _banked(number)
    if verb == "bank" and (cards := read_cards(rest)):
        return _bank(cards, start.piles)
    if verb == "uncover" and (cards := read_cards(rest)):
        return Goal(_more(_uncovered, cards, start))
    if verb == "place" and len(pair := rest.split(" on ")) == 2:
        return Goal(_more(_pairs, [(Card(pair[1]), Card(pair[0]))], start))
    if fill := _FILL.fullmatch(text):
        return _fill(Card(fill[2]), fill[1], start)
    if verb == "draw" and number is not None:
        return _down_to("stock", len(start.stock) - number, start.rules.draw)
    if verb == "play" and rest:
        return _one_of(rest.split(" or "), start)
    if verb == "empty" and rest in ("waste", "stock", "reserve"):
        # A redeal empties the waste in one move.
        pace = {"stock": start.rules.draw, "waste": 104 if start.rules.redeals else 1}
        return _down_to(rest, 0, pace.get(rest, 1))
    raise NotationError(f"{quoted(text)} is not a goal: write {_FORMS}, joined by 'and'")


def _one_of(moves: list[str], start: Position) -> Goal:
    try:
        tables = {start.after(start.move(move)) for move in moves}
    except IllegalMoveError as error:
        raise NotationError(f"A move of the goal cannot be played: {error}") from None
    return Goal(lambda position: position not in tables, by_column=True)


def _banked(number: int) -> Goal:
    return Goal(lambda position: max(number - position.banked, 0))


def _bank(cards: Pile, start: Piles) -> Goal:
    """The higher foundation of a suit comes first, so a card's second copy needs the second."""
    least: dict[int, int] = {}
    for card, more in Counter(cards).items():
        slots, height = slots_of(card.suit, start), height_of(card, start.base) + 1
        copies = more + sum(start.heights[slot] >= height for slot in slots)
        if copies > len(slots):
            return Goal(lambda position: FURTHEST + 1)
        for slot in slots[:copies]:
            least[slot] = max(least.get(slot, 0), height)
    return Goal(lambda p: sum(max(to - p.piles.heights[slot], 0) for slot, to in least.items()))


def _fill(card: Card, number: str | None, start: Position) -> Goal:
    """Only by way of a space does a card come to lie at the bottom of a column."""
    if number is None:
        return Goal(_more(lambda piles: [c[0] for c in piles.columns if c], [card], start))
    start.column(int(number))
    index = int(number) - 1
    return Goal(lambda position: position.piles.columns[index][:1] != (card,), by_column=True)


def _down_to(pile: str, size: int, pace: int) -> Goal:
    return Goal(lambda p: max(math.ceil((len(getattr(p.piles, pile)) - size) / pace), 0))


def _more(
    find: Callable[[Piles], list[object]], wanted: Iterable[object], start: Position
) -> Callable[[Position], int]:
    before = find(start.piles)
    needed = {item: before.count(item) + more for item, more in Counter(wanted).items()}

    def distance(position: Position) -> int:
        found = find(position.piles)
        return any(found.count(item) < count for item, count in needed.items())

    return distance


def _uncovered(piles: Piles) -> list[object]:
    tops = [pile[-1] for pile in (*piles.columns, piles.waste, piles.reserve) if pile]
    return [*tops, *(card for pile in foundations(piles) for card in pile)]


def _pairs(piles: Piles) -> list[object]:
    return [pair for column in piles.columns for pair in pairwise(column)]
