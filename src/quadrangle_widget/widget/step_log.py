"""What the player does in the step of a lesson that is on the table, on its way to the records."""

from __future__ import annotations

from contextlib import suppress
from time import monotonic, time

from ..records.database import RecordsError
from ..records.lesson_results import ResultsWriter, delete_results
from ..teaching.results import Results, StepKey, StepResult
from .autosave import PATIENCE, Autosave

# A longer pause between two actions is taken for a break, and counts as this many seconds.
_LONGEST_THOUGHT = 300


class StepLog:
    def __init__(self, autosave: Autosave) -> None:
        self._autosave, self._writer = autosave, ResultsWriter()
        self._step: StepKey | None = None
        self._since = 0.0
        # Of every lesson. Replaced whole, as a frame may be reading it.
        self.results: Results = {}
        # Whether the next move goes on with a try, and does not begin one.
        self.is_trying = False

    def reread(self) -> None:
        with suppress(RecordsError):  # a write tells the player of it
            self.results = self._writer.read(PATIENCE if self._may_record else None)

    def begin(self, step: StepKey) -> None:
        self.reread()
        self._step, self._since, self.is_trying = step, monotonic(), False

    def note(self, more: StepResult) -> None:
        """Add to the step's result, with the time since the last such note."""
        if (step := self._step) is None:
            return
        known, now = self.results.get(step, StepResult()), monotonic()
        seconds, self._since = min(now - self._since, _LONGEST_THOUGHT), now
        if known.result != "passed":
            more = StepResult("started", seconds=seconds, updated=time()).plus(more)
            self.results = {**self.results, step: known.plus(more)}
            self._writer.add(step, more)
            self._autosave.enlist(self._writer)

    def save(self) -> None:
        if self._writer.unsaved:
            self._autosave.save(self._writer)

    def leave(self) -> None:
        self.note(StepResult())
        self._step = None
        self.save()

    def clear(self, titles: set[str]) -> None:
        if self._may_record:
            delete_results(titles)
        self._writer.forget(titles)
        self.results = {key: kept for key, kept in self.results.items() if key[0] not in titles}
        self._since = monotonic()

    @property
    def _may_record(self) -> bool:
        return self._autosave.status.may_record
