"""How far long work has got, on one line of the terminal that is wiped at the end."""

from __future__ import annotations

import sys
import time

QUIET_SECONDS, SECONDS_BETWEEN = 2.0, 0.25


class ProgressLine:
    """Work that is soon done shows nothing."""

    def __init__(self, on: bool) -> None:
        self._on, self._widest, self._due = on, 0, time.monotonic() + QUIET_SECONDS

    def show(self, text: str) -> None:
        if self._on and time.monotonic() >= self._due:
            self._widest = max(self._widest, len(text))
            print(f"\r{text:{self._widest}}", end="", file=sys.stderr, flush=True)
            self._due = time.monotonic() + SECONDS_BETWEEN

    def __enter__(self) -> ProgressLine:
        return self

    def __exit__(self, *error: object) -> None:
        if self._widest:
            print(f"\r{' ' * self._widest}\r", end="", file=sys.stderr, flush=True)
