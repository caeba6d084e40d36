"""The themes that sort reasons and mistakes. Each has a lesson in the course."""

from __future__ import annotations

from ...position import Word


class Theme(Word):
    """What a hint or a mistake is about. Each member equals its text.

    >>> qw.hints(qw.Position.build("corona", waste="KC AS"))[0].theme == qw.Theme.WASTE == "waste"
    True
    """

    FOUNDATIONS = "foundations"
    HOSTS = "hosts"
    DIGGING = "digging"
    WASTE = "waste"
    FILLS = "fills"
    SPACES = "spaces"
    DRAWING = "drawing"
    RESERVE = "reserve"
    PASSES = "passes"
    ENDGAME = "endgame"
