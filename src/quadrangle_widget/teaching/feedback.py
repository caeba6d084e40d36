"""What a lesson says of a try."""

from __future__ import annotations

from dataclasses import dataclass

from ..position import Word


class Outcome(Word):
    OPEN = "open"
    PASSED = "passed"
    FAILED = "failed"


@dataclass(frozen=True)
class Feedback:
    """A step's `outcome` so far ("open", "passed" or "failed"), and a `message` for the player.

    >>> step = qw.lessons()[0].steps[0]
    >>> step.check(step.solution).outcome
    'passed'
    """

    outcome: Outcome
    message: str
