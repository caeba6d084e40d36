"""The table as an SVG picture in the board's look. It shows only what a player sees."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Iterable
from html import escape
from typing import NamedTuple

from ..engine.cards import SYMBOLS, rank_label
from ..engine.errors import counted
from ..engine.piles import Pile, Piles, foundations, shown_slots
from ..engine.rules import Rules
from .card_faces import Showing, card_svg, definitions, paper_card_svg
from .marks import NO_MARKS, Marks, Spot, ends_of, face_up, spots_of

_WIDE, _TALL, _PITCH, _MARGIN, _FAN = 100, 140, 112, 22, 40
_COLUMNS_TOP = 246
# The length of an arrow's head, and the room that it takes to turn back.
_HEAD, _BEND = 32, 64
# A caption's type size, the height of its lines, and how many there may be.
_CAPTION, _LEADING, _MOST_LINES = 27, 36, 6
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
# A unit on paper, at which three usual tables fit a sheet.
_MM = 0.118
# Cards take the layers from 1 up, by their place in the pile.
_FELT, _MARKS = 0, 200

Point = tuple[float, float]


class Look(NamedTuple):
    """A picture's colours, and the width of its arrows."""

    felt: str = "#1e6a48"
    slot: str = "#185a3c"
    outline: str = "#5f9a7e"
    label: str = "#e3f1e8"
    back: str = "#2a4a8c"
    mark: str = "#ffd24d"
    mark_edge: str = "#6b5200"
    mark_tint: str = ".2"
    shaft: int = 11


FELT = Look()
PAPER = Look("#fff", "#fff", "#999", "#000", "#bbb", "#000", "#fff", ".08", 6)


class Part(NamedTuple):
    """One element. A higher layer is drawn later. `spot` is given for a card."""

    layer: int
    svg: str
    spot: Spot | None = None


def write_svg(rules: Rules, piles: Piles, marks: Marks = NO_MARKS, caption: str = "") -> str:
    picture = Picture(rules, piles, marks)
    lines = picture.wrapped(caption)
    parts = sorted(picture.parts + caption_parts(lines, picture.height), key=lambda p: p.layer)
    title = f"{rules.title}: {counted(sum(piles.heights), 'card')} banked"
    height = picture.height + caption_height(len(lines))
    return framed((part.svg for part in parts), title, picture.width, height)


def write_paper_svg(rules: Rules, piles: Piles, marks: Marks, faint: Collection[Spot]) -> str:
    """In black and white, with the `faint` cards grey. The page must have its `definitions`."""
    picture = Picture(rules, piles, marks, PAPER, faint)
    body = "".join(part.svg for part in sorted(picture.parts, key=lambda part: part.layer))
    size = f'viewBox="0 0 {picture.width} {picture.height}" width="{picture.width * _MM:.0f}mm"'
    return f'<svg {size} aria-hidden="true">{body}</svg>'


def framed(elements: Iterable[str], title: str, width: int, height: int) -> str:
    body = "".join(elements)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'width="{round(width * 0.56)}" style="max-width:100%;height:auto" font-weight="700" '
        f'font-family="system-ui,Helvetica,Arial,sans-serif"><title>{escape(title)}</title>'
        f'{definitions(body)}<rect width="{width}" height="{height}" rx="14" fill="{FELT.felt}"/>'
        f"{body}</svg>"
    )


def waste_shown(rules: Rules) -> int:
    """How many of its top cards a picture has room for."""
    free = _slots_across(rules) - 4 * rules.packs - 2 - bool(rules.reserve)
    return 1 + (free * _PITCH - _MARGIN) // _FAN


def _slots_across(rules: Rules) -> int:
    return max(rules.columns, 4 * rules.packs + 4 + bool(rules.reserve))


def caption_height(lines: int) -> int:
    return lines and lines * _LEADING + _MARGIN


def caption_parts(lines: list[str], top: int) -> list[Part]:
    style = f'x="{_MARGIN}" font-size="{_CAPTION}" font-weight="400" fill="#fff"'
    return [
        Part(_MARKS, f'<text y="{top + number * _LEADING - 4}" {style}>{escape(line)}</text>')
        for number, line in enumerate(lines, 1)
    ]


