"""The table as an SVG picture in the board's look. It shows only what a player sees."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files

from ..engine.cards import SYMBOLS, Card, find_card, rank_label
from ..engine.errors import NotationError, counted, quoted
from ..engine.moves import DRAW, Move, Place
from ..engine.piles import Pile, Piles, foundations, height_of, shown_slots
from ..engine.rules import Rules

_WIDE, _TALL, _PITCH, _MARGIN, _FAN = 100, 140, 112, 22, 40
_COLUMNS_TOP = 246
_GOLD = "#ffd24d"

Point = tuple[float, float]


def write_svg(
    rules: Rules, piles: Piles, arrows: Iterable[Move] = (), highlights: Iterable[Place] = ()
) -> str:
    picture = _Picture(rules, piles)
    for place in highlights:
        picture.highlight(place)
    for move in arrows:
        picture.arrow(move)
    return picture.svg()


@cache
def _art() -> str:
    """The shapes, which the board's bundle is built from too."""
    art = json.loads(files(__package__).joinpath("art.json").read_text())
    shapes = art["suits"] | art["courts"]
    paths = "".join(f'<path id="qw-{name}" d="{path}"/>' for name, path in shapes.items())
    blank = f'<rect id="qw-card" width="{_WIDE}" height="{_TALL}" rx="9"/>'
    return f"<defs>{paths}{blank}</defs>"


def _shape(name: str, x: float, y: float, size: int) -> str:
    return f'<use href="#qw-{name}" transform="translate({x:g} {y:g})scale({size / 100})"/>'


def _face(card: Card, narrow: bool) -> str:
    """`narrow` is for a card of which only the left edge shows."""
    rank = rank_label(card.rank)
    squeeze = ' textLength="33" lengthAdjust="spacingAndGlyphs"' if card.rank == 10 else ""
    index = f'<text x="{3 if squeeze else 7}" y="31" font-size="31"{squeeze}>{rank}</text>'
    if narrow:
        return index + _shape(card.suit, 6, 38, 24)
    if card.rank > 10:
        frame = (
            '<rect x="13" y="44" width="74" height="85" rx="5" fill="#f8edcd" stroke="#c9a24a"/>'
        )
        middle = frame + _shape(rank, 26, 49, 48) + _shape(card.suit, 38, 100, 24)
    else:
        middle = _shape(card.suit, 22, 57, 56)
    return index + _shape(card.suit, 66, 7, 27) + middle


