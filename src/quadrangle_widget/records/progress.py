"""`progress`: this player's results in lessons."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..engine.errors import counted, quoted
from ..extras import require
from ..formats.csv_cells import BYTE_ORDER_MARK
from ..formats.files import FilePath, write_text
from ..teaching.lesson import Lesson, lessons
from ..teaching.report import COLUMNS, rows_of, write_csv
from ..teaching.results import count_passed, keys_in, results_of
from . import database, unsaved
from .lesson_results import delete_results, read_results

if TYPE_CHECKING:
    import pandas as pd


class Progress:
    """The results when `progress` was called: `passed` of `total` steps, and a row for each.

    >>> qw.progress().to_csv(name="Sam").splitlines()[0]
    'name,lesson,step,kind,result,tries,refused,hints,shown,seconds,wrong,updated,text'
    """

    def __init__(self, taken: Iterable[Lesson]) -> None:
        unsaved.write_all()
        self._lessons, self._results = tuple(taken), read_results()

    @property
    def passed(self) -> int:
        """How many steps are passed. A slide is, once it has been read."""
        return sum(count_passed(lesson, self._results) for lesson in self._lessons)

    @property
    def total(self) -> int:
        """How many steps there are."""
        return sum(len(lesson.steps) for lesson in self._lessons)

    def to_csv(self, path: FilePath | None = None, *, name: str = "") -> str:
        """What a student downloads from the board. With `path`, it is also written to that file."""
        text = write_csv(rows_of(self._lessons, self._results, name))
        if path is not None:
            write_text(path, BYTE_ORDER_MARK + text)
        return text

    def to_frame(self, *, name: str = "") -> pd.DataFrame:
        """The same rows. It needs the `experiments` extra."""
        require("experiments", "pandas")
        import pandas as pd

        return pd.DataFrame(rows_of(self._lessons, self._results, name), columns=list(COLUMNS))

    def reset(self, *, confirm: bool = False) -> None:
        """Delete the results of these lessons. It needs `confirm=True`."""
        if confirm is not True:
            raise ValueError("This deletes the results: call reset(confirm=True) to do it")
        unsaved.write_all(database.PATIENCE)
        delete_results(keys_in(self._lessons))
        self._results = {}

    def __repr__(self) -> str:
        steps = (step for lesson in self._lessons for step in results_of(lesson, self._results))
        skipped = sum(step.result == "skipped" for step in steps)
        rest = f", {skipped} skipped" if skipped else ""
        return f"<Progress: {self.passed} of {counted(self.total, 'step')} passed{rest}>"


def progress(lesson: Lesson | Iterable[Lesson] | None = None) -> Progress:
    """This player's results in a lesson, in several, or by default in the course.

    >>> qw.progress(qw.lessons()[0]).total == len(qw.lessons()[0].steps)
    True
    """
    given = lessons() if lesson is None else lesson
    taken = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(one, Lesson) for one in taken):
        raise TypeError(f"progress needs a Lesson, as from Lesson.load(path), not {quoted(lesson)}")
    return Progress(taken)
