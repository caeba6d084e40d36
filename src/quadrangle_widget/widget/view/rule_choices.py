"""Each rule in a player's words, with the options that the board offers for it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from ...engine.cards import rank_word
from ...engine.errors import counted
from ...engine.family import GAMES
from ...engine.refusals import BUILD_WORDS
from ...engine.rule_checks import BUILDS, RANGES
from ...engine.rules import Rules, origin_of, values_of

# More changes than this do not fit on the bar.
MOST_TOLD = 3
# A value for each of a choice's rules.
Option = tuple[Any, ...]


class Choice(NamedTuple):
    """One question to the player. Most set one rule."""

    rules: tuple[str, ...]
    label: str
    options: tuple[Option, ...]
    # It takes any values that the rules allow, since code may give one that is not offered.
    words: Callable[..., str]
    # Explains a word in it that a beginner may not know.
    about: str = ""

    def option_in(self, values: Mapping[str, Any]) -> Option:
        return tuple(values[rule] for rule in self.rules)


def _choice(
    rule: str, label: str, values: Iterable[Any], words: Callable[..., str], about: str = ""
) -> Choice:
    return Choice((rule,), label, tuple((value,) for value in values), words, about)


def _number(rule: str, label: str, about: str = "") -> Choice:
    return _choice(rule, label, RANGES[rule], lambda number: str(number or "none"), about)


def _switch(rule: str, label: str, about: str = "") -> Choice:
    return _choice(rule, label, (True, False), lambda is_on: "yes" if is_on else "no", about)


def _groups(whole_columns: bool, partial_runs: bool) -> str:
    if partial_runs:
        return "a card, or any run"
    return "a card, or a column that is one run" if whole_columns else "only a single card"


def _fill(sources: tuple[str, ...]) -> str:
    return f"fills from the {', then the '.join(sources)}" if sources else "stays open"


def _passes(redeals: int | str) -> str:
    return "as many as you like" if isinstance(redeals, str) else str(redeals + 1)


def _base(base: int | str) -> str:
    return "picked by the deal" if isinstance(base, str) else f"the {rank_word(base)}"


_FILLS = ("", "waste", "stock", "waste stock", "reserve", "reserve waste", "reserve waste stock")
# Under their headings.
CHOICES = {
    "Moves": (
        _choice("build", "Building down in the columns", BUILDS, BUILD_WORDS.__getitem__),
        Choice(
            ("whole_columns", "partial_runs"),
            "What moves in one piece",
            ((False, False), (True, False), (True, True)),
            _groups,
            "A run is cards built down on one another.",
        ),
        _choice("fill", "An empty column", (tuple(it.split()) for it in _FILLS), _fill),
        _switch("wrap", "A king may go on an ace"),
        _switch(
            "onto_base",
            "A column may build on a base card",
            "Base cards start the foundations.",
        ),
        _switch("take_back", "A card may come back from a foundation"),
    ),
    "The stock": (
        _number("draw", "Cards in a draw"),
        _choice("redeals", "Passes through the stock", (0, 1, 2, 3, 4, "unlimited"), _passes),
    ),
    "The deal": (
        _choice("base", "The rank that foundations start from", ("turned", *range(1, 14)), _base),
        _switch("bases_placed", "All base cards start on the foundations"),
        _number("columns", "Columns"),
        _number("depth", "Cards dealt to each column"),
        _number("reserve", "Cards in the reserve", "A pile whose top card is in play."),
        _number("packs", "Packs"),
    ),
}
ALL_CHOICES = [choice for group in CHOICES.values() for choice in group]


def values_to_choose(rules: Rules) -> dict[str, Any]:
    """Every rule, with those that play alike made the same."""
    return vars(rules) | values_of(rules)


def changed_choices(rules: Rules, other: Rules) -> dict[str, str]:
    """The words for each choice that is not as in the other rules, by its label."""
    mine, theirs = values_to_choose(rules), values_to_choose(other)
    return {
        choice.label: choice.words(*option)
        for choice in ALL_CHOICES
        if (option := choice.option_in(mine)) != choice.option_in(theirs)
    }


def differences(rules: Rules, other: Rules) -> list[str]:
    return [f"{label}: {words}." for label, words in changed_choices(rules, other).items()]


def in_a_line(rules: Rules) -> str:
    """For someone who is choosing a game, or meets it for the first time."""
    origin = origin_of(rules)
    if not (changes := differences(rules, origin)):
        return GAMES[origin.name].line
    among = ", among them these" if changes[MOST_TOLD:] else ""
    opening = f"{origin.title} with {counted(len(changes), 'change')}{among}."
    return " ".join([opening, *changes[:MOST_TOLD]])
