"""One line of position text, as people and spreadsheets write it: its label, and its value."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..engine.cards import find_card
from ..engine.rules import FAMILY, RULE_NAMES
from ..engine.typed_text import visible
from .rules_text import TITLE_LABEL

_LABELS = {
    "version": "version",
    "game": "game",
    TITLE_LABEL: TITLE_LABEL,
    "rules": "rules",
    "rule": "rules",
    "house rules": "rules",
    "base rank": "base",
    "base card": "base",
    "base": "base",
    "foundations": "foundations",
    "foundation": "foundations",
    "f": "foundations",
    "waste": "waste",
    "w": "waste",
    "stock size": "stock size",
    "stock_size": "stock size",
    "reserve size": "reserve size",
    "reserve_size": "reserve size",
    "stock": "stock",
    "s": "stock",
    "reserve": "reserve",
    "r": "reserve",
    "redealt": "redealt",
    "rest": "rest",
    "seed": "seed",
    "deal number": "deal",
    "deal": "deal",
    "title": "title",
}
_PILE = r"column|col|c|tableau|pile|foundation|f"
# A label ends with a colon or the like, or else with a dash, a spreadsheet's comma or a space.
_LINE = re.compile(
    rf"(?:(?:(?P<pile>{_PILE})\.? ?)?(?P<number>[0-9]{{1,3}})|(?P<word>{'|'.join(_LABELS)}))"
    r"(?: ?(?P<mark>[:=：]|[.)](?= |$))| ?(?:->|[-–—→]) ?(?=[^ ,;|])|[ ,;|]+|$)(?P<value>.*)",
    re.IGNORECASE,
)
# A # that stands for "number", and so begins no comment.
_NUMBER_SIGN = re.compile(
    rf"^((?:{_PILE}|deal|deal number|seed)[ :=：,;.]*)# ?(?=[0-9]|ms[0-9])", re.IGNORECASE
)
_SIZE = re.compile(r"([0-9]{1,3})(?:[ ,;]*cards?)?(?: left)?", re.IGNORECASE)
_COMMENT = re.compile(r"#|//")
_BULLET = re.compile(r"^(?:[-*•>|,;] ?)+")
_RANK = r"(?:10|[2-9atjqk])"
_RANK_WORD = r"(?:ace|two|three|four|five|six|seven|eight|nine|ten|jack|queen|king)"
# Cards as this package does not read them too: "H-3", "4CKH", "4 of clubs", "♣ 4" and "🃔".
_CARD_LIKE = re.compile(
    rf"\b[shcd]-{_RANK}\b|\b[shcd](?:10|[2-9])[ ,;]+[shcd]{_RANK}\b|\b(?=[a-z]*[0-9])"
    rf"(?:{_RANK}[shcd]){{2,}}\b|\b(?:{_RANK}|{_RANK_WORD})(?: of)? (?:spade|heart|club|diamond)"
    rf"|\b{_RANK} ?[♠♥♣♦♤♡♧♢❤]|[♠♥♣♦♤♡♧♢❤]\ufe0f? ?{_RANK}\b|[\U0001f0a1-\U0001f0de]",
    re.IGNORECASE,
)
_SETTING_LIKE = re.compile(
    rf"\bbase(?: rank| card)?(?: is| of)?\W+(?:{_RANK}|{_RANK_WORD})\b"
    r"|\b(?:deal|seed|redealt|game (?=#|no\b|number))\W*(?:number|no)?\W*(?:ms)?[0-9]"
    rf"|\b(?:{'|'.join(RULE_NAMES)}|rest) ?[=:,;] ?(?:[0-9]|true|false|yes|no\b|banked|unlimited)"
    rf"|\b(?:{'|'.join(RULE_NAMES)}) ?="
    r"|\b(?:column [0-9]+|waste|stock|reserve)(?: is)?\W+empty"
    r"|\b[0-9]+ (?:cards? )?(?:left )?in (?:the )?(?:stock|reserve)"
    r"|\b(?:stock|reserve)(?: has| count| cards| left)+\W+[0-9]|\bin (?:the )?stock\W+[0-9]",
    re.IGNORECASE,
)
_GAMES = re.compile("|".join(n.replace("-", "[ _-]?") for n in sorted(FAMILY, key=len)[::-1]))


class Labelled(NamedTuple):
    label: str
    value: str
    # Whether a colon or the like leaves no doubt that the label is one.
    is_marked: bool


def tidied(line: str) -> str:
    """Without the quotes, bullets and bold that a spreadsheet or a forum adds."""
    words = re.sub(r'["“”]|\*\*', "", visible(line)).split()
    line = _NUMBER_SIGN.sub(r"\1 ", _BULLET.sub("", " ".join(words)))
    return " ".join((line[1:] if numbers_a_pile(line) and line[1] != " " else line).split())


def indent_of(line: str) -> int:
    """A spreadsheet's empty cells indent a row too."""
    line = visible(line).replace('"', "").expandtabs()
    return len(line) - len(line.lstrip(" \xa0,;"))


def is_only_cards(line: str) -> bool:
    return all(map(find_card, re.findall("[^ ,;|?]+", line)))


def numbers_a_pile(line: str) -> bool:
    """Whether it is like "#1: 4C KH"."""
    found = line.startswith("#") and labelled(without_comment(line[1:].strip()))
    if not found or not line[1:].strip()[0].isdecimal():
        return False
    words = re.split("[ ,;|]+", found.value)
    return bool(find_card(words[0])) or words in (["-"], ["empty"])


def without_comment(line: str) -> str:
    return _COMMENT.split(line, maxsplit=1)[0].strip()


def labelled(line: str) -> Labelled | None:
    if not (match := _LINE.fullmatch(line)):
        return None
    if match["word"]:
        label = _LABELS[match["word"].lower()]
    else:
        pile = "foundation" if (match["pile"] or "").lower().startswith("f") else "column"
        label = f"{pile} {int(match['number'])}"
    value, pile = match["value"].strip(",;| "), label.removesuffix(" size")
    if pile in ("stock", "reserve") and (size := _SIZE.fullmatch(value)):
        label, value = f"{pile} size", size[1]
    return Labelled(label, value, bool(match["mark"]))


def card_or_setting_in(line: str) -> str | None:
    """What keeps a line from being a mere title."""
    prose = re.split(r"#(?! ?[0-9])|//", line, maxsplit=1)[0]
    words = re.findall(r"\w+", prose)
    cards = [word for word in words if find_card(word)]
    # These are words too, unless they are all that is there or follow a label.
    sure = [c for c in cards if c not in ("as", "As", "ah", "Ah", "ad", "Ad")]
    listed = all(map(find_card, re.findall(r"\w+", re.split("[:=]", prose)[-1])))
    if sure or (cards and listed):
        return str((sure or cards)[0])
    found = _CARD_LIKE.search(prose) or _SETTING_LIKE.search(prose)
    return found[0] if found else None


def games_in(title: str) -> set[str]:
    return set(_GAMES.findall(re.sub(r"\b40(?=[ _-]?thieves)", "forty", title.lower())))
