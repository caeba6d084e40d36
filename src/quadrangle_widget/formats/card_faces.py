"""Cards as SVG on a 100 by 140 grid, from `art.json`, which the board is built from too."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from ..engine.cards import Card, rank_label

# A covered card shows its top in a column, and its left edge in the waste.
Showing = Literal["all", "top", "left"]

# With the tag, so that no caption can be taken for one.
_USE = re.compile(r'<use href="#qw-([\w-]+)"')


def card_svg(card: Card, at: tuple[float, float], showing: Showing = "all") -> str:
    index, suit = _index(card, showing)
    face = _use(f"face-{card}") if showing == "all" else ""
    return (
        f'<g transform="translate({at[0]:g} {at[1]:g})" '
        f'fill="{"#c3122c" if card.red else "#17191c"}" data-card="{card}">'
        f'<use href="#qw-card" fill="#fffef9" stroke="#9a9a92"/>{index}{suit}{face}</g>'
    )


def paper_card_svg(card: Card, at: tuple[float, float], showing: Showing, is_faint: bool) -> str:
    """With no colour to tell them by, the red suits are hollow."""
    index, suit = _index(card, showing)
    suit += _pip(card.suit, 24, 62, 52) if showing == "all" else ""
    ink = "#888" if is_faint else "#000"
    hollow = f' fill="#fff" stroke="{ink}" stroke-width="9" stroke-linejoin="round"' * card.red
    return (
        f'<g transform="translate({at[0]:g} {at[1]:g})" fill="{ink}" data-card="{card}">'
        f'<use href="#qw-card" fill="#fff" stroke="{ink}" stroke-width="{1 if is_faint else 2}"/>'
        f"{index}<g{hollow}>{suit}</g></g>"
    )


def _index(card: Card, showing: Showing) -> tuple[str, str]:
    """The rank and the suit in its corner."""
    squeeze = ' textLength="33" lengthAdjust="spacingAndGlyphs"' if card.rank == 10 else ""
    rank = rank_label(card.rank)
    suit = _pip(card.suit, 6, 38, 24) if showing == "left" else _pip(card.suit, 66, 7, 27)
    return f'<text x="{3 if squeeze else 7}" y="31" font-size="31"{squeeze}>{rank}</text>', suit


def definitions(body: str) -> str:
    """What `body` uses and no more. Pictures on a page share ids, so each names one fixed shape."""
    return f"<defs>{''.join(map(_definition, sorted(_used_by(body))))}</defs>"


def _used_by(svg: str) -> set[str]:
    names = set(_USE.findall(svg))
    return names.union(*(_used_by(_definition(name)) for name in names))


@cache
def _art() -> dict[str, Any]:
    art: dict[str, Any] = json.loads(files(__package__).joinpath("art.json").read_text())
    return art


@cache
def _definition(name: str) -> str:
    art, large = _art(), _art()["large"]
    named = f'id="qw-{name}"'
    match name.split("-"):
        case ["card"]:
            return f'<rect {named} width="100" height="140" rx="9"/>'
        case ["panel"]:
            return f'<path {named} d="{large["panel"]}"{_attributes(large["paints"]["panel"])}/>'
        case ["half", rank]:
            return f"<g {named}>{_painted(large['faces'][rank]['half'])}</g>"
        case ["face", card]:
            return f'<g {named} transform="{large["place"]}">{_face(card)}</g>'
        case _:
            return f'<path {named} d="{art["suits"][name]}"/>'


def _face(card: str) -> str:
    """Its ink is inherited from the card that uses it."""
    faces = _art()["large"]["faces"]
    key = card if card in faces else card[0]
    design, parts = faces[key], [_use("panel")]
    if "half" in design:
        parts += [_use(f"half-{key}"), _use(f"half-{key}", "rotate(180)")]
    for x, y in design["pips"]:
        size = -design["size"] if y > 0 else design["size"]
        parts.append(_pip(card[1], x - size / 2, y - size / 2, size))
    if "over" in design:
        parts.append(_painted(design["over"]))
    return "".join(parts)


def _painted(layers: Sequence[Sequence[str]]) -> str:
    large = _art()["large"]
    paths = (f'<path d="{path}"{_attributes(large["paints"][paint])}/>' for paint, path in layers)
    return f"<g{_attributes(large['outline'])}>{''.join(paths)}</g>"


def _attributes(values: Mapping[str, object]) -> str:
    return "".join(f' {name}="{value}"' for name, value in values.items())


def _pip(suit: str, x: float, y: float, size: float) -> str:
    """A negative size turns it upside down."""
    return _use(suit, f"translate({x:g} {y:g})scale({size / 100:g})")


def _use(name: str, transform: str = "") -> str:
    return f'<use href="#qw-{name}"{_attributes({"transform": transform} if transform else {})}/>'
