"""Links to the app. The part after the # carries a deal, a game, a position or a lesson."""

from __future__ import annotations

import base64
import re
import zlib
from typing import Literal, NamedTuple, cast
from urllib.parse import unquote, urlencode

from ..engine.errors import NotationError, quoted
from ..engine.piles import Piles
from ..engine.rules import Rules
from .files import MAX_BYTES, check_version
from .rules_text import TITLE_LABEL, read_count, rules_lines, text_version
from .text import PositionReader, write_position

VERSION = 2
# Of the part after the #. Every browser takes more, but many mail and chat programs take less.
LONGEST = 50_000
_LONGEST_ADDRESS = 500
_ADDRESS = re.compile(r"https?://[^\s/?#<>\"]+(/[^\s#<>\"]*)?", re.IGNORECASE)
# What a sentence or a chat program leaves round a link.
_PUNCTUATION = " \t\r\n.,;:!?()[]<>\"'”“"
# What may stand beside each kind of content.
_BESIDE = {
    "deal": {"game", "rules", "title"},
    "moves": set(),
    "position": set(),
    "lesson": {"step"},
}
_DAMAGED = "This link is damaged or cut short"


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


def position_fragment(rules: Rules, piles: Piles) -> str:
    return _packed(LinkedText("position", write_position(rules, piles)))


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


def read_link(link: str) -> LinkedDeal | LinkedText:
    """From a whole link, or from its # onwards."""
    if len(link) > LONGEST + _LONGEST_ADDRESS:
        raise NotationError(f"This link is too long: the limit is {LONGEST:,} characters")
    fields = _fields(link.partition("#")[2].strip(_PUNCTUATION))
    version = fields.pop("v", "1")
    check_version(int(version) if re.fullmatch("[0-9]{1,6}", version) else version, VERSION, "link")
    kind = next((kind for kind in _BESIDE if kind in fields), None)
    if kind is None:
        raise NotationError(
            "This link carries no deal, game, position or lesson. It may be cut short"
        )
    if strays := sorted(fields.keys() - {kind, *_BESIDE[kind]}):
        raise NotationError(f"{_DAMAGED}: a {_noun(kind)} has no {quoted(strays[0])}")
    if kind == "deal":
        return _read_deal(fields)
    step = read_count(fields["step"]) if "step" in fields else None
    return LinkedText(cast(TextKind, kind), _unpacked(fields[kind]), step)


def _noun(kind: str) -> str:
    return "game" if kind == "moves" else kind


def _fields(fragment: str) -> dict[str, str]:
    fields: dict[str, str] = {}
    # Mail wraps a long link over lines, which a field pastes as spaces. Some programs quote the
    # whole of it once more, and a web page's source has &amp; for &.
    whole = re.sub(r"\s", "", fragment if "=" in fragment else unquote(fragment))
    for field in filter(None, re.split("&(?:amp;)?", whole)):
        name, _, value = field.partition("=")
        if (name := name.lower()) in fields:
            raise NotationError(f"{_DAMAGED}: it gives {quoted(name)} twice")
        fields[name] = unquote(value.replace("+", " "))
    return fields


def _read_deal(fields: dict[str, str]) -> LinkedDeal:
    if "game" not in fields:
        raise NotationError(f"{_DAMAGED}: it names no game, as in #deal=7&game=corona")
    reader = PositionReader()
    try:
        for label, value in fields.items():
            reader.take(TITLE_LABEL if label == "title" else label, value)
        assert reader.game is not None and reader.deal is not None
        return LinkedDeal(reader.game.replace(**reader.changes), reader.deal)
    except NotationError as error:
        raise NotationError(f"{_DAMAGED}: {error}") from None


def _packed(linked: LinkedText) -> str:
    data = base64.urlsafe_b64encode(zlib.compress(linked.text.encode(), 9)).decode().rstrip("=")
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


def _unpacked(data: str) -> str:
    """zlib's checksum shows any change, and its end mark a link that was cut short."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.urlsafe_b64decode(data + "=="), MAX_BYTES + 1)
        if unpacker.eof and not unpacker.unused_data and len(text) <= MAX_BYTES:
            return text.decode()
    except (ValueError, zlib.error):
        text = b""
    if len(text) > MAX_BYTES:
        raise NotationError("This link holds too much: the limit is 5 MB")
    raise NotationError(f"{_DAMAGED}: ask for it again, and copy all of it")
