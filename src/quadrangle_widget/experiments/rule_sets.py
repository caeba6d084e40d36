"""The rules that an experiment is run under, by label."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..engine.errors import NotationError, quoted
from ..engine.rules import Rules, as_rules
from ..formats.rules_text import distinct_title

GivenRules = Rules | str | Iterable[Rules | str] | Mapping[str, Rules | str]
RuleSets = dict[str, Rules]


def read_rules(given: object) -> Rules | RuleSets:
    """A list or a mapping gives rule sets even if it holds one, so that results keep one shape."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return as_rules(given)  # type: ignore[arg-type]
    if isinstance(given, Mapping):
        pairs = [(str(label), _read_item(item, str(label))) for label, item in given.items()]
    else:
        listed = [_read_item(item, index) for index, item in enumerate(given)]
        pairs = [(distinct_title(rules), rules) for rules in listed]
    if not pairs:
        raise ValueError("rules is empty: give one rule set or more, as in ['corona', 'pluto']")
    rule_sets: RuleSets = {}
    for label, rules in pairs:
        if label in rule_sets:
            raise ValueError(
                f"Two rule sets are called {quoted(label, 80)}: leave one out, "
                "or give each a label of its own, as in {'mine': rules}"
            )
        rule_sets[label] = rules
    return rule_sets


def by_label(rules: Rules | RuleSets) -> RuleSets:
    return {distinct_title(rules): rules} if isinstance(rules, Rules) else rules


def find_label(rule_sets: RuleSets, given: object) -> str | None:
    """The one that a label, a game's name or `Rules` means, if any."""
    if not isinstance(given, Rules):
        # Labels were made text, so the key 3 of a mapping still finds its rules.
        if str(given) in rule_sets:
            return str(given)
        try:
            given = as_rules(given)  # type: ignore[arg-type]
        except NotationError:
            return None
    equal = [label for label, rules in rule_sets.items() if rules == given]
    titled = [label for label in equal if rule_sets[label].title == given.title]
    if len(found := titled or equal) > 1:
        raise ValueError(f"Those rules go by more than one label: choose from {found}")
    return found[0] if found else None


def label_of(rule_sets: RuleSets, given: object, error: type[Exception] = ValueError) -> str:
    if (label := find_label(rule_sets, given)) is None:
        raise error(f"{shown(given)} is not among the rules: choose from {list(rule_sets)}")
    return label


def shown(given: object) -> str:
    return repr(given) if isinstance(given, Rules) else quoted(given, 80)


def _read_item(item: object, key: str | int) -> Rules:
    if not isinstance(item, Rules | str):
        raise ValueError(f"rules[{quoted(key)}] is {quoted(item)}: give a game's name or Rules")
    return as_rules(item)
