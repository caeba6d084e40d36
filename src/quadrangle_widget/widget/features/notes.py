"""Annotating from the board: arrows and highlights by hand, and a comment in the panel."""

from __future__ import annotations

from dataclasses import dataclass

from ...formats.marks import ends_of, face_up, place_at, spots_of
from ...formats.saved import MAX_COMMENT
from ...game import Node
from ..protocol import frames
from ..protocol.controls import button, controls, form, panel, paragraph
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot
from ..view.commentary import move_label
from .panels import OpenPanel


def node_with(session: Session, key: str) -> Node:
    """A key travels as text, since it passes what JavaScript's numbers hold exactly."""
    is_key = key.isascii() and key.isdecimal() and len(key) < 20
    if (node := session.tree.nodes.get(int(key)) if is_key else None) is None:
        raise RequestError("That move is no longer in the game")
    return node


class NotePanel(Panel, key="note"):
    """While it is open a finger draws, since it has no right button."""

    input = "mark"

    def view(self, state: Snapshot) -> frames.Panel:
        node = state.node
        comment = form("Comment", button("Comment", Comment(str(node.key))))
        how = "Drag on the table for an arrow, and tap a card to highlight it. Again takes it away."
        return {
            **panel(
                f"Note on {move_label(node) if node.parent else 'the start'}",
                {**comment, "value": node.comment, "lines": 3, "most": MAX_COMMENT, "live": True},
                paragraph(how),
                controls([button("Clear the marks", ClearMarks(), disabled=not node.marks)]),
            ),
            "footer": [button("Done", OpenPanel("moves"), primary=True)],
        }


@dataclass(frozen=True)
class Comment(Request, kind="comment"):
    """It names its node, because the game may have moved on while it was typed."""

    node: str
    value: str = ""

    def apply(self, session: Session) -> None:
        node_with(session, self.node).comment = self.value


@dataclass(frozen=True)
class SwitchArrow(Request, kind="arrow"):
    from_: str
    to: str

    def apply(self, session: Session) -> None:
        node = session.state.node
        piles, ends = node.position.piles, (self.from_, self.to)
        others = [arrow for arrow in node.arrows if ends_of(piles, arrow)[:2] != ends]
        node.arrows = others if len(others) < len(node.arrows) else [*others, "-".join(ends)]


@dataclass(frozen=True)
class SwitchHighlight(Request, kind="highlight"):
    pile: str
    index: int

    def apply(self, session: Session) -> None:
        node = session.state.node
        piles = node.position.piles
        shown = face_up(piles).get(self.pile, ())
        place = place_at(piles, self.pile, self.index if self.index >= 0 else len(shown) - 1)
        spots = set(spots_of(piles, place))
        others = [known for known in node.highlights if spots.isdisjoint(spots_of(piles, known))]
        node.highlights = others if len(others) < len(node.highlights) else [*others, place]


@dataclass(frozen=True)
class ClearMarks(Request, kind="clear-marks"):
    def apply(self, session: Session) -> None:
        session.state.node.mark((), ())
