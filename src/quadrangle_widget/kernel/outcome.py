"""Why a search returned."""

from __future__ import annotations

from enum import Enum

from .core import search


class Outcome(Enum):
    PAUSED = search.PAUSED  # its budget is spent, and it can go on
    WON = search.WON
    EXHAUSTED = search.EXHAUSTED  # no move is left to try
    FULL = search.FULL  # its memory is
