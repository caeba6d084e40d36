"""What each theme teaches: its name for a player, its lesson in the course, and its principle."""

from __future__ import annotations

from typing import NamedTuple

from ..search.advice.themes import Theme
from .lesson import lessons


class Topic(NamedTuple):
    name: str
    lesson: str  # its title
    principle: str

    @property
    def lesson_index(self) -> int:
        return [lesson.title for lesson in lessons()].index(self.lesson)


TOPICS = {
    Theme.FOUNDATIONS: Topic(
        "Banking on foundations",
        "Both foundations",
        "To bank a card is to put it on a foundation, where the next of its suit can follow.",
    ),
    Theme.HOSTS: Topic(
        "Hosts to build on",
        "Two hosts",
        "A host is a card that another can be put on. Keep one free while a card may need it.",
    ),
    Theme.DIGGING: Topic(
        "Digging for cards",
        "Inversions",
        "Only a top card can move, so dig for the cards that are wanted soonest.",
    ),
    Theme.WASTE: Topic(
        "Clearing the waste",
        "Columns before the stock",
        "Each card drawn covers the one before, so get cards out of the waste while you can.",
    ),
    Theme.FILLS: Topic(
        "What fills a column",
        "Look at the waste first",
        "An emptied column is filled at once, so see what will fill it before you empty it.",
    ),
    Theme.SPACES: Topic(
        "Making spaces",
        "Open spaces at the end",
        "An empty column is room for any card, and a column of one card is nearly empty.",
    ),
    Theme.DRAWING: Topic(
        "When to draw",
        "Drawing too soon",
        "Draw when no move gains by being made before the next card is seen.",
    ),
    Theme.RESERVE: Topic(
        "Using the reserve",
        "The reserve",
        "Only the top of the reserve shows, so take its card whenever you can.",
    ),
    Theme.PASSES: Topic(
        "Passes of the stock",
        "Through the stock again",
        "This stock comes round in the same order, and taking a card changes which come up.",
    ),
    Theme.ENDGAME: Topic(
        "The endgame",
        "Counting it out",
        "Once no card is hidden, there is no luck left: work it out to the end.",
    ),
}
