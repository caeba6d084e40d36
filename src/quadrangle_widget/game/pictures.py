"""A node as a picture, and a line of nodes as an animated one."""

from __future__ import annotations

from collections.abc import Sequence

from ..engine.errors import quoted
from ..engine.explain import played_headline
from ..formats.animation import MAX_ANIMATED_MOVES, Scene, write_animation
from ..formats.svg import write_svg
from .node import Node


def picture_of(node: Node) -> str:
    return write_svg(node.position.rules, node.position.piles, node.marks, node.comment)


def animation_of(line: Sequence[Node], first: int, last: int | None, seconds: float) -> str:
    last = len(line) - 1 if last is None else last
    if first not in range(len(line)) or last not in range(first, len(line)):
        raise ValueError(
            f"first and last are numbers of moves from 0 to {len(line) - 1}, in that order, "
            f"not {quoted(first)} and {quoted(last)}"
        )
    if last - first > MAX_ANIMATED_MOVES:
        raise ValueError(
            f"An animation has at most {MAX_ANIMATED_MOVES:,} moves: give first and last"
        )
    if not isinstance(seconds, int | float) or not 0.1 <= seconds <= 60:
        raise ValueError(f"seconds is a move's time, from 0.1 to 60, not {quoted(seconds)}")
    start = line[0].position
    scenes = [_scene(node) for node in line[int(first) : int(last) + 1]]
    title = f"{start.rules.title}: from move {first} to move {last}"
    return write_animation(start.referee, scenes, seconds, title)


def _scene(node: Node) -> Scene:
    words = ""
    if node.parent and node.move:
        before = node.parent.position
        words = f"{node.number}. {played_headline(before.referee, before.piles, node.move)}."
    return Scene(node.position.piles, node.move, node.marks, words, node.comment)
