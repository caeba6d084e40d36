"""A lesson, and the built-in course."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

from ..engine.errors import NotationError, counted, quoted
from ..engine.rules import Naming, naming_of
from ..formats.files import FilePath, read_bytes, write_text
from .handout import write_handout
from .item import read_text
from .question import Question
from .slide import Slide
from .step import Step
from .toml import MAX_STEPS, AnyStep, read_lesson, write_lesson


class Lesson:
    """A `title` and its `steps`, each a `Step`, a `Slide` or a `Question`, for `SolitaireWidget`.

    >>> position = qw.Position.build("corona", columns=["AS 5H", "KC 6H"])
    >>> lesson = qw.Lesson("Digging", [qw.Step("Free the ace.", position, "bank AS", "1-2 1-f")])
    >>> qw.Lesson.from_toml(lesson.to_toml()) == lesson
    True
    """

    def __init__(self, title: str, steps: Iterable[AnyStep]) -> None:
        self.title = read_text("title", title)
        self.steps: tuple[AnyStep, ...] = tuple(steps) if isinstance(steps, Iterable) else ()
        if not 1 <= len(self.steps) <= MAX_STEPS:
            raise NotationError(f"A lesson has a list of 1 to {MAX_STEPS} steps")
        for step in self.steps:
            if not isinstance(step, Step | Slide | Question):
                raise NotationError(f"A lesson holds a Step, Slide or Question, not {quoted(step)}")

    @classmethod
    def from_toml(cls, text: str | bytes) -> Lesson:
        """Read a lesson, checking every step. No code is run."""
        return cls(*read_lesson(text))

    @classmethod
    def load(cls, path: FilePath) -> Lesson:
        """Open a TOML file."""
        return cls.from_toml(read_bytes(path))

    def to_toml(self) -> str:
        """The lesson as versioned TOML. A goal that is a function cannot be written."""
        return write_lesson(self.title, self.steps)

    def to_html(self, *, answers: bool = False) -> str:
        """One page to print, in black and white, with each position and what it asks.

        With `answers`, a key follows on a sheet of its own. The page has no script and no link.

        >>> "The base rank" in qw.lessons()[0].to_html(answers=True)
        True
        """
        return write_handout(self.title, self.steps, answers=answers)

    def save(self, path: FilePath) -> None:
        """Write `to_toml` to a file. A failed write leaves the old file as it was."""
        write_text(path, self.to_toml())

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Lesson):
            return NotImplemented
        return (self.title, self.steps) == (other.title, other.steps)

    def __hash__(self) -> int:
        return hash((self.title, self.steps))

    def __repr__(self) -> str:
        return f"<Lesson {self.title!r}: {counted(len(self.steps), 'step')}>"


def toml_of(lesson: Lesson) -> str:
    """For a board, which asks with every frame."""
    return _toml_of(lesson, tuple(naming_of(step.position.rules) for step in lesson.steps))


# Equal lessons may name their rules differently.
@lru_cache(maxsize=2)
def _toml_of(lesson: Lesson, _names: tuple[Naming, ...]) -> str:
    return lesson.to_toml()


@cache
def lessons() -> tuple[Lesson, ...]:
    """The built-in course, in order: the rules first, then strategy.

    >>> qw.lessons()[0].title
    'The base rank'
    """
    entries = sorted(files(__package__).joinpath("course").iterdir(), key=lambda entry: entry.name)
    return tuple(
        Lesson.from_toml(e.read_text("utf-8")) for e in entries if e.name.endswith(".toml")
    )
