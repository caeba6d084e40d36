"""A side of a comparison is a policy under one rule set. This finds the one that is meant."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.rules import Rules
from .rule_sets import RuleSets, find_label, label_of, shown

GivenSide = str | Rules | tuple[str, Rules | str]


class Side(NamedTuple):
    policy: str
    rules: str


class Sides:
    def __init__(self, policies: Sequence[str], rule_sets: RuleSets) -> None:
        self._policies, self._rule_sets = list(policies), rule_sets
        self.all = [Side(policy, label) for policy in policies for label in rule_sets]

    def one(self, given: object) -> Side:
        """What is not said must be the only choice."""
        fitting = list(dict.fromkeys(self.baselines(given).values()))
        if len(fitting) > 1:
            lacking = "policy" if fitting[0].rules == fitting[1].rules else "rules"
            raise ValueError(
                f"{shown(given)} does not say which {lacking}: "
                f"give a pair, such as {tuple(fitting[0])}"
            )
        return fitting[0]

    def baselines(self, given: object) -> dict[Side, Side]:
        """For each side, the one that has what is given, and is like it in the rest."""
        policy, label = self._read(given)
        return {
            side: Side(
                side.policy if policy is None else policy, side.rules if label is None else label
            )
            for side in self.all
        }

    def _read(self, given: object) -> tuple[str | None, str | None]:
        if isinstance(given, tuple | list) and len(given) == 2:
            if str(given[0]) not in self._policies:
                raise self._not_played(given[0], self._policies)
            return str(given[0]), label_of(self._rule_sets, given[1])
        if str(given) in self._policies:
            if str(given) in self._rule_sets and len(self._rule_sets) > 1:
                raise ValueError(
                    f"{shown(given)} names both a policy and rules: give a pair, (policy, rules)"
                )
            return str(given), None
        if (label := find_label(self._rule_sets, given)) is None:
            labels = list(self._rule_sets) if len(self._rule_sets) > 1 else []
            raise self._not_played(given, self._policies + labels)
        return None, label

    @staticmethod
    def _not_played(given: object, choices: list[str]) -> ValueError:
        return ValueError(f"{shown(given)} was not played: choose from {choices}")
