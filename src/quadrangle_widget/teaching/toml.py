"""Lessons as versioned TOML."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence
from typing import Any

from ..engine.errors import InvalidPositionError, NotationError, quoted
from ..engine.typed_text import visible
from ..formats.files import as_text, check_version, checked_size, one_at_a_time
from ..formats.pasted import as_written, curly_quotes_on
from ..search.solving.goals import is_choice
from .question import Question
from .slide import Slide
from .step import Step

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

VERSION = 3
MAX_STEPS = 100
_MOST_LINES = 20_000
_LONGEST_LINE = 20_000
_MOST_DOTS = 200

_STEPS = re.compile(
    r"^(?:>|[^\S\n])*(?:\[+[^\S\n]*steps?[^\S\n]*\]|steps[^\S\n]*=[^\S\n]*\[)", re.I | re.M
)
_ANY_KEY = re.compile(rf"{_STEPS.pattern}|^[^\S\n]*[\w.]+[^\S\n]*=", re.I | re.M)

AnyStep = Step | Slide | Question

_SHOWN = ("arrows", "highlights", "focus")
# For each kind, the keys that it needs and those that it may have. Version 1 had only steps,
# without `refusals` and the keys above.
_KINDS: dict[str, tuple[type[AnyStep], tuple[str, ...], tuple[str, ...]]] = {
    "step": (
        Step,
        ("text", "position", "goal", "solution"),
        ("within", "success", *_SHOWN, "mistakes", "refusals"),
    ),
    "slide": (Slide, ("text", "position"), _SHOWN),
    "question": (
        Question,
        ("text", "position", "answer"),
        ("choices", "success", *_SHOWN, "replies"),
    ),
}


def write_lesson(title: str, steps: Sequence[AnyStep]) -> str:
    import tomli_w  # late, so that playing needs no package but this one

    tables = [_step_table(step, number) for number, step in enumerate(steps, 1)]
    # Version 3 adds only the goal "play", and without that an earlier release can read the file.
    is_newest = any(isinstance(step, Step) and is_choice(step.goal) for step in steps)
    fields = {"version": VERSION if is_newest else 2, "title": title, "steps": tables}
    return checked_size(tomli_w.dumps(fields, multiline_strings=True), "lesson")


def _step_table(step: AnyStep, number: int) -> dict[str, Any]:
    if isinstance(step, Step) and not isinstance(step.goal, str):
        raise NotationError(
            f"Step {number} cannot be saved: its goal is a function, and a file holds no "
            "code. Write the goal as text, such as 'bank 10S'"
        )
    _, required, optional = _KINDS[step.kind]
    table = {key: getattr(step, key) for key in required}
    table |= {key: value for key in optional if (value := getattr(step, key))}
    table |= {key: " ".join(table[key]) for key in ("solution", *_SHOWN) if key in table}
    kind = {} if isinstance(step, Step) else {"kind": step.kind}
    return kind | table | {"position": step.position.to_text()}


def looks_like_lesson(text: str) -> bool:
    """Even a damaged one, so that the error is about that."""
    return bool(_STEPS.search(visible(text)))


def read_lesson(source: object) -> tuple[str, list[AnyStep]]:
    text = as_text(source, "lesson")
    try:
        return _read_fields(_parse(text))
    except NotationError:
        if len(re.findall(r"^title[ \t]*=", text, re.MULTILINE)) > 1:
            raise NotationError(f"A title is given twice: {one_at_a_time('lesson')}") from None
        raise


def _read_fields(fields: dict[str, Any]) -> tuple[str, list[AnyStep]]:
    if not fields.keys() & {"title", "steps", "version"}:
        raise NotationError("This is not a lesson: it needs a title and [[steps]]")
    # A lesson typed without a version is of the first.
    check_version(fields.get("version", 1), VERSION, "lesson")
    _check_keys(fields, ("title", "steps"), ("version",), "This lesson")
    steps = fields["steps"]
    if not isinstance(steps, list) or not 1 <= len(steps) <= MAX_STEPS:
        raise NotationError(f"A lesson has 1 to {MAX_STEPS} steps, each under [[steps]]")
    return fields["title"], [_read_step(step, number) for number, step in enumerate(steps, 1)]


def _read_step(fields: object, number: int) -> AnyStep:
    if not isinstance(fields, dict):
        raise NotationError(f"Step {number} is not a table: put it under [[steps]]")
    # A slide has to say so, or a step whose goal was forgotten would pass for one.
    named = fields.pop("kind", "question" if "answer" in fields else "step")
    if (name := str(named).lower()) not in _KINDS:
        raise NotationError(f"Step {number}: kind is step, slide or question, not {quoted(named)}")
    kind, required, optional = _KINDS[name]
    if name == "step" and fields.keys() <= {"text", "position", *_SHOWN}:
        raise NotationError(f'Step {number} lacks goal and solution, or else kind = "slide"')
    _check_keys(fields, required, optional, f"Step {number}")
    if name == "question":
        # As a number it might count from 0 or from 1, so it is taken as a choice's text.
        answer = fields["answer"]
        fields = {
            "choices": None,
            **fields,
            "answer": str(answer) if type(answer) is int else answer,
        }
    try:
        return kind(**fields)
    except NotationError as error:
        raise NotationError(f"Step {number}: {error}") from None
    except InvalidPositionError as error:
        raise InvalidPositionError(f"Step {number}: {fault}" for fault in error.faults) from None


def _check_keys(
    fields: dict[str, Any], required: tuple[str, ...], optional: tuple[str, ...], what: str
) -> None:
    for key in fields:
        if key not in required + optional:
            known = ", ".join(required + optional)
            raise NotationError(f"{what} has an unknown key {quoted(key)}: choose from {known}")
    if missing := [key for key in required if key not in fields]:
        raise NotationError(f"{what} lacks {' and '.join(missing)}")


def _parse(text: str, *, tidies: bool = True) -> dict[str, Any]:
    lines = text.split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES or max(map(len, lines)) > _LONGEST_LINE:
        raise NotationError(
            f"This lesson is too long: the limits are {_MOST_LINES:,} lines "
            f"of {_LONGEST_LINE:,} characters"
        )
    # The parser's time grows with the square of a dotted key's length. Prose has few such dots.
    dotted = re.compile(r"""[\w"'-]\s*\.\s*(?=[\w-]+\s*[.=\]]|["'])""")
    try:
        if any(line.count(".") > _MOST_DOTS < len(dotted.findall(line)) for line in lines):
            raise RecursionError
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            if (written := as_written(text, _ANY_KEY)) == text or not tidies:
                raise
        return _parse(written, tidies=False)
    except RecursionError:
        raise NotationError("This lesson is damaged: it is nested too deeply") from None
    except NotationError:
        raise
    except ValueError as error:
        line = re.search(r"line ([0-9]+)", str(error))
        cause = str(error)[:200] + (curly_quotes_on(text, int(line[1])) if line else "")
        raise NotationError(f"This lesson is not valid TOML: {cause}") from None
