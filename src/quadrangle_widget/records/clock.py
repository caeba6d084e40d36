"""The time spent on a game."""

from __future__ import annotations

from time import monotonic, time

# A pause longer than this is not play, so the clock takes no more of it.
IDLE_SECONDS = 30.0


class Clock:
    def __init__(self) -> None:
        self.seconds = 0.0
        self._moved_at: float | None = None

    def run(self) -> None:
        """Note that the player has just moved."""
        self.seconds, self._moved_at = self.read()[0], monotonic()

    def stop(self) -> None:
        self.seconds, self._moved_at = self.read()[0], None

    def stored(self) -> tuple[float, float | None]:
        """The seconds on it, and since when it has been running on from there, if it is."""
        moved_at = self._moved_at
        return self.seconds, None if moved_at is None else time() - (monotonic() - moved_at)

    def take_up(self, seconds: float, running_since: float | None) -> None:
        """Go on as the stored clock would have, so that a reload loses no time."""
        if self._moved_at is None and read_seconds(seconds) >= self.seconds:
            self.seconds = seconds
            if running_since is not None:
                self._moved_at = monotonic() - max(time() - running_since, 0)

    def read(self) -> tuple[float, float]:
        """The seconds played, and how much longer the clock runs if nothing is done."""
        seconds, moved_at = self.seconds, self._moved_at
        if moved_at is None:
            return seconds, 0.0
        pause = min(monotonic() - moved_at, IDLE_SECONDS)
        return seconds + pause, IDLE_SECONDS - pause


def read_seconds(stored: float) -> float:
    if not 0 <= stored < 1e9:
        raise ValueError(f"a game cannot have lasted {stored} seconds")
    return stored
