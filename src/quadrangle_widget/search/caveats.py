"""What a search has to say of cards that nobody named."""

from __future__ import annotations

from ..engine.errors import counted
from ..engine.guesses import count_guesses, loose_cards
from ..position import Position, View, guesses_in


def peeking_caveat(guesses: int) -> str:
    """For whatever sees the hidden cards."""
    were = "was" if guesses == 1 else "were"
    return f"{guesses} of the cards {were} filled in by us, not named." if guesses else ""


def face_up_caveat(position: Position | View) -> str:
    """What a judgement that never peeks has had to assume."""
    if not (isinstance(position, Position) and guesses_in(position)):
        return ""
    piles, is_followed = position.marked, position.filling.is_followed
    if not is_followed and count_guesses(piles.stock):
        return "No stock size was given, so we filled the stock with cards that were not named."
    seen = count_guesses(loose_cards(piles._replace(stock=(), reserve=piles.reserve[-1:])))
    return f"This counts on {counted(seen, 'face-up card')} filled in by us." if seen else ""
