"""The values that each rule may take, and the mixes of them that make no sense."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .cards import parse_rank
from .errors import NotationError, quoted

if TYPE_CHECKING:
    from .rules import Rules

MAX_COLUMNS = 16
MOST_REDEALS = 99
LONGEST_TITLE = 40
BUILDS = ("suit", "alternate", "any")
FILL_SOURCES = ("reserve", "waste", "stock")
RANGES = {
    "packs": range(1, 3),
    "columns": range(1, MAX_COLUMNS + 1),
    "depth": range(1, 14),
    "reserve": range(53),
    "draw": range(1, 6),
}
# Not `isprintable`, by which a title would open under one version of Python and not another.
_UNSEEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff"
    r"\ufeff\ufffe\uffff]"
)


class SenselessRulesError(NotationError):
    """`reasons` say what is wrong in a player's words, where the message names the arguments."""

    def __init__(self, message: str, reasons: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.reasons = tuple(reasons)


def check_rules(rules: Rules) -> None:
    # Mixes are judged only once each value makes sense alone.
    if faults := [(fault, fault) for fault in _bad_values(rules)] or list(_bad_mixes(rules)):
        in_code, in_words = zip(*faults, strict=True)
        raise SenselessRulesError("These rules make no sense: " + "; ".join(in_code), in_words)


def read_base(base: object) -> int | str:
    if isinstance(base, str) and base.lower() == "turned":
        return "turned"
    try:
        return parse_rank(base)
    except NotationError as error:
        raise NotationError(f"base is 'turned' or a rank, and {error}") from None


def read_fill(fill: object) -> tuple[str, ...]:
    sources = fill.replace(",", " ").split() if isinstance(fill, str) else fill
    if isinstance(sources, Sequence):
        # "open" is what every space comes to last, so it may be said or left out.
        listed = tuple(sources[:-1] if sources and sources[-1] == "open" else sources)
        if all(source in FILL_SOURCES for source in listed) and len(set(listed)) == len(listed):
            return listed
    raise NotationError(
        f"fill lists any of {', '.join(FILL_SOURCES)}, each at most once, or is 'open'; "
        f"it cannot be {quoted(fill)}"
    )


def read_title(given: object) -> str:
    """None and blank text give "", which is no title."""
    if not isinstance(given, str | None):
        raise NotationError(f"A title is text, not {quoted(given)}")
    title = " ".join((given or "").split())
    if len(title) > LONGEST_TITLE:
        raise NotationError(f"A title has at most {LONGEST_TITLE} characters")
    if unseen := _UNSEEN.search(title):
        raise NotationError(f"A title cannot hold {quoted(unseen[0])}, which does not show")
    return title


def _bad_values(rules: Rules) -> Iterator[str]:
    for name, allowed in RANGES.items():
        if not (type(value := getattr(rules, name)) is int and value in allowed):
            ends = f"from {allowed[0]} to {allowed[-1]}"
            yield f"{name} is a whole number {ends}, not {quoted(value)}"
    for rule in dataclasses.fields(rules):
        if type(rule.default) is bool and type(value := getattr(rules, rule.name)) is not bool:
            yield f"{rule.name} is True or False, not {quoted(value)}"
    if rules.build not in BUILDS:
        yield f"build is one of {', '.join(BUILDS)}, not {quoted(rules.build)}"
    redeals = rules.redeals
    if redeals != "unlimited" and not (type(redeals) is int and 0 <= redeals <= MOST_REDEALS):
        yield f"redeals is 'unlimited' or a number from 0 to {MOST_REDEALS}, not {quoted(redeals)}"


def _bad_mixes(rules: Rules) -> Iterator[tuple[str, str]]:
    """Each fault as a programmer is told it, and as a player is."""
    turned = rules.base == "turned"
    placed = 4 * rules.packs if rules.bases_placed else int(turned)
    needed = rules.columns * rules.depth + rules.reserve + placed
    if needed > 52 * rules.packs:
        short = f"deal needs {needed} cards and there are only {52 * rules.packs}"
        yield f"the {short}", f"The {short}."
    if turned and rules.bases_placed:
        yield (
            "bases_placed needs a fixed base, as a turned one is not known before the deal",
            "Base cards cannot start on the foundations if the deal has yet to pick their rank.",
        )
    if "reserve" in rules.fill and not rules.reserve:
        yield (
            "spaces cannot fill from the reserve when there is none: change fill too",
            "An empty column cannot be filled from the reserve when there is no reserve.",
        )
