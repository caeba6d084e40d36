"""The move list: the current line, with the comments and branches along it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...engine.errors import counted
from ...game import Node
from ...game.events import Actor
from ...game.node import onward
from ...game.tree import STATE_LOCK
from ..coach_job import CoachStatus
from ..protocol import frames
from ..protocol.controls import button, controls, keys, panel, spare
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot
from ..view.commentary import move_label, shortened
from .coach import SwitchCoach, coach_view, mistake_mark
from .mistakes import FindMistakes, MistakesMode
from .notes import NotePanel, node_with
from .panels import opens

# So that a frame stays small however long the game. The comment where it stands is shown whole.
_MOVES_A_PAGE = 40
# A page begins with the end of the one before, so that the last few moves always show.
_OVERLAP = 10
_LONGEST_COMMENT = 120


@dataclass(frozen=True)
class MovesPanel(Panel, key="moves"):
    # The page that was turned to, and at which visit. After a move the list follows again.
    page: int = 0
    turned_at: int | None = None
    tab = "Game"

    def page_at(self, here: Node) -> int:
        return self.page if self.turned_at == here.visited else here.number // _MOVES_A_PAGE

    def view(self, state: Snapshot) -> frames.Panel:
        here = state.node
        with STATE_LOCK:
            line = state.game.tree.line
            last = (len(line) - 1) // _MOVES_A_PAGE
            page = max(0, min(self.page_at(here), last))
            numbers = _numbers_on(page)
            listed = line[numbers.start : numbers.stop]
            rows = [row for node in listed for row in _rows(node, here, state.coach)]
            first, end = GoTo(str(line[0].key)), GoTo(str(line[-1].key))
        earlier = [controls([button("Earlier moves", TurnMoves(page - 1))])] if page else []
        later = [controls([button("Later moves", TurnMoves(page + 1))])] if page < last else []
        judged = state.coach.judgements.values() if state.coach else ()
        if any(it.mistake for it in judged) and not state.find(MistakesMode):
            later.append(controls([button("Review this game", FindMistakes())]))
        game = state.game
        title = game.rules.title + ("" if game.seed is None else f", deal {game.seed}")
        back, on = GoAlong(-1), GoAlong(1)
        view: frames.Panel = {
            **panel(title, *earlier, controls(rows, "moves"), *later),
            "footer": [
                spare(button("|‹", first, name="To the start", disabled=not here.parent)),
                button("‹", back, name="A move back", disabled=not here.parent),
                button("›", on, name="A move on", disabled=not here.next),
                spare(button("›|", end, name="To the end", disabled=not here.next)),
                button("Note", opens(NotePanel)),
                button("Chances", SwitchCoach(not state.coach), checked=bool(state.coach) or None),
            ],
            "keys": keys({"ArrowLeft": back, "ArrowRight": on, "Home": first, "End": end}),
        }
        if state.coach and state.coach.line:
            view["coach"] = coach_view(state, state.coach, GoToNumber(here.number))
        return view


class SpareMovesPanel(MovesPanel, key="spare-moves"):
    """Beside a mistake that is being tried again."""

    def view(self, state: Snapshot) -> frames.Panel:
        return {**super().view(state), "spare": True}


def _numbers_on(page: int) -> range:
    return range(max(page * _MOVES_A_PAGE - _OVERLAP, 0), (page + 1) * _MOVES_A_PAGE)


def _rows(node: Node, here: Node, coach: CoachStatus | None) -> Iterator[frames.Control]:
    """A move, its comment, and each move that was tried in its place."""
    begins_shown = node.shown and not (node.parent and node.parent.shown)
    mistake = mistake_mark(coach, node)
    row = button(
        move_label(node),
        GoTo(str(node.key)),
        note="shown" if begins_shown else mistake,
        checked=node is here or None,
    )
    if node.shown or mistake:
        row["looks"] = ["shown" if node.shown else "mistake"]
    yield row
    if node.marks and not node.comment:
        yield {"label": "Marked on the table", "looks": ["comment"]}
    if node.comment:
        text = node.comment if node is here else shortened(node.comment, _LONGEST_COMMENT)
        yield {"label": text, "looks": ["comment"]}
    for other in node.parent.branches if node.parent else ():
        if other is not node:
            yield from _branch_rows(other)


def _branch_rows(first: Node) -> Iterator[frames.Control]:
    """A click makes the branch the current line, and so lists the rest of it."""
    line = list(onward(first))
    # A solution may begin with moves that the player had made too.
    whose = "shown" if first.shown else "played, then shown" if line[-1].shown else "played"
    row = button(
        move_label(first), GoTo(str(first.key)), note=f"{counted(len(line), 'move')} {whose}"
    )
    yield {**row, "looks": ["branch", "shown"] if first.shown else ["branch"]}
    if comment := next((node.comment for node in line if node.comment), None):
        yield {"label": shortened(comment, _LONGEST_COMMENT), "looks": ["branch", "comment"]}


@dataclass(frozen=True)
class TurnMoves(Request, kind="turn-moves"):
    page: int

    def apply(self, session: Session) -> None:
        session.show_panel(MovesPanel(self.page, session.state.node.visited))


@dataclass(frozen=True)
class GoTo(Request, kind="go-to"):
    node: str

    def apply(self, session: Session) -> None:
        node = node_with(session, self.node)
        state = session.state
        page = state.panel.page_at(state.node) if isinstance(state.panel, MovesPanel) else None
        _go_to(session, node)
        # The row that was clicked stays under the pointer.
        if page is not None and node.number in _numbers_on(page):
            session.show_panel(MovesPanel(page, node.visited))


@dataclass(frozen=True)
class GoAlong(Request, kind="go-along"):
    """It counts from where the game stands, so that quick clicks add up."""

    by: int
    repeats = True

    def apply(self, session: Session) -> None:
        GoToNumber(session.tree.node.number + self.by).apply(session)


@dataclass(frozen=True)
class GoToNumber(Request, kind="go-to-number"):
    value: int

    def apply(self, session: Session) -> None:
        tree = session.tree
        with STATE_LOCK:
            node = tree.line[max(0, min(self.value, len(tree.line) - 1))]
        _go_to(session, node)


def _go_to(session: Session, node: Node) -> None:
    session.state.mode.run(session, False)
    if node is not session.tree.played.node:
        session.study_if_lost()
    session.tree.go_to(node, Actor.PLAYER)
