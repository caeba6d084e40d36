"""Rules as text: a game's name, the changes to it, and any title."""

from __future__ import annotations

import re
from typing import Any

from ..engine.errors import NotationError, quoted
from ..engine.rules import FIRST_RULES, Rules, changes_of, naming_of, origin_of, values_of
from ..engine.typed_text import visible

TITLE_LABEL = "rules title"
# What a reader of lines would tidy away, or take for a comment or for the end of a label.
_SPECIAL = re.compile(r'[\\#"“”{}]|\*(?=\*)|/(?=/)|\A[,;|]|[,;|]\Z|\A-\Z')
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})|\\U(000[0-9a-fA-F]{5})")


def rules_lines(rules: Rules) -> dict[str, str]:
    """By label. A named game has only the first."""
    game, _, title = naming_of(rules)
    escaped = _SPECIAL.sub(lambda found: _escaped(found[0]), title)
    escaped = "".join(visible(character) or _escaped(character) for character in escaped)
    lines = {"game": game, "rules": changes_text(rules), TITLE_LABEL: escaped}
    return {label: value for label, value in lines.items() if value}


def _escaped(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def changes_text(rules: Rules) -> str:
    """Such as "draw=1 fill=waste+stock"; "" for a named game."""
    return " ".join(f"{rule}={value_text(value)}" for rule, value in changes_of(rules).items())


def distinct_title(rules: Rules) -> str:
    """For a list of several: house rules with no title of their own say what they change."""
    _, is_house, title = naming_of(rules)
    is_vague = is_house and not title
    return f"{origin_of(rules).title} ({changes_text(rules)})" if is_vague else rules.title


def has_later_rules(rules: Rules) -> bool:
    """Whether releases 1.0 and 1.1 cannot play them."""
    return len(values_of(rules)) > len(FIRST_RULES)


def text_version(rules: Rules) -> int:
    """The oldest version of position text, game text and links that holds them."""
    return 2 if has_later_rules(rules) or naming_of(rules).title else 1


def value_text(value: object) -> str:
    if isinstance(value, tuple):
        return "+".join(value) or "open"
    return str(value).lower()


def read_value(text: str) -> object:
    switches = {"true": True, "yes": True, "false": False, "no": False}
    return switches.get(text, read_count(text) if text.isdecimal() else text.replace("+", " "))


def read_changes(text: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for change in re.split(r"[\s,;]+", re.sub(r"\s*([=+])\s*", r"\1", text.lower())):
        rule, _, value = change.partition("=")
        if rule == "title":
            raise NotationError(f"a title goes on a line of its own, after '{TITLE_LABEL}:'")
        if not value or rule in changes:
            raise NotationError(f"{quoted(change)}: give each rule once, as in columns=10")
        changes[rule] = read_value(value)
    return changes


def read_written_title(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), text)


def read_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise NotationError(f"{quoted(text)} is not a whole number")
    return int(text)
