"""The course with its ticks, and a lesson's steps with their results."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ....engine.errors import counted, quoted
from ....formats.csv_cells import BYTE_ORDER_MARK
from ....teaching.lesson import Lesson, lessons
from ....teaching.puzzles import are_puzzles, shipped_puzzles
from ....teaching.report import LONGEST_NAME, rows_of, write_csv
from ....teaching.results import Results, StepResult, count_passed, keys_in, next_to_do, results_of
from ....teaching.toml import AnyStep
from ...protocol import frames
from ...protocol.controls import button, controls, form, heading, panel, paragraph
from ...protocol.requests import Request, RequestError
from ...session import Session
from ...state import Panel, Snapshot, State
from ...view.commentary import shortened
from ..panels import OpenPanel
from ..saved_games import fleeting_note
from ..sharing import export
from . import questions, steps  # noqa: F401 (each adds its mode)
from .mode import GoToStep, LessonMode, resumed

_LONGEST_LABEL = 60


class LessonsPanel(Panel, key="lessons"):
    @classmethod
    def open(cls, session: Session) -> Panel:
        session.step_log.reread()
        return cls()

    def view(self, state: Snapshot) -> frames.Panel:
        course, results = lessons(), state.results
        to_do = [n for n, lesson in enumerate(course) if next_to_do(lesson, results) is not None]
        begun = [n for n, lesson in enumerate(course) if _last_worked(lesson, results)]
        latest = max(begun, key=lambda n: _last_worked(course[n], results), default=0)
        # From the lesson last worked on, so that one which was skipped does not hold the rest up.
        onward = [n for n in to_do if n >= latest] or to_do
        verb = "Continue with" if begun else "Begin"
        go = [button(f"{verb} lesson {n + 1}", BeginLesson(n), primary=True) for n in onward]
        listed = (_lesson_row(number, lesson, results) for number, lesson in enumerate(course))
        return {
            **panel(
                f"Lessons: {len(course) - len(to_do)} of {len(course)} done",
                controls(listed, "list"),
                *(_handing_in(state, whole_course=True) if begun else []),
            ),
            "footer": go[:1],
        }


class ResultsPanel(Panel, key="results"):
    def view(self, state: Snapshot) -> frames.Panel:
        if not isinstance(mode := state.base, LessonMode):
            return panel("Results", paragraph("No lesson is on the table."))
        lesson = mode.lesson
        if are_puzzles(lesson):
            return _puzzle_grid(state, mode)
        found = enumerate(zip(lesson.steps, results_of(lesson, state.results), strict=True))
        rows = [_step_row(index, *pair, current=index == mode.index) for index, pair in found]
        passed = f"{count_passed(lesson, state.results)} of {counted(len(rows), 'step')} passed"
        return panel(passed, controls(rows, "moves"), *_handing_in(state, whole_course=False))


def _puzzle_grid(state: Snapshot, mode: LessonMode) -> frames.Panel:
    lesson, blocks = mode.lesson, []
    results = results_of(lesson, state.results)
    for moves, group in groupby(enumerate(lesson.steps), lambda it: len(it[1].solution)):
        tiles = [_tile(index, results[index], current=index == mode.index) for index, _ in group]
        blocks += [heading(f"In {counted(moves, 'move')}"), controls(tiles, "tiles")]
    solved = f"{count_passed(lesson, state.results)} of {len(results)} puzzles solved"
    return panel(solved, *blocks, *_handing_in(state, whole_course=False))


def _tile(index: int, done: StepResult, *, current: bool) -> frames.Control:
    solved = done.result == "passed"
    name = f"Puzzle {index + 1}{', solved' * solved}"
    tile = button(str(index + 1), GoToStep(index), name=name, checked=current or None)
    return {**tile, "looks": ["passed"], "note": "✓"} if solved else tile


@dataclass(frozen=True)
class ClearPanel(Panel, key="clear-results"):
    whole_course: bool = False

    def view(self, state: Snapshot) -> frames.Panel:
        what = "every lesson of the course" if self.whole_course else "this lesson"
        keep = button("Keep them", _panel_of(self.whole_course), primary=True)
        choice = controls([keep, button("Clear them", ClearResults(self.whole_course, sure=True))])
        warning = f"This deletes your ticks, tries and times in {what}. It is final."
        return panel("Clear the results?", paragraph(warning), choice)


@dataclass(frozen=True)
class PrintPanel(Panel, key="print"):
    answers: bool = False

    def view(self, state: Snapshot) -> frames.Panel:
        if not isinstance(state.base, LessonMode):
            return panel("Print", paragraph("No lesson is on the table."))
        size = counted(len(state.base.lesson.steps), "step")
        key = button("With the answers", SwitchAnswers(not self.answers), checked=self.answers)
        return panel(
            "Print this lesson",
            paragraph(f"It has {size}, in black and white. Any answers get a sheet of their own."),
            controls([key], "switches"),
            controls(
                [
                    button("Print", PrintLesson(self.answers), primary=True),
                    button("Download the page", PrintLesson(self.answers, as_file=True)),
                ]
            ),
            paragraph("If nothing opens, download the page and print that."),
        )


def _panel_of(whole_course: bool) -> OpenPanel:
    return OpenPanel((LessonsPanel if whole_course else ResultsPanel).key)


def _last_worked(lesson: Lesson, results: Results) -> float:
    return max(step.updated for step in results_of(lesson, results))


def _lesson_row(number: int, lesson: Lesson, results: Results) -> frames.Control:
    found = [step.result for step in results_of(lesson, results)]
    passed, skipped = found.count("passed"), found.count("skipped")
    notes = [f"{passed} of {len(found)}"] * bool(passed) + [f"{skipped} skipped"] * bool(skipped)
    done = passed == len(found)
    label = f"{number + 1}. {lesson.title}"
    row = button(label, BeginLesson(number), note="✓" if done else ", ".join(notes))
    return {**row, "looks": ["passed"], "name": f"{label}, done"} if done else row


def _step_row(index: int, step: AnyStep, done: StepResult, *, current: bool) -> frames.Control:
    notes = [{"passed": "✓", "skipped": "skipped"}.get(done.result, "")]
    notes += [f"{done.tries} tries"] * (done.tries > 1) + ["helped"] * bool(
        done.hints or done.shown
    )
    opening = re.split(r"(?<=[.?!])\s", step.text, maxsplit=1)[0]
    row = button(
        f"{index + 1}. {shortened(opening, _LONGEST_LABEL)}",
        GoToStep(index),
        note=" ".join(filter(None, [notes[0], ", ".join(notes[1:])])),
        checked=current or None,
    )
    return {**row, "looks": ["passed"]} if done.result == "passed" else row


def _handing_in(state: Snapshot, *, whole_course: bool) -> list[frames.Block]:
    name = form(
        "Your name, if a teacher wants your results",
        button("Download results", DownloadResults(whole_course)),
    )
    kept = state.records.may_record and state.records.settings["records"]
    off = "Records are off, so these last only as long as the board."
    return [
        {**name, "most": LONGEST_NAME},
        *(fleeting_note(state) if kept else [paragraph(off)]),
        controls([button("Clear results…", ClearResults(whole_course))]),
    ]


def _lessons_meant(state: State, whole_course: bool) -> Sequence[Lesson]:
    if whole_course:
        return lessons()
    if not isinstance(mode := state.base, LessonMode):
        raise RequestError("No lesson is on the table")
    return [mode.lesson]


@dataclass(frozen=True)
class BeginLesson(Request, kind="lesson"):
    number: int

    def apply(self, session: Session) -> None:
        if self.number not in range(len(lessons())):
            raise RequestError(f"There is no lesson {quoted(self.number)}")
        resumed(session, lessons()[self.number]).begin(session)


@dataclass(frozen=True)
class BeginPuzzles(Request, kind="puzzles"):
    def apply(self, session: Session) -> None:
        resumed(session, shipped_puzzles()).begin(session)


@dataclass(frozen=True)
class DownloadResults(Request, kind="download-results"):
    """`value` is the student's name."""

    whole_course: bool
    value: str = ""
    client: str | None = None

    def apply(self, session: Session) -> None:
        taken = _lessons_meant(session.state, self.whole_course)
        session.step_log.reread()
        text = write_csv(rows_of(taken, session.step_log.results, self.value))
        about = "course" if self.whole_course else taken[0].title[:40]
        name = _file_name("results", about, self.value[:40])
        export(session, self.client, BYTE_ORDER_MARK + text, f"{name}.csv")


