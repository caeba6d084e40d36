"""The errors that bad input raises."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Refusal:
    """Why a move is not allowed: a stable `code`, and a `message` that names the rule.

    >>> refusal = qw.Game("corona", seed=7).position.why_not("w-f")
    >>> refusal.code, str(refusal)
    ('empty-source', 'The waste is empty: there is no card to move')
    """

    code: str
    message: str

    def __str__(self) -> str:
        return self.message


class IllegalMoveError(ValueError):
    """A move that the rules refuse. `code` is that of its `Refusal`.

    >>> try:
    ...     qw.Game("corona", seed=7).play("w-f")
    ... except qw.IllegalMoveError as error:
    ...     print(error.code)
    empty-source
    """

    def __init__(self, message: str, code: str = "illegal") -> None:
        super().__init__(message)
        self.code = code


class NotationError(ValueError):
    """Text that cannot be read: a card, a move, a position, a saved game or a lesson.

    >>> try:
    ...     qw.Card("1S")
    ... except qw.NotationError as error:
    ...     print(error)
    '1S' is not a card: write a rank (A, 2 to 10, T, J, Q, K) and a suit (S, H, C, D), as in 10S
    """


class InvalidPositionError(ValueError):
    """A position that the rules cannot give. `faults` lists everything wrong with it.

    >>> try:
    ...     qw.Position.build("corona", columns=["KS KS KS"])
    ... except qw.InvalidPositionError as error:
    ...     print(len(error.faults))
    1
    """

    def __init__(self, faults: str | Iterable[str]) -> None:
        self.faults = (faults,) if isinstance(faults, str) else tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        if len(self.faults) == 1:
            return self.faults[0]
        return "\n- ".join((f"This position has {len(self.faults)} faults:", *self.faults))


def quoted(value: object, limit: int = 40) -> str:
    """Show a user's value in a message, cut short so that huge input makes no huge error."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the largest ones
    if not isinstance(value, str | int | float | None):
        return f"a value of type {type(value).__name__}"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def check_workers(workers: object) -> None:
    if workers is not None and (type(workers) is not int or workers == 0):
        raise ValueError(f"workers is a number from 1 up, or -1 for all; not {quoted(workers)}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
