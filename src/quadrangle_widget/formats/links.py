"""Links to the app. The part after the # carries a deal, a game, a position or a lesson."""

from __future__ import annotations

import base64
import math
import re
import zlib
from contextlib import suppress
from itertools import accumulate
from typing import Literal, NamedTuple, cast
from urllib.parse import unquote, urlencode

from ..engine.errors import NotationError, quoted
from ..engine.piles import Piles
from ..engine.rules import Rules
from .build import NONE_FILLED, Filled
from .files import MAX_BYTES, check_version
from .link_finder import DAMAGED, Fields, fields_of, links_in, readings_of
from .rules_text import TITLE_LABEL, read_count, rules_lines, text_version
from .text import PositionReader, write_position

VERSION = 2
# Of the part after the #. Every browser takes more, but many mail and chat programs take less.
LONGEST = 50_000
_LONGEST_ADDRESS = 500
_ADDRESS = re.compile(r"https?://[^\s/?#<>\"]+(/[^\s#<>\"]*)?", re.IGNORECASE)
# What may stand beside each kind of content.
_BESIDE = {
    "deal": {"game", "rules", "title"},
    "moves": set(),
    "position": set(),
    "lesson": {"step"},
}
_EMPTY = "This link carries no deal, game, position or lesson. It may be cut short"


class LinkedDeal(NamedTuple):
    rules: Rules
    seed: int


TextKind = Literal["moves", "position", "lesson"]


class LinkedText(NamedTuple):
    kind: TextKind
    text: str
    # Of a lesson, counted from 1.
    step: int | None = None


def deal_fragment(rules: Rules, seed: int) -> str:
    # The game goes last, so that a link which is cut short cannot pass for another deal.
    named = {label.replace(TITLE_LABEL, "title"): it for label, it in rules_lines(rules).items()}
    game = named.pop("game")
    return "#" + urlencode({"v": text_version(rules), "deal": seed, **named, "game": game})


def game_fragment(text: str) -> str:
    return _packed(LinkedText("moves", text))


def position_fragment(rules: Rules, piles: Piles, filled: Filled = NONE_FILLED) -> str:
    return _packed(LinkedText("position", write_position(rules, piles, filled)))


def lesson_fragment(toml: str, step: int | None = None) -> str:
    return _packed(LinkedText("lesson", toml, step))


def read_address(text: str) -> str:
    """The app's address, from that or from any link to it."""
    address = text.partition("#")[0].strip()
    if len(address) > _LONGEST_ADDRESS or not _ADDRESS.fullmatch(address):
        raise NotationError(
            f"{quoted(address)} is not a web address such as https://example.org/quadrangle/"
        )
    return address


def read_link(text: str) -> LinkedDeal | LinkedText:
    """From any text that holds a link, or the part of one from its #."""
    if len(text) > LONGEST + _LONGEST_ADDRESS:
        raise NotationError(f"This link is too long: the limit is {LONGEST:,} characters")
    found, errors = [], []
    for link in links_in(text):
        try:
            found += [_read(fields)] if (fields := fields_of(link)) else []
        except NotationError as error:
            errors.append(error)
    if len(set(found)) > 1:
        raise NotationError(f"There are {len(set(found))} links here: open one at a time")
    if not found:
        raise errors[-1] if errors else NotationError(_EMPTY)
    return found[0]


def _read(fields: Fields) -> LinkedDeal | LinkedText:
    errors = []
    for reading in readings_of(fields):
        try:
            return _read_as(reading, fields)
        except _PackedError:
            raise
        except NotationError as error:
            errors.append(error)
    # Past the first, which may run on into a sentence, the shortest reading has the plainest fault.
    raise errors[:2][-1] if errors else NotationError(_EMPTY)


def _read_as(reading: Fields, written: Fields) -> LinkedDeal | LinkedText:
    version = reading.pop("v", "1")
    check_version(int(version) if re.fullmatch("[0-9]{1,6}", version) else version, VERSION, "link")
    kind = next((kind for kind in _BESIDE if kind in reading), None)
    if kind is None:
        raise NotationError(_EMPTY)
    if strays := sorted(reading.keys() - {kind, *_BESIDE[kind]}):
        raise NotationError(f"{DAMAGED}: a {_noun(kind)} has no {quoted(strays[0])}")
    if kind == "deal":
        return _read_deal(reading)
    step = read_count(reading["step"]) if "step" in reading else None
    return LinkedText(cast(TextKind, kind), _unpacked(unquote(written[kind])), step)


def _noun(kind: str) -> str:
    return "game" if kind == "moves" else kind


def _read_deal(fields: dict[str, str]) -> LinkedDeal:
    if "game" not in fields:
        raise NotationError(f"{DAMAGED}: it names no game, as in #deal=7&game=corona")
    reader = PositionReader()
    try:
        for label, value in fields.items():
            reader.take(TITLE_LABEL if label == "title" else label, value)
        assert reader.game is not None and reader.deal is not None
        return LinkedDeal(reader.game.replace(**reader.changes), reader.deal)
    except NotationError as error:
        raise NotationError(f"{DAMAGED}: {error}") from None


def _packed(linked: LinkedText) -> str:
    data = _base_64(linked.text)
    step = f"&step={linked.step}" if linked.step else ""
    # Each has the oldest version that can hold it, which an app that is not updated still opens.
    version = VERSION if linked.kind == "moves" else 1
    fragment = f"#v={version}{step}&{linked.kind}={data}"
    if len(fragment) > LONGEST:
        raise NotationError(
            f"This {_noun(linked.kind)} is too large for a link, whose limit is {LONGEST:,} "
            "characters: hand it out as a file"
        )
    return fragment


def _base_64(text: str) -> str:
    """It ends in a letter or a digit, as Markdown and chat programs cut off a last _ or -."""
    data = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    return data if data[-1].isalnum() else _base_64(text + "\n")


class _PackedError(NotationError):
    """Packed text tells where it ends, so no other reading of its link would do better."""


def _unpacked(written: str) -> str:
    """zlib's checksum shows any change, and its end mark where the link ends."""
    pieces = re.split(r"[^\sA-Za-z0-9_-]", written, maxsplit=1)[0].split()
    data, unpacker, text = "".join(pieces), zlib.decompressobj(), b""
    with suppress(ValueError, zlib.error):
        # The padding gives back a last _, which the links of release 1.1 could lose.
        packed = base64.urlsafe_b64decode(data + "_" * (4 - len(data) % 4))
        text = unpacker.decompress(packed, MAX_BYTES + 1)
        size = len(packed) - len(unpacker.unused_data)
        end = math.ceil(4 * size / 3)
        ends_a_word = end in accumulate(map(len, pieces)) or not data[end:][:1].isalnum()
        if (
            len(text) <= MAX_BYTES
            and unpacker.eof
            and ends_a_word
            and end <= len(data) + (size % 3 == 0)
        ):
            return text.decode()
    if len(text) > MAX_BYTES:
        raise _PackedError("This link holds too much: the limit is 5 MB")
    raise _PackedError(f"{DAMAGED}: ask for it again, and copy all of it")
