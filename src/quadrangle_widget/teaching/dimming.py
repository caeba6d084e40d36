"""The cards that do not matter to a step of a lesson."""

from __future__ import annotations

from ..formats.marks import Spot, ends_of, face_up, spots_of
from .item import LessonItem
from .question import covered_by


def dimmed_spots(item: LessonItem) -> list[Spot]:
    """Those outside its focus. What it marks or moves is spared."""
    if not item.focus:
        return []
    piles = item.position.piles
    matter = {spot for place in item.focus for spot in covered_by(item.position, place)}
    matter.update(spot for place in item.highlights for spot in spots_of(piles, place))
    ends = [end for arrow in item.arrows for end in ends_of(piles, arrow)[:2]]
    used = {*ends, *(str(end) for move in item.solution for end in (move.source, move.target))}
    return [
        (name, index)
        for name, pile in face_up(piles).items()
        for index in range(len(pile))
        if name[0] != "f" and name not in used and (name, index) not in matter
    ]
