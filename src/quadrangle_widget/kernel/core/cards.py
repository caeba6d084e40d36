"""Cards as numbers.

A *face* is a suit and a height, which is the rank counted from the base. A *card* is one of the two
copies of a face. A *set of faces* is one number, with a bit for each.
"""

from __future__ import annotations

SUITS, HEIGHTS, COPIES = 4, 13, 2
FACES = SUITS * HEIGHTS
CARDS = COPIES * FACES
NO_CARD = -1

_LATER_IN_FIRST_SUIT = sum(1 << SUITS * height for height in range(1, HEIGHTS))


def face_at(height: int, suit: int) -> int:
    return SUITS * height + suit


def face_of(card: int) -> int:
    return card >> 1


def first_copy(face: int) -> int:
    """The other copy is the next card."""
    return COPIES * face


def suit_of(face: int) -> int:
    return face & 3


def height_of(face: int) -> int:
    return face >> 2


def has(faces: int, face: int) -> int:
    return (faces >> face) & 1


def has_later(faces: int, face: int) -> bool:
    """Whether the set has a greater height than this face's."""
    return faces >> face_at(height_of(face) + 1, 0) != 0


def has_later_in_suit(faces: int, face: int) -> bool:
    return (faces >> face) & _LATER_IN_FIRST_SUIT != 0
