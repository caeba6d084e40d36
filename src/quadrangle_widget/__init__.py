"""Play, teach, script and solve the solitaires Quadrangle and Corona, and their family."""

from .engine.cards import Card
from .engine.errors import IllegalMoveError, InvalidPositionError, NotationError, Refusal
from .engine.moves import Move
from .engine.rules import Rules
from .game import Game
from .position import Position, Status, View

__all__ = [
    "Card",
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "NotationError",
    "Position",
    "Refusal",
    "Rules",
    "Status",
    "View",
]