class Picture:
    """One table as `parts`. Those that two tables share are equal, which an animation uses."""

    def __init__(
        self,
        rules: Rules,
        piles: Piles,
        marks: Marks = NO_MARKS,
        look: Look = FELT,
        faint: Collection[Spot] = (),
    ) -> None:
        self._rules, self._piles, self._look, self._faint = rules, piles, look, faint
        self.parts: list[Part] = []
        # The corner of each card that is drawn, and the size of what shows. -1 is a pile's top.
        self._boxes: dict[Spot, tuple[Point, Point]] = {}
        self._slots = _slots_across(rules)
        self.width = 2 * _MARGIN + (self._slots - 1) * _PITCH + _WIDE
        longest = max(1, *map(len, piles.columns))
        self.height = _COLUMNS_TOP + (longest - 1) * _FAN + _TALL + _MARGIN
        self._draw_top_row()
        left = (self._slots - rules.columns) / 2
        for number, column in enumerate(piles.columns, 1):
            x = _MARGIN + (left + number - 1) * _PITCH
            self._label(x + _WIDE / 2, _COLUMNS_TOP - 12, str(number))
            self._pile(str(number), column, (x, _COLUMNS_TOP), (0, _FAN), len(column))
        for place in marks.highlights:
            self._highlight(place)
        for arrow in marks.arrows:
            self._arrow(arrow)

    def corner(self, name: str, index: int = -1) -> Point:
        return self._boxes[name, index][0]

    def without(self, lifted: list[Spot]) -> list[Part]:
        """The parts while these cards are off their pile, with the one beneath in full view."""
        beneath = [(name, index - 1) for name, index in lifted[:1]]
        return [
            part._replace(svg=self._uncovered(*part.spot)) if part.spot in beneath else part
            for part in self.parts
            if part.spot not in lifted
        ]

    def wrapped(self, caption: str) -> list[str]:
        room = int((self.width - 2 * _MARGIN) / (0.56 * _CAPTION))
        text = _NOT_IN_XML.sub(" ", caption)
        return textwrap.wrap(text, room, max_lines=_MOST_LINES, placeholder=" …")

    def _uncovered(self, name: str, index: int) -> str:
        return card_svg(face_up(self._piles)[name][index], self.corner(name, index))

    def _highlight(self, place: str) -> None:
        look = self._look
        for spot in spots_of(self._piles, place):
            if spot in self._boxes:
                (x, y), (width, height) = self._boxes[spot]
                self._add(
                    f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="9" '
                    f'fill="{look.mark}" fill-opacity="{look.mark_tint}" stroke="{look.mark}" '
                    'stroke-width="6"/>',
                    _MARKS,
                )

    def _arrow(self, arrow: str) -> None:
        """It crosses cards only along their middle, and bends on the felt, so it hides no rank."""
        source, target, size = ends_of(self._piles, arrow)
        (x, y), (to_x, to_y) = self.corner(source), self.corner(target)
        x, to_x = x + _WIDE / 2, to_x + _WIDE / 2
        leaves, enters = (
            _COLUMNS_TOP if end.isdecimal() else _MARGIN + _TALL for end in (source, target)
        )
        if leaves == enters == _COLUMNS_TOP:  # it goes under the columns on its way
            first, last = sorted((int(source), int(target)))
            leaves = enters = _TALL + max(
                int(self.corner(str(n))[1]) for n in range(first, last + 1)
            )
            self.height = max(self.height, leaves + _BEND)
        bend = leaves + _BEND if leaves == enters else (leaves + enters) / 2
        tip, head = (to_y + 80, -_HEAD) if enters > leaves else (to_y + 100, _HEAD)
        start = y + 100 if size == 1 else y - (size - 1) * _FAN + 20
        shaft = f"M{x:g} {start:g}V{leaves}C{x:g} {bend:g} {to_x:g} {bend:g} {to_x:g} {enters}"
        self._add(
            f'<g stroke="{self._look.mark_edge}" stroke-linecap="round" fill="none">'
            f'<path d="{shaft}V{tip + head:g}" stroke-width="{self._look.shaft + 4}"/>'
            f'<path d="M{to_x:g} {tip:g}l-20 {head}h40z" fill="{self._look.mark}" '
            'stroke-width="2"/>'
            f'<path d="{shaft}V{tip + head:g}" stroke="{self._look.mark}" '
            f'stroke-width="{self._look.shaft}"/></g>',
            _MARKS + 1,
        )

    def _draw_top_row(self) -> None:
        piles, x = self._piles, float(_MARGIN)
        under = _MARGIN + _TALL + 26
        self._pile("s", (), (x, _MARGIN))
        if piles.stock:
            self._add(
                f'<g transform="translate({x:g} {_MARGIN})"><use href="#qw-card" fill="#fffef9"/>'
                f'<rect x="6" y="6" width="88" height="128" rx="5" fill="{self._look.back}"/>'
                '<rect x="24" y="53" width="52" height="34" rx="17" fill="#fffef9"/></g>',
                1,
            )
            self._add(
                f'<text x="{x + 50:g}" y="{_MARGIN + 78}" font-size="22" text-anchor="middle" '
                f'fill="#17191c">{len(piles.stock)}</text>',
                2,
            )
        self._label(x + _WIDE / 2, under, "Stock")

        first = self._slots - 4 * self._rules.packs
        self._pile("w", piles.waste, (x + _PITCH, _MARGIN), (_FAN, 0), waste_shown(self._rules))
        self._label(x + _PITCH + _WIDE / 2, under, f"Waste · {len(piles.waste)}")
        if self._rules.reserve:
            at = (x + (first - 1) * _PITCH - 10, _MARGIN)
            self._pile("r", piles.reserve[-1:], at)
            self._label(at[0] + _WIDE / 2, under, f"Reserve · {len(piles.reserve)}")

        base = rank_label(piles.base.rank)
        for index, pile in enumerate(foundations(piles)):
            at = (x + (first + index) * _PITCH, _MARGIN)
            self._pile(f"f{index + 1}", pile, at)
            if not pile:
                suit = SYMBOLS[shown_slots(piles)[index][0]]
                suit = suit.translate(str.maketrans("♥♦", "♡♢")) if self._look is PAPER else suit
                self._label(at[0] + _WIDE / 2, _MARGIN + 80, base + suit, 28, 1)
        order = " ".join(rank_label(piles.base.rank + step) for step in range(13))
        self._label(x + (first + self._slots) * _PITCH / 2, under, f"Build up: {order}")

    def _pile(self, name: str, cards: Pile, at: Point, step: Point = (0, 0), most: int = 1) -> None:
        """Only the `most` cards at the top are drawn."""
        self._boxes[name, -1] = at, (_WIDE, _TALL)
        self._add(
            f'<use href="#qw-card" x="{at[0]:g}" y="{at[1]:g}" fill="{self._look.slot}" '
            f'stroke="{self._look.outline}"/>'
        )
        for row, index in enumerate(range(max(len(cards) - most, 0), len(cards))):
            corner = at[0] + row * step[0], at[1] + row * step[1]
            covered = index < len(cards) - 1
            size = (step[0] or _WIDE, step[1] or _TALL) if covered else (_WIDE, _TALL)
            self._boxes[name, index] = self._boxes[name, -1] = corner, size
            showing: Showing = "all" if not covered else "left" if step[0] else "top"
            if self._look is PAPER:
                drawn = paper_card_svg(cards[index], corner, showing, (name, index) in self._faint)
            else:
                drawn = card_svg(cards[index], corner, showing)
            self.parts.append(Part(1 + index, drawn, (name, index)))

    def _label(self, x: float, y: float, text: str, size: int = 19, layer: int = _FELT) -> None:
        self._add(
            f'<text x="{x:g}" y="{y:g}" font-size="{size}" font-weight="400" '
            f'fill="{self._look.label}" text-anchor="middle">{escape(text)}</text>',
            layer,
        )

    def _add(self, svg: str, layer: int = _FELT) -> None:
        self.parts.append(Part(layer, svg))
