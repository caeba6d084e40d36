"""Opening a file that may hold a lesson, a saved game or a position."""

from __future__ import annotations

from ..engine.errors import NotationError
from ..formats.files import as_text
from ..formats.game_json import looks_like_json
from ..game import Game
from ..position import Position
from .lesson import Lesson
from .toml import looks_like_lesson


def read_any(data: bytes) -> Lesson | Game:
    """It goes by what the file holds, whatever its name."""
    text = as_text(data, "file")
    if looks_like_lesson(text) and not looks_like_json(text):
        return Lesson.from_toml(text)
    try:
        return Game.parse(text)
    except NotationError as error:
        # Game text may begin with any position, but there "1 - 4C" is taken for a move.
        try:
            return Game(Position.parse(text))
        except NotationError:
            raise error from None