class _Picture:
    def __init__(self, rules: Rules, piles: Piles) -> None:
        self._rules, self._piles = rules, piles
        self._parts: list[str] = []
        self._tops: dict[Place, Point] = {}
        # Every card drawn, with its corner and the size of what shows.
        self._cards: list[tuple[Card, Point, Point]] = []
        self._slots = max(rules.columns, 4 * rules.packs + 4 + bool(rules.reserve))
        self._draw_top_row()
        left = (self._slots - rules.columns) / 2
        for number, column in enumerate(piles.columns, 1):
            x = _MARGIN + (left + number - 1) * _PITCH
            self._label(x + _WIDE / 2, _COLUMNS_TOP - 12, str(number))
            self._pile(number, column, (x, _COLUMNS_TOP), (0, _FAN))

    def svg(self) -> str:
        width = 2 * _MARGIN + (self._slots - 1) * _PITCH + _WIDE
        longest = max(1, *map(len, self._piles.columns))
        height = _COLUMNS_TOP + (longest - 1) * _FAN + _TALL + _MARGIN
        title = escape(f"{self._rules.title}: {counted(sum(self._piles.heights), 'card')} banked")
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
            f'width="{round(width * 0.56)}" style="max-width:100%;height:auto" font-weight="700" '
            f'font-family="system-ui,Helvetica,Arial,sans-serif"><title>{title}</title>{_art()}'
            f'<rect width="{width}" height="{height}" rx="14" fill="#1e6a48"/>'
            f"{''.join(self._parts)}</svg>"
        )

    def highlight(self, place: Place) -> None:
        """Outline every visible copy of a card, or the top of a pile."""
        if isinstance(place, str) and (wanted := find_card(place)):
            spots = [(at, size) for card, at, size in self._cards if card == wanted]
        else:
            name = int(place) if isinstance(place, str) and place.isdecimal() else place
            if not isinstance(name, int | str) or name not in self._tops:
                raise NotationError(
                    f"{quoted(place)} cannot be highlighted: give a card, a column's number, "
                    "or w, s, r or f1 and so on"
                )
            spots = [(self._tops[name], (_WIDE, _TALL))]
        for (x, y), (width, height) in spots:
            self._parts.append(
                f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="9" '
                f'fill="{_GOLD}" fill-opacity=".2" stroke="{_GOLD}" stroke-width="6"/>'
            )

    def arrow(self, move: Move) -> None:
        for place in (move.source, move.target):
            if place != "f" and place not in self._tops:
                raise NotationError(f"The arrow {move} names a pile that this game does not have")
        x, y = self._foundation(move.card, 1) if move.card else self._tops[move.source]
        card = move.card or next((c for c, at, _ in self._cards if at == (x, y)), None)
        y -= 0 if move is DRAW or move.card else (move.size - 1) * _FAN
        to_x, to_y = self._foundation(card, 0) if move.target == "f" else self._tops[move.target]
        length = max(math.hypot(to_x - x, to_y - y) - 12, 40)
        angle = math.degrees(math.atan2(to_y - y, to_x - x))
        self._parts.append(
            f'<path d="M0-7H{length - 34:.0f}v-14l34 21-34 21v-14H0z" fill="{_GOLD}" opacity=".92" '
            f'stroke="#6b5200" stroke-width="2" '
            f'transform="translate({x + _WIDE / 2:g} {y + 86:g})rotate({angle:.1f})"/>'
        )

    def _foundation(self, card: Card | None, above: int) -> Point:
        """The foundation that takes a card, or with `above` at 1, that has it on top."""
        if card is None:
            return self._tops["f1"]
        wanted = height_of(card, self._piles.base) + above
        _, _, number = min(
            (suit != card.suit, self._piles.heights[slot] != wanted, number)
            for number, (suit, slot) in enumerate(shown_slots(self._piles), 1)
        )
        return self._tops[f"f{number}"]

    def _draw_top_row(self) -> None:
        piles, x = self._piles, float(_MARGIN)
        under = _MARGIN + _TALL + 26
        self._slot("s", (x, _MARGIN))
        if piles.stock:
            self._parts.append(
                f'<g transform="translate({x:g} {_MARGIN})"><use href="#qw-card" fill="#fffef9"/>'
                '<rect x="6" y="6" width="88" height="128" rx="5" fill="#2a4a8c"/>'
                '<rect x="24" y="53" width="52" height="34" rx="17" fill="#fffef9"/>'
                '<text x="50" y="78" font-size="22" text-anchor="middle" fill="#17191c">'
                f"{len(piles.stock)}</text></g>"
            )
        self._label(x + _WIDE / 2, under, "Stock")

        first = self._slots - 4 * self._rules.packs
        room = (first - 2 - bool(self._rules.reserve)) * _PITCH - _MARGIN
        shown = piles.waste[-1 - room // _FAN :]
        self._pile("w", shown, (x + _PITCH, _MARGIN), (_FAN, 0))
        self._label(x + _PITCH + _WIDE / 2, under, f"Waste · {len(piles.waste)}")
        if self._rules.reserve:
            at = (x + (first - 1) * _PITCH - 10, _MARGIN)
            self._pile("r", piles.reserve[-1:], at, (0, 0))
            self._label(at[0] + _WIDE / 2, under, f"Reserve · {len(piles.reserve)}")

        base = rank_label(piles.base.rank)
        for index, pile in enumerate(foundations(piles)):
            at = (x + (first + index) * _PITCH, _MARGIN)
            self._pile(f"f{index + 1}", pile[-1:], at, (0, 0))
            if not pile:
                suit = SYMBOLS[shown_slots(piles)[index][0]]
                self._label(at[0] + _WIDE / 2, _MARGIN + 80, base + suit, 28)
        order = " ".join(rank_label(piles.base.rank + step) for step in range(13))
        self._label(x + (first + self._slots) * _PITCH / 2, under, f"Build up: {order}")

    def _slot(self, place: Place, at: Point) -> None:
        self._tops[place] = at
        self._parts.append(
            f'<use href="#qw-card" x="{at[0]:g}" y="{at[1]:g}" fill="#185a3c" stroke="#5f9a7e"/>'
        )

    def _pile(self, place: Place, cards: Pile, at: Point, step: Point) -> None:
        if not cards:
            self._slot(place, at)
        for index, card in enumerate(cards):
            x, y = self._tops[place] = at[0] + index * step[0], at[1] + index * step[1]
            covered = index < len(cards) - 1
            size = (step[0] or _WIDE, step[1] or _TALL) if covered else (_WIDE, _TALL)
            self._cards.append((card, (x, y), size))
            ink = "#c3122c" if card.red else "#17191c"
            self._parts.append(
                f'<g transform="translate({x:g} {y:g})" fill="{ink}" '
                f'data-card="{card}"><use href="#qw-card" fill="#fffef9" stroke="#9a9a92"/>'
                f"{_face(card, covered and step[0] > 0)}</g>"
            )

    def _label(self, x: float, y: float, text: str, size: int = 19) -> None:
        self._parts.append(
            f'<text x="{x:g}" y="{y:g}" font-size="{size}" font-weight="400" fill="#e3f1e8" '
            f'text-anchor="middle">{escape(text)}</text>'
        )