@dataclass(frozen=True)
class SwitchAnswers(Request, kind="print-answers"):
    on: bool

    def apply(self, session: Session) -> None:
        session.show_panel(PrintPanel(self.on))


@dataclass(frozen=True)
class PrintLesson(Request, kind="print"):
    answers: bool
    as_file: bool | None = None
    client: str | None = None

    def apply(self, session: Session) -> None:
        (lesson,) = _lessons_meant(session.state, False)
        name = _file_name("lesson", lesson.title[:40], "answers" * self.answers)
        file = f"{name}.html" if self.as_file else ""
        export(session, self.client, lesson.to_html(answers=self.answers), file)
        if self.answers:  # or a student could read the key, and pass unhelped
            session.step_log.note(StepResult(shown=True))


def _file_name(*words: str) -> str:
    return "-".join(re.findall(r"\w+", " ".join(words).lower()))


@dataclass(frozen=True)
class ClearResults(Request, kind="clear-results"):
    whole_course: bool
    sure: bool = False

    def apply(self, session: Session) -> None:
        asking = ClearPanel(self.whole_course)
        if not (self.sure and session.state.panel == asking):
            session.show_panel(asking)
            return
        taken = _lessons_meant(session.state, self.whole_course)
        session.step_log.clear(keys_in(taken))
        _panel_of(self.whole_course).apply(session)
