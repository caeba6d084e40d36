"""What the player does in the step of a lesson that is on the table, on its way to the records."""

from __future__ import annotations

from contextlib import suppress
from time import monotonic, time

from ..records.database import RecordsError
from ..records.lesson_results import OpenStep, ResultsWriter, delete_results, read_open_step
from ..teaching.results import Results, StepKey, StepResult
from .autosave import PATIENCE, Autosave

# A longer pause between two actions is taken for a break, and counts as this many seconds.
_LONGEST_THOUGHT = 300
# Boards that come sooner after one another than this were made by one cell, and not by a reload.
_LEAST_THOUGHT = 2


class StepLog:
    def __init__(self, autosave: Autosave) -> None:
        self._autosave, self._writer = autosave, ResultsWriter()
        self._step: StepKey | None = None
        self._since, self._has_begun = 0.0, False
        # Of every lesson. Replaced whole, as a frame may be reading it.
        self.results: Results = {}
        # The key of the node that the latest try has reached. A move from there goes on with it.
        self.tried_to: int | None = None

    def reread(self) -> None:
        with suppress(RecordsError):  # a write tells the player of it
            self.results = self._writer.read(PATIENCE if self._may_record else None)

    def begin(self, step: StepKey) -> None:
        self.reread()
        if not self._has_begun and self._may_record:
            self._count_time_before_a_reload()
        self._step, self._since, self.tried_to, self._has_begun = step, monotonic(), None, True
        self._note_open()

    def note(self, more: StepResult) -> None:
        """Add to the step's result, with the time since the last such note."""
        if self._step:
            now = monotonic()
            seconds, self._since = min(now - self._since, _LONGEST_THOUGHT), now
            self._add(self._step, seconds, more)
            self._note_open()

    def save(self) -> None:
        if self._writer.unsaved:
            self._autosave.save(self._writer)

    def leave(self) -> None:
        self.note(StepResult())
        self._step = None
        self._note_open()
        self.save()

    def clear(self, keys: set[StepKey]) -> None:
        if self._may_record:
            delete_results(keys)
        self._writer.forget(keys)
        self.results = {key: kept for key, kept in self.results.items() if key not in keys}
        self._since = monotonic()
        self._note_open()

    def _add(self, step: StepKey, seconds: float, more: StepResult) -> None:
        if (known := self.results.get(step, StepResult())).result != "passed":
            more = StepResult("started", seconds=seconds, updated=time()).plus(more)
            self.results = {**self.results, step: known.plus(more)}
            self._writer.add(step, more)

    def _note_open(self) -> None:
        """A page may go with no word, so the records say since when it has been on this step."""
        self._writer.open_step = self._step and OpenStep(self._step, time())
        self._autosave.enlist(self._writer)

    def _count_time_before_a_reload(self) -> None:
        with suppress(RecordsError):
            left = read_open_step(PATIENCE)
            if left and _LEAST_THOUGHT <= time() - left.since <= _LONGEST_THOUGHT:
                self._add(left.key, time() - left.since, StepResult())

    @property
    def _may_record(self) -> bool:
        return self._autosave.status.may_record
