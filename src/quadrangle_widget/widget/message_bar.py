"""What the bar under the cards says."""

from __future__ import annotations

from ..engine.cards import rank_word
from ..engine.errors import counted
from ..engine.progress import finishing_line
from ..position import Status
from .features.games import NewDeal
from .features.panels import opens
from .features.play import Finish, Undo
from .features.replay import shown_bar
from .features.saved_games import offer_bar
from .features.solver import ReviewPanel, search_bar
from .protocol.controls import bar, button
from .protocol.frames import Bar
from .state import Snapshot
from .view.commentary import last_move


def write_bar(state: Snapshot) -> Bar:
    return (
        state.message
        or search_bar(state.search)
        or state.guide.bar(state)
        or shown_bar(state)
        or offer_bar(state)
        or _standing(state)
    )


def _standing(state: Snapshot) -> Bar:
    node, position = state.node, state.position
    if position.status == Status.WON:
        text = f"All {position.banked} cards are banked, in {counted(node.number, 'move')}."
        return bar("You won!", text, button("New deal", NewDeal(), primary=True), tone="good")
    if position.status == Status.STUCK:
        return bar(
            "Stuck.",
            "No series of moves banks another card.",
            button("Undo", Undo(), name="Take back the last move", disabled=not node.parent),
            button("Review (peeks)", opens(ReviewPanel)),
            button("New deal", NewDeal(), primary=True),
            tone="bad",
        )
    if finishing_line(position.referee, position.piles):
        finish = button("Finish", Finish(), primary=True)
        return bar("Only banking is left.", "Finish plays the rest for you.", finish, tone="good")
    if node.parent:
        return bar(*last_move(node))
    return bar(
        f"The base is the {rank_word(position.base)}.",
        "Drag a card, or click it and then its place. Click the stock to draw.",
    )
