"""Position text: a labelled line for each pile."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from ..engine.cards import rank_label
from ..engine.deal import as_seed, deal
from ..engine.errors import NotationError, quoted
from ..engine.guesses import is_guess
from ..engine.piles import Piles
from ..engine.rule_checks import read_title
from ..engine.rules import Rules
from .build import NONE_FILLED, Filled, complete, read_rest
from .diagram import is_diagram_heading
from .files import as_text, check_version, one_at_a_time
from .pasted import up_to_the_fence
from .rules_text import (
    TITLE_LABEL,
    read_changes,
    read_count,
    read_written_title,
    rules_lines,
    text_version,
)
from .sketch import Sketch, read_base, read_foundations, read_pile, sketch_of
from .text_lines import (
    Labelled,
    card_or_setting_in,
    games_in,
    indent_of,
    is_only_cards,
    labelled,
    numbers_a_pile,
    tidied,
    without_comment,
)

VERSION = 2
_MOST_LINES = 2_000
_LONGEST_LINE = 2_000
_NOT_PILES = {"game", "rules", TITLE_LABEL, "title", "deal", "version", "seed"}
_LONG_PILES = ("waste", "stock", "reserve")
_HOW_TO_LABEL = (
    "start with game, base, foundations, a column's number, reserve, waste or stock, then a colon"
)


def write_position(rules: Rules, piles: Piles, filled: Filled = NONE_FILLED) -> str:
    return write_sketch(rules, marked_sketch(piles, filled))


def marked_sketch(piles: Piles, filled: Filled) -> Sketch:
    return sketch_of(filled.marked or piles, is_followed=filled.is_followed)


def version_of(rules: Rules, sketch: Sketch) -> int:
    """The oldest that holds it."""
    has_guesses = sketch.is_followed and any(map(is_guess, sketch.named))
    return VERSION if has_guesses or sketch.is_sized else text_version(rules)


def write_sketch(rules: Rules, sketch: Sketch, **settings: object) -> str:
    """Only the piles that it names. `settings` are `rest` and `seed`, if they matter."""
    lines = {"version": str(version_of(rules, sketch)), **rules_lines(rules)}
    lines["base"] = base_text(rules, sketch)
    if sketch.foundations is not None:
        lines["foundations"] = " ".join(pile[-1] for pile in sketch.foundations)
    lines |= {f"column {number}": sketch.written(pile) for number, pile in sketch.columns.items()}
    if rules.reserve and sketch.reserve is not None:
        lines["reserve"] = sketch.written(sketch.reserve)
    lines |= {"waste": sketch.written(sketch.waste), "stock": sketch.written(sketch.stock)}
    sizes = {"stock size": sketch.stock_size, "reserve size": sketch.reserve_size}
    lines |= {label: str(size) for label, size in sizes.items() if size is not None}
    if sketch.redealt:
        lines["redealt"] = str(sketch.redealt)
    lines |= {label: str(value) for label, value in settings.items()}
    return "".join(f"{label + ':':<12} {value or '-'}\n" for label, value in lines.items())


def base_text(rules: Rules, sketch: Sketch) -> str:
    base = sketch.base if rules.base == "turned" else rules.base
    return rank_label(base) if isinstance(base, int) else str(base)


def read_position(source: object) -> PositionReader:
    reader = PositionReader()
    lines = up_to_the_fence(as_text(source, "position")).rstrip().split("\n", _MOST_LINES)
    for number, line in enumerate(lines, 1):
        reader.read_line(line, number)
    if not reader.seen.keys() - {"title"}:
        raise NotationError("There is no position here: expected lines such as 'column 1: 4C KH'")
    return reader


@dataclass
class PositionReader:
    """Every line is read or refused. Only a comment, or a title that names no card, is passed."""

    # What is being read, and its newest version.
    what: str = "position"
    newest: int = VERSION
    sketch: Sketch = field(default_factory=Sketch)
    game: Rules | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    rest: str = "stock"
    seed: int = 0
    deal: int | None = None
    title: str = ""
    # The line on which each label stood.
    seen: dict[str, int] = field(default_factory=dict)
    # A line like "# 1: 4C KH". Beside columns that have no #, it has been commented out.
    doubtful: int | None = None
    # The latest label, and how far it was indented.
    last: tuple[str, int] = ("", 0)

    def read_line(self, line: str, number: int) -> None:
        if number > _MOST_LINES:
            raise NotationError(f"This position is too long: the limit is {_MOST_LINES} lines")
        try:
            self._read(line, number)
        except NotationError as error:
            raise NotationError(f"Line {number}: {error}") from None

    @property
    def piles_named(self) -> list[str]:
        return sorted(self.seen.keys() - _NOT_PILES, key=self.seen.__getitem__)

    def rules(self) -> Rules:
        try:
            return (self.game or _game_in(self.title)).replace(**self.changes)
        except NotationError as error:
            line = self.seen.get("rules") or self.seen.get(TITLE_LABEL, 1)
            raise NotationError(f"Line {line}: {error}") from None

    def whole_sketch(self) -> Sketch:
        """What the lines name between them, once they are known to agree."""
        if self.doubtful and not self.sketch.columns:
            raise NotationError(
                f"Line {self.doubtful}: this may be a column or a comment. "
                "Take the # away, or begin a comment with //"
            )
        if self.deal is None:
            self.sketch.is_followed = any(map(is_guess, self.sketch.named))
            return self.sketch
        if others := self.piles_named or sorted(self.seen.keys() & {"seed"}):
            raise NotationError(
                f"Line {self.seen[others[0]]}: the deal on line {self.seen['deal']} sets every "
                f"card, so {others[0]} cannot be given too"
            )
        return sketch_of(deal(self.rules(), self.deal))

    def position(self, *, strict: bool = False) -> tuple[Rules, Piles, Filled]:
        rules, sketch = self.rules(), self.whole_sketch()
        if self.deal is not None:
            return rules, deal(rules, self.deal), NONE_FILLED
        return rules, *complete(rules, sketch, rest=self.rest, seed=self.seed, strict=strict)

    def _read(self, typed: str, number: int) -> None:
        if len(typed) > _LONGEST_LINE:
            raise NotationError(f"it is longer than the limit of {_LONGEST_LINE} characters")
        whole = tidied(typed)
        if numbers_a_pile(whole):
            self.doubtful = self.doubtful or number
        line = without_comment(whole)
        if not line.strip(",;-=`|: "):
            return
        found = labelled(line)
        if is_diagram_heading(line) and not (found and found.label == TITLE_LABEL):
            raise NotationError(
                "this is a printed position, which leaves out the hidden cards: "
                "copy position.to_text() instead"
            )
        opening = not self.seen.keys() - {"title"}
        if opening and not (found and (found.is_marked or _can_be_taken(found))):
            self._take_title(whole, found)
            return
        if not found:
            self._continue_pile(line, indent_of(typed))
            return
        if found.label in self.seen:
            given = f"{found.label} was given already, on line {self.seen[found.label]}"
            begins_another = found.label in ("version", "game", "deal")
            raise NotationError(f"{given}: {one_at_a_time(self.what)}" if begins_another else given)
        self.seen[found.label], self.last = number, (found.label, indent_of(typed))
        self.take(found.label, whole if found.label == "title" else found.value)

    def _continue_pile(self, line: str, indent: int) -> None:
        pile, label_indent = self.last
        if pile not in _LONG_PILES or not is_only_cards(line):
            raise NotationError(f"{quoted(line)} has no known label: {_HOW_TO_LABEL}")
        if indent <= label_indent:  # it may as well be a column that lacks its number
            raise NotationError(
                f"{quoted(line)} has no label: give it one, or indent it to continue the {pile}"
            )
        setattr(self.sketch, pile, read_pile([*getattr(self.sketch, pile), *read_pile(line)]))

    def _take_title(self, line: str, found: Labelled | None) -> None:
        if named := card_or_setting_in(line):
            if found and found.label.startswith(("column", "foundation", "waste", "stock")):
                self.take(found.label, found.value)  # it raises, and says which card is wrong
            raise NotationError(
                f"{quoted(line)} names {quoted(named)} but has no known label: {_HOW_TO_LABEL}. "
                "If it is a title, put 'title:' before it"
            )
        slip = found and found.label not in _NOT_PILES and re.fullmatch(r"[0-9]+\w?", found.value)
        if found and slip and not line[0].isdecimal():  # such as "Base 15" or "Waste 1H"
            self.take(found.label, found.value)
        self.title += " " + line

    def take(self, label: str, value: str) -> None:
        sketch = self.sketch
        if label.startswith("column"):
            sketch.columns[int(label.split()[1])] = read_pile(value)
        elif label.startswith("foundation"):
            piles = read_foundations(value if label == "foundations" else [value])
            sketch.foundations = (sketch.foundations or []) + piles
        elif label.endswith(" size"):
            setattr(sketch, label.replace(" ", "_"), read_count(value))
        elif label in _LONG_PILES:
            setattr(sketch, label, read_pile(value))
        elif label == "base":
            sketch.base = read_base(value)
        elif label == "redealt":
            sketch.redealt = read_count(value)
        elif label == "version":
            check_version(read_count(value), self.newest, self.what)
        elif label == "rest":
            self.rest = read_rest(value.lower())
        elif label == "seed":
            self.seed = as_seed(value)
        elif label == "deal":
            self.deal = as_seed(value)
        elif label == "rules" and "=" in value:
            self.changes |= read_changes(value)
        elif label == TITLE_LABEL:
            self.changes["title"] = read_title(read_written_title(value))
        elif label == "title":
            self.title += " " + value
        else:
            game = Rules.named(value)
            if self.game not in (None, game):
                raise NotationError("two different games are named")
            self.game = game


def _can_be_taken(found: Labelled) -> bool:
    """With no colon, "Stock 2C" is a pile and "Stock tricks" is a title."""
    try:
        PositionReader(newest=10**6).take(found.label, found.value)
    except NotationError:
        return False
    return True


def _game_in(title: str) -> Rules:
    """With no game line, the title may name the game."""
    games = set(map(Rules.named, games_in(title)))
    if len(games) > 1:
        raise NotationError("the title names several games: add a line such as 'game: corona'")
    return games.pop() if games else Rules()
