"""A ration of frames, so that a loop of moves cannot trip Jupyter's rate limit."""

from __future__ import annotations

import time

_BURST = 30
_PER_SECOND = 15


class Throttle:
    def __init__(self) -> None:
        self._left = float(_BURST)
        self._at = time.monotonic()

    @property
    def spent(self) -> bool:
        """Whether a frame would be held back now."""
        now = time.monotonic()
        self._left, self._at = min(self._left + (now - self._at) * _PER_SECOND, _BURST), now
        return self._left < 1

    def take(self) -> bool:
        if self.spent:
            return False
        self._left -= 1
        return True
