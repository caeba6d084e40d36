"""The cards that do not matter to a step of a lesson."""

from __future__ import annotations

from ...formats.marks import ends_of, face_up, spots_of
from ...teaching.item import LessonItem
from ...teaching.question import covered_by
from .card_ids import CardIds


def dimmed_cards(item: LessonItem, cards: CardIds) -> list[int]:
    """Those outside its focus that still lie where they lay. What it marks or moves is spared."""
    if not item.focus:
        return []
    piles = item.position.piles
    matter = {spot for place in item.focus for spot in covered_by(item.position, place)}
    matter.update(spot for place in item.highlights for spot in spots_of(piles, place))
    ends = [end for arrow in item.arrows for end in ends_of(piles, arrow)[:2]]
    used = {*ends, *(str(end) for move in item.solution for end in (move.source, move.target))}
    dimmed = []
    for name, pile in face_up(piles).items():
        if name[0] != "f" and name not in used:
            for index, (was, (identity, card)) in enumerate(
                zip(pile, cards.layout[name], strict=False)
            ):
                if card != was:
                    break
                dimmed += [] if (name, index) in matter else [identity]
    return dimmed
