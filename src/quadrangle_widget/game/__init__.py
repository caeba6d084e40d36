"""A game: its moves, and who is told of a change."""

from .game import TABLE_LOCK, Game

__all__ = ["TABLE_LOCK", "Game"]
