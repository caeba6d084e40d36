"""Finding a link's fields in whatever was pasted.

A link is known by its own grammar, and not by what stands round it. It begins at a # and is a list
of `name=value`. It ends where its last value can no longer go on. Fields that others have added
are left out.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import accumulate
from urllib.parse import unquote

from ..engine.errors import NotationError, quoted
from ..engine.rules import RULE_NAMES
from ..engine.typed_text import visible

DAMAGED = "This link is damaged or cut short"
_NAMES = ("v", "deal", "game", "rules", "title", "step", "moves", "position", "lesson")
# A field with such a name was meant for us, and to leave it out would be to misread the link.
_MEANT = (*_NAMES, *RULE_NAMES, "seed", "stock", "waste", "foundations")
_START = re.compile(r"(?<!=)#|%23(?=[a-z]+(?:=|%3D))", re.IGNORECASE)
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[_&#=*~-])")
_VALUE = re.compile(r"[\s#A-Za-z0-9=+_,;.-]*")
_TITLE = re.compile(r"[^\]<>\"`*]*")
_SENTENCE_END = " _,;.:!?)”。-"
# Only packed text is long enough to be wrapped over more lines than this.
_MOST_PIECES = 12
_MOST_LINKS = 20

Fields = dict[str, str]


def links_in(text: str) -> list[str]:
    """What follows each # that may begin a link."""
    parts = _START.split(_MARKDOWN_ESCAPE.sub("", visible(text)))[1:]
    # Some programs quote the whole of a link once more.
    plain = (unquote(part) if re.match(r"[\w\s]+%3D", part, re.I) else part for part in parts)
    return [part for part in plain if "=" in part][:_MOST_LINKS]


def fields_of(link: str) -> Fields:
    """The last value still has whatever followed the link."""
    fields: Fields = {}
    # Mail wraps a long link over lines, and a web page's source has &amp; for &.
    for field in re.split(r"&(?:\s*a\s*m\s*p\s*;)?", link):
        written, is_field, value = field.partition("=")
        name = "".join(written.split()).lower()
        if name in fields:
            raise NotationError(f"{DAMAGED}: it gives {quoted(name)} twice")
        if is_field and len(name) < 20 and get_close_matches(name, _MEANT, 1, 0.75):
            fields[name] = value
    return fields


def readings_of(fields: Fields) -> Iterator[Fields]:
    """Where the link may end, the likeliest first: with the text, or else at the first space."""
    *_, last = fields
    closed_up = {name: _decoded("".join(value.split())) for name, value in fields.items()}
    pieces = fields[last].split()
    ends = [closed_up[last], *map(_decoded, accumulate(pieces[:_MOST_PIECES]))]
    for number, end in enumerate(ends):
        value = (_TITLE if last == "title" else _VALUE).match(end)
        is_all = value and not re.search(r"\w", end[value.end() :])
        if value and (is_all or number):
            yield closed_up | {last: value[0].rstrip(_SENTENCE_END) or end}


def _decoded(value: str) -> str:
    return unquote(value.replace("+", " "))
