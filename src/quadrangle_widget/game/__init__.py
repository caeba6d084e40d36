"""A game: the tree of its moves, and the events that tell of each change."""

from .game import Game
from .node import Node

__all__ = ["Game", "Node"]
