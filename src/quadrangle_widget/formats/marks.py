"""Arrows and highlights: their notation, and what each points at on a table."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..engine.cards import Card, find_card
from ..engine.errors import NotationError, quoted
from ..engine.moves import DASH, DRAW, Move, is_move_text
from ..engine.piles import Pile, Piles, foundations, height_of, shown_slots
from ..engine.referee import Referee
from ..engine.refusals import place_name
from ..engine.resolve import legal_readings, split_line

MAX_MARKS = 50
_LONGEST = 2_000
_PILE_WORDS = {"waste": "w", "stock": "s", "reserve": "r"}

Arrows = str | Iterable[str]
Places = str | int | Iterable[str | int]
# A pile's name, and an index there. An empty pile and the stock have only the index -1.
Spot = tuple[str, int]


class Marks(NamedTuple):
    """Arrows join piles: "1-2", "draw". A highlight is a card, a pile, or both: "TC@3"."""

    arrows: tuple[str, ...] = ()
    highlights: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.arrows or self.highlights)

    def __str__(self) -> str:
        return " ".join(self.arrows + self.highlights)

    def joined(self, other: Marks) -> Marks:
        both = (tuple(dict.fromkeys(a + b))[:MAX_MARKS] for a, b in zip(self, other, strict=True))
        return Marks(*both)


NO_MARKS = Marks()


def read_marks(
    referee: Referee, piles: Piles, arrows: Arrows, highlights: Places, *, must_show: bool = True
) -> Marks:
    """Checks them against the table, and writes each in one way."""
    if isinstance(arrows, str) and len(arrows) > _LONGEST:
        raise _too_many("arrows")
    given = split_line(arrows) if isinstance(arrows, str) else arrows
    read = (_read_arrow(referee, piles, arrow) for arrow in _listed(given, "arrows"))
    places = read_places(referee, piles, highlights, must_show=must_show)
    return Marks(tuple(dict.fromkeys(read)), places)


def marks_in(referee: Referee, piles: Piles, text: str) -> Marks:
    """Read what `str(marks)` wrote."""
    if not text:
        return NO_MARKS
    if len(text) > _LONGEST:
        raise _too_many("marks")
    words = split_line(text)
    arrows = list(filter(is_arrow, words))
    return read_marks(referee, piles, arrows, [word for word in words if word not in arrows])


def carried_over(marks: Marks, before: Piles, referee: Referee, piles: Piles) -> Marks:
    """The marks that fit a table which has changed. A ring stays on a card that is renamed."""
    fitting = NO_MARKS
    for mark in (*marks.arrows, *marks.highlights):
        is_gone = not is_arrow(mark) and not spots_of(piles, mark)
        spots = spots_of(before, mark) if is_gone else []
        same = [
            it for it in spots if len(face_up(piles).get(it[0], ())) == len(face_up(before)[it[0]])
        ]
        for text in [place_at(piles, *spot) for spot in same] or [mark]:
            with suppress(NotationError):
                fitting = fitting.joined(marks_in(referee, piles, text))
    return fitting


def is_arrow(mark: str) -> bool:
    return mark.lower() == DRAW or bool(re.search(DASH, mark))


def read_places(
    referee: Referee, piles: Piles, places: Places, *, must_show: bool = True
) -> tuple[str, ...]:
    if isinstance(places, str):
        places = re.sub("[,;]", " ", places[:_LONGEST]).split()
    listed = _listed([places] if isinstance(places, int) else places, "cards or piles")
    read = tuple(dict.fromkeys(_read_place(referee, piles, place) for place in listed))
    for place in read if must_show else ():
        if not spots_of(piles, place):
            raise NotationError(f"{quoted(place)} cannot be pointed at: it does not show there")
    return read


def face_up(piles: Piles) -> dict[str, Pile]:
    """The visible piles, by the names that marks and the page give them."""
    banked = {f"f{number}": pile for number, pile in enumerate(foundations(piles), 1)}
    columns = {str(number): pile for number, pile in enumerate(piles.columns, 1)}
    return {"w": piles.waste, "r": piles.reserve[-1:], **banked, **columns}


def spots_of(piles: Piles, place: str) -> list[Spot]:
    """Every copy of a card that lies face up, or the top of a pile."""
    shown, (face, _, within) = face_up(piles), place.partition("@")
    if not find_card(face):
        return [(place, len(shown.get(place, ())) - 1)]
    return [
        (name, index)
        for name, pile in shown.items()
        for index, card in enumerate(pile)
        if card == face and within in ("", name) and (name[0] != "f" or index == len(pile) - 1)
    ]


def place_at(piles: Piles, name: str, index: int) -> str:
    """The shortest way to name one card, or a pile that shows none."""
    pile = face_up(piles).get(name, ())
    if index not in range(len(pile)):
        return name
    card = pile[-1 if name[0] == "f" else index]
    return str(card) if len(spots_of(piles, card)) == 1 else f"{card}@{name}"


def pile_words(name: str) -> str:
    return place_name(int(name) if name.isdecimal() else name[0])


def spot_words(piles: Piles, spot: Spot) -> str:
    """For a person: "10♣ in column 3", or "the stock"."""
    (name, index), pile = spot, face_up(piles).get(spot[0], ())
    if index not in range(len(pile)):
        return "an empty foundation" if name[0] == "f" else pile_words(name)
    if name[0] == "f":
        return f"{pile[-1].label} on a foundation"
    return f"{pile[index].label} in {pile_words(name)}"


def ends_of(piles: Piles, arrow: str) -> tuple[str, str, int]:
    """The names of the piles that an arrow joins, and how many cards it lifts."""
    if arrow == DRAW:
        return "s", "w", 1
    source, target, size = re.split("[-x]", f"{arrow}x1")[:3]
    back = find_card(source[1:]) if source[0] == "f" else None
    card = back or next(iter(face_up(piles).get(source, ())[-int(size) :]), None)
    source = _foundation(piles, back, 1) if back else source
    return source, _foundation(piles, card, 0) if target == "f" else target, int(size)


def _foundation(piles: Piles, card: Card | None, above: int) -> str:
    """The foundation that takes a card, or with `above` at 1, that has it on top."""
    if card is None:
        return "f1"
    wanted = height_of(card, piles.base) + above
    _, _, number = min(
        (suit != card.suit, piles.heights[slot] != wanted, number)
        for number, (suit, slot) in enumerate(shown_slots(piles), 1)
    )
    return f"f{number}"


def _read_arrow(referee: Referee, piles: Piles, given: object) -> str:
    text = getattr(given, "move", given)
    ends = re.split(DASH, text) if isinstance(text, str) and len(text) < 40 else []
    if isinstance(text, str) and is_move_text(text):
        if len(legal := legal_readings(referee, piles, text)) == 1:
            return str(legal[0])
        if not any(find_card(end.strip()) for end in ends):
            move = Move(text)
            if not {str(move.source), str(move.target)} <= {"f", *_pile_names(referee, piles)}:
                raise NotationError(f"The arrow {move} names a pile that this game does not have")
            return str(move)
    if len(ends) != 2:
        raise NotationError(
            f"{quoted(text)} is not an arrow: write draw, or FROM-TO as in 1-2, w-f or 9S-10S"
        )
    source = _read_end(referee, piles, ends[0])
    target = "f" if ends[1].strip().lower() == "f" else _read_end(referee, piles, ends[1])
    if source == target:
        raise NotationError(f"The arrow {quoted(text)} begins and ends on the same pile")
    return str(DRAW) if (source, target) == ("s", "w") else f"{source}-{target}"


def _read_end(referee: Referee, piles: Piles, text: str) -> str:
    if name := _pile_named(referee, piles, text):
        return name
    if (card := find_card(text.strip())) is None:
        raise NotationError(f"An arrow cannot end at {quoted(text)}: it is no card or pile here")
    on_top = [name for name, pile in face_up(piles).items() if pile[-1:] == (card,)]
    if not on_top:
        raise NotationError(
            f"{card.label} is not on top of a pile, where arrows begin and end: highlight it"
        )
    if len(on_top) > 1:
        raise NotationError(f"{card.label} is ambiguous in an arrow: write {' or '.join(on_top)}")
    return on_top[0]


def _read_place(referee: Referee, piles: Piles, given: object) -> str:
    text = str(given) if isinstance(given, str) or given in range(100) else ""
    face, at, within = text.partition("@")
    card, name = find_card(face.strip()), _pile_named(referee, piles, within if at else face)
    if card and (name or not at):
        return f"{card}@{name}" if at else str(card)
    if name and not at:
        return name
    raise NotationError(
        f"{quoted(given)} cannot be highlighted: give a card, a column's number, "
        "w, s, r or f1 and so on, or a card in a pile, as in 10C@3"
    )


def _pile_named(referee: Referee, piles: Piles, text: str) -> str | None:
    name = text.strip().lower()
    name = _PILE_WORDS.get(name, name)
    return name if name in _pile_names(referee, piles) else None


def _pile_names(referee: Referee, piles: Piles) -> set[str]:
    return {"s", *face_up(piles)} - (set() if referee.rules.reserve else {"r"})


def _listed(items: object, what: str) -> list[object]:
    if not isinstance(items, Iterable):
        if hasattr(items, "move"):  # a hint
            return [items]
        raise NotationError(f"{quoted(items)} is not a list of {what}")
    if len(listed := list(islice(items, MAX_MARKS + 1))) > MAX_MARKS:
        raise _too_many(what)
    return listed


def _too_many(what: str) -> NotationError:
    return NotationError(f"There are too many {what}: the limit is {MAX_MARKS} of a kind")
