"""Position text: a labelled line for each pile."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from ..engine.cards import find_card, rank_label
from ..engine.deal import as_seed
from ..engine.errors import NotationError, quoted
from ..engine.piles import Piles
from ..engine.rules import FAMILY, Rules, nearest
from .build import complete, read_rest
from .files import as_text, check_version
from .sketch import Sketch, read_base, read_cards, read_foundations, sketch_of

VERSION = 1
_MOST_LINES = 2_000
_LONGEST_LINE = 2_000

_LABELS = {
    "version": "version",
    "game": "game",
    "rules": "rules",
    "house rules": "rules",
    "base": "base",
    "foundations": "foundations",
    "foundation": "foundations",
    "f": "foundations",
    "waste": "waste",
    "w": "waste",
    "stock": "stock",
    "s": "stock",
    "reserve": "reserve",
    "r": "reserve",
    "redealt": "redealt",
    "rest": "rest",
    "seed": "seed",
    "title": "title",
}
# The label's end is a colon or the like, or else only a space.
_LINE = re.compile(
    r"(?:(?:(?P<pile>column|col|c|foundation|f)\.?\s*)?(?P<number>[0-9]{1,3})"
    rf"|(?P<word>{'|'.join(_LABELS)}))(?:\s*(?P<mark>[:=：]|[.)](?=\s|$))|[\s,;]+|$)\s*(?P<value>.*)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"#|//")


def write_position(rules: Rules, piles: Piles) -> str:
    sketch = sketch_of(piles)
    lines = {"version": str(VERSION), **rules_lines(rules)}
    lines["base"] = piles.base if rules.base == "turned" else rank_label(rules.base)
    lines["foundations"] = " ".join(top for (top,) in sketch.foundations or ())
    lines |= {f"column {number}": " ".join(pile) for number, pile in sketch.columns.items()}
    if rules.reserve:
        lines["reserve"] = " ".join(piles.reserve)
    lines |= {"waste": " ".join(piles.waste), "stock": " ".join(piles.stock)}
    if piles.redealt:
        lines["redealt"] = str(piles.redealt)
    return "".join(f"{label + ':':<13}{value or '-'}\n" for label, value in lines.items())


def rules_lines(rules: Rules) -> dict[str, str]:
    name, changes = nearest(rules)
    listed = " ".join(f"{rule}={_rule_text(value)}" for rule, value in changes.items())
    return {"game": name, "rules": listed} if changes else {"game": name}


def read_position(source: object) -> tuple[Rules, Piles]:
    reader = PositionReader()
    lines = as_text(source, "position").removesuffix("\n").split("\n", _MOST_LINES)
    for number, line in enumerate(lines, 1):
        reader.read_line(line, number)
    if not reader.seen:
        raise NotationError("There is no position here: expected lines such as 'column 1: 4C KH'")
    return reader.position()


@dataclass
class PositionReader:
    sketch: Sketch = field(default_factory=Sketch)
    game: Rules | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    rest: str = "stock"
    seed: int = 0
    title: str = ""
    # The line on which each label stood.
    seen: dict[str, int] = field(default_factory=dict)

    def read_line(self, line: str, number: int) -> None:
        if number > _MOST_LINES:
            raise NotationError(f"This position is too long: the limit is {_MOST_LINES} lines")
        try:
            self.read(line, number)
        except NotationError as error:
            raise NotationError(f"Line {number}: {error}") from None

    def rules(self) -> Rules:
        try:
            return (self.game or _game_in(self.title)).replace(**self.changes)
        except NotationError as error:
            raise NotationError(f"Line {self.seen.get('rules', 1)}: {error}") from None

    def position(self) -> tuple[Rules, Piles]:
        rules = self.rules()
        return rules, complete(rules, self.sketch, rest=self.rest, seed=self.seed)

    def read(self, line: str, number: int) -> None:
        if len(line) > _LONGEST_LINE:
            raise NotationError(f"it is longer than the limit of {_LONGEST_LINE} characters")
        line = _COMMENT.split(line, 1)[0].replace("\u200b", "").strip()
        if not line.strip(",;-=`\t "):
            return
        match = _LINE.fullmatch(line)
        if not self.seen and not (match and match["mark"]) and _is_prose(line, match):
            self.title += " " + line
            return
        if not match:
            raise NotationError(
                f"{quoted(line)} has no known label: start with game, base, foundations, "
                "a column's number, reserve, waste or stock, then a colon"
            )
        if match["word"]:
            label = _LABELS[match["word"].lower()]
        else:
            pile = "foundation" if (match["pile"] or "").lower().startswith("f") else "column"
            label = f"{pile} {int(match['number'])}"
        self.note_label(label, number)
        self.take(label, match["value"].strip(",; \t"))

    def note_label(self, label: str, number: int) -> None:
        if label in self.seen:
            raise NotationError(f"{label} was given already, on line {self.seen[label]}")
        self.seen[label] = number

    def take(self, label: str, value: str) -> None:
        sketch = self.sketch
        if label.startswith("column"):
            sketch.columns[int(label.split()[1])] = read_cards(value)
        elif label.startswith("foundation"):
            piles = read_foundations(value if label == "foundations" else [value])
            sketch.foundations = (sketch.foundations or []) + piles
        elif label in ("waste", "stock", "reserve"):
            setattr(sketch, label, read_cards(value))
        elif label == "base":
            sketch.base = read_base(value)
        elif label == "redealt":
            sketch.redealt = read_count(value)
        elif label == "version":
            check_version(read_count(value), VERSION, "position")
        elif label == "rest":
            self.rest = read_rest(value.lower())
        elif label == "seed":
            self.seed = as_seed(value)
        elif label == "rules" and "=" in value:
            self.changes = _read_changes(value)
        elif label != "title":
            game = Rules.named(value)
            if self.game not in (None, game):
                raise NotationError("two different games are named")
            self.game = game


def _is_prose(line: str, match: re.Match[str] | None) -> bool:
    """Whether an opening line is a title, and not a pile whose label is wrong or has no colon."""
    if match and match["word"]:
        try:
            PositionReader().take(_LABELS[match["word"].lower()], match["value"])
        except NotationError:
            return True
        return False
    words = re.split(r"[\s,;]+", line.rpartition(":")[2].strip())
    return not all(map(find_card, words[1:] or words))


def _game_in(title: str) -> Rules:
    """With no game line, the title may name the game."""
    words = re.sub(r"[\s_]+", "-", title.lower())
    names = set(re.findall("|".join(sorted(FAMILY, key=len, reverse=True)), words))
    if len(names) > 1:
        raise NotationError("the title names several games: add a line such as 'game: corona'")
    return FAMILY[names.pop() if names else "quadrangle"]


def read_count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise NotationError(f"{quoted(text)} is not a whole number")
    return int(text)


def _rule_text(value: object) -> str:
    if isinstance(value, tuple):
        return "+".join(value) or "open"
    return str(value).lower()


def _read_changes(text: str) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    for change in re.split(r"[\s,;]+", re.sub(r"\s*([=+])\s*", r"\1", text.lower())):
        rule, _, value = change.partition("=")
        if not value or rule in changes:
            raise NotationError(f"{quoted(change)}: give each rule once, as in columns=10")
        switches = {"true": True, "yes": True, "false": False, "no": False}
        plain = read_count(value) if value.isdecimal() else value.replace("+", " ")
        changes[rule] = switches.get(value, plain)
    return changes
