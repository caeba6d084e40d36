"""The Cards tab: the cards not yet seen."""

from __future__ import annotations

from collections import Counter
from itertools import chain

from ...engine.cards import SUITS
from ...engine.errors import counted
from ...engine.guesses import is_guess
from ...engine.piles import hidden, ladder
from ..protocol import frames
from ..protocol.controls import button, controls, heading, panel, paragraph
from ..state import Panel, Snapshot
from .following import Correct
from .panels import ShowWaste


class UnseenPanel(Panel, key="unseen"):
    tab = "Cards"

    def view(self, state: Snapshot) -> frames.Panel:
        position = state.position
        copies, marked = Counter(hidden(position.piles)), position.marked
        if position.filling.is_followed and not state.is_looking:
            copies.update(filter(is_guess, (*chain(*marked.columns), *marked.waste)))
        ladders = (ladder(position.base, suit) for suit in SUITS)
        rows = [[(str(card), copies[card]) for card in cards] for cards in ladders]
        about = f"{counted(copies.total(), 'card')} face down"
        seen = []
        if position.redealt and (stock := position.stock):
            about += " in the reserve"
            labels, each = [card.label for card in stock], position.rules.draw
            draws = (" ".join(labels[at : at + each]) for at in range(0, len(labels), each))
            seen = [heading("The stock, as you saw it go by"), paragraph(", ".join(draws))]
        about += ". A dot is one copy; the order is not shown."
        tally: frames.Block = {"kind": "tally", "rows": rows}
        more = [button("Show the whole waste", ShowWaste())]
        more += [button("Correct a slip", Correct(True))] * position.filling.is_followed
        return panel("Cards not yet seen", paragraph(about), tally, *seen, controls(more))


class SpareUnseenPanel(UnseenPanel, key="spare-unseen"):
    """It keeps the room in which a real table's cards are asked for."""

    def view(self, state: Snapshot) -> frames.Panel:
        return {**super().view(state), "spare": True}
