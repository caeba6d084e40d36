"""How a player has done on a step, and which step that is."""

from __future__ import annotations

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from ..engine.rules import rules_from, values_of
from .lesson import Lesson
from .toml import AnyStep

Result = Literal["not started", "started", "skipped", "passed"]
# A step's result only ever moves on in this order.
RESULTS: tuple[Result, ...] = get_args(Result)
_MOST_WRONG = 10

# The lesson's title, and a hash of what the step asks.
StepKey = tuple[str, str]


class StepResult(NamedTuple):
    """Also what one event adds to a result. `updated` is in seconds since 1970."""

    result: Result = "not started"
    tries: int = 0
    refused: int = 0
    hints: int = 0
    shown: bool = False
    seconds: float = 0.0
    wrong: tuple[str, ...] = ()
    updated: float = 0.0

    def plus(self, more: StepResult) -> StepResult:
        """The first pass stands: to do a step again changes nothing."""
        if self.result == "passed":
            return self
        return StepResult(
            max(self.result, more.result, key=RESULTS.index),
            self.tries + more.tries,
            self.refused + more.refused,
            self.hints + more.hints,
            self.shown or more.shown,
            self.seconds + more.seconds,
            tuple(dict.fromkeys(self.wrong + more.wrong))[:_MOST_WRONG],
            max(self.updated, more.updated),
        )

    def merged(self, other: StepResult) -> StepResult:
        """With a result from elsewhere, which may tell of the same tries."""
        if passes := [result for result in (self, other) if result.result == "passed"]:
            return min(passes, key=lambda result: result.updated)
        both = self.plus(other)
        most = ("tries", "refused", "hints", "seconds")
        return both._replace(**{it: max(getattr(self, it), getattr(other, it)) for it in most})


Results = Mapping[StepKey, StepResult]


def keys_of(lesson: Lesson) -> list[StepKey]:
    """Steps may be added or moved, and keep their results. Records store these keys."""
    return _keys_of(lesson.title, lesson.steps)


def keys_in(lessons: Iterable[Lesson]) -> set[StepKey]:
    return {key for lesson in lessons for key in keys_of(lesson)}


@lru_cache(maxsize=64)
def _keys_of(title: str, steps: tuple[AnyStep, ...]) -> list[StepKey]:
    keys, seen = [], Counter[str]()
    for step in steps:
        # Named by their values alone, as releases 1.0 and 1.1 named them.
        piles, rules = step.position.piles, rules_from(values_of(step.position.rules))
        asked = json.dumps([step.kind, rules.name, piles, step.asked()])
        seen[asked] += 1
        keys.append((title, hashlib.sha256(f"{asked}{seen[asked]}".encode()).hexdigest()[:24]))
    return keys


def results_of(lesson: Lesson, results: Results) -> list[StepResult]:
    return [results.get(key, StepResult()) for key in keys_of(lesson)]


def count_passed(lesson: Lesson, results: Results) -> int:
    return sum(step.result == "passed" for step in results_of(lesson, results))


def next_to_do(lesson: Lesson, results: Results) -> int | None:
    """The first step that is neither passed nor skipped, or else the first that was skipped."""
    found = [step.result for step in results_of(lesson, results)]
    left = [index for index, result in enumerate(found) if result != "passed"]
    return min(left, key=lambda index: found[index] == "skipped", default=None)
