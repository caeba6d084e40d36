"""A lesson under way on the board."""

from __future__ import annotations

from ...engine.errors import counted
from ...game import Game
from ...teaching.lesson import Lesson, lessons
from ...teaching.step import Outcome
from ..protocol.controls import Json, ask, bar, button, note
from ..view.commentary import last_move


class LessonMode:
    def __init__(self, lesson: Lesson, index: int = 0) -> None:
        self.lesson, self.index = lesson, index
        self.step = lesson.steps[index]
        self.game = Game(self.step.position)

    def following(self) -> LessonMode | None:
        """The next step, or the next lesson if this one is of the course."""
        if self.index + 1 < len(self.lesson.steps):
            return LessonMode(self.lesson, self.index + 1)
        if self.lesson in (course := lessons())[:-1]:
            return LessonMode(course[course.index(self.lesson) + 1])
        return None

    def brief(self) -> Json:
        """What stands above the cloth."""
        steps = len(self.lesson.steps)
        last = self.index + 1 == steps
        return bar(
            self.lesson.title,
            self.step.text,
            *([note(f"Step {self.index + 1} of {steps}")] if steps > 1 else []),
            button("Retry", ask("retry"), disabled=not self.game._cursor),
            button("Show me", ask("show-me")),
            button("Next", ask("next"), disabled=last and self.lesson not in lessons()[:-1]),
        )

    def feedback(self) -> Json:
        game, within = self.game, self.step.within
        try:
            feedback = self.step.judge(game._positions[: game._cursor + 1], game.history)
        except Exception as error:  # a goal can be any function
            return bar("The lesson's goal failed.", f"{type(error).__name__}: {error}", tone="bad")
        if feedback.outcome == Outcome.PASSED:
            more = self.following()
            onward = "Continue" if more else "Play a game"
            done = "Well done." if more else "Well done: the lesson is complete."
            go = button(onward, ask("next" if more else "new"), primary=True)
            return bar(done, feedback.message, go, tone="good")
        if feedback.outcome == Outcome.FAILED:
            again = button("Try again", ask("retry"), primary=True)
            return bar("Not that way.", feedback.message, again, tone="bad")
        left = f"You have {counted(within - game._cursor, 'move')}." if within else ""
        if not game._cursor:
            return bar("Your move.", left)
        said, result = last_move(game)
        return bar(said, f"{feedback.message or result} {left}".strip())
