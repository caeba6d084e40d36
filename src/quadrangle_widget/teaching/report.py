"""A player's results as rows, for a spreadsheet or for pandas."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from datetime import datetime, timezone

from ..engine.errors import NotationError, quoted
from ..formats.csv_cells import one_line, text_cell
from .lesson import Lesson
from .results import Results, results_of

COLUMNS = (
    *("name", "lesson", "step", "kind", "result", "tries", "refused", "hints", "shown"),
    *("seconds", "wrong", "updated", "text"),
)
LONGEST_NAME = 100
_TYPED_BY_PEOPLE = ("name", "lesson", "wrong", "text")

Row = dict[str, object]


def rows_of(lessons: Iterable[Lesson], results: Results, name: str) -> list[Row]:
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise NotationError(f"A name has up to {LONGEST_NAME} characters, unlike {quoted(name)}")
    rows: list[Row] = []
    for lesson in lessons:
        steps = zip(lesson.steps, results_of(lesson, results), strict=True)
        for number, (step, done) in enumerate(steps, 1):
            when = datetime.fromtimestamp(done.updated, timezone.utc).isoformat(timespec="seconds")
            values = (
                *(one_line(name), one_line(lesson.title), number, step.kind, done.result),
                *(done.tries, done.refused, done.hints, done.shown, round(done.seconds, 1)),
                *(" | ".join(done.wrong), when if done.updated else "", one_line(step.text)),
            )
            rows.append(dict(zip(COLUMNS, values, strict=True)))
    return rows


def write_csv(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    writer.writerows(row | {key: text_cell(row[key]) for key in _TYPED_BY_PEOPLE} for row in rows)
    return text.getvalue()
