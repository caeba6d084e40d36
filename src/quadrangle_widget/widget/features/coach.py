"""The coach on the board: the chance of winning, the best moves, and the game's graph."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.explain import headline_among
from ...engine.moves import Move
from ...engine.near_games import is_trained
from ...game import Node
from ...position import Status
from ...search.advice.hints import Hint
from ...search.advice.wording import percent
from ...search.analysis.decisions import points
from ..coach_job import CoachJob, CoachStatus
from ..protocol import frames
from ..protocol.controls import bar, button, note
from ..protocol.requests import Request
from ..session import Session
from ..state import PANELS, PLAYING, Snapshot
from ..view.commentary import last_step
from .hints import ChooseHint, Hints

_BEST_MOVES = 3
NO_CHANCES = "The coach has not learned the chances under these rules."


def best_moves(state: Snapshot) -> tuple[Hint, ...]:
    coach = state.coach
    is_held_back = state.mode.asks_for_move(state.node) or state.spots_to_name
    if not coach or coach.node is not state.node or is_held_back:
        return ()
    return coach.hints[:_BEST_MOVES]


def coach_arrows(state: Snapshot) -> list[Move]:
    """Best first. A lesson or a replay has its own move in mind, and a hint points at one."""
    return [hint.move for hint in best_moves(state)] if state.guide is PLAYING else []


def coach_bar(state: Snapshot) -> frames.Bar | None:
    """The same as a hint's, so that no button moves when one of its own is pressed."""
    if not state.coach or state.position.status != Status.PLAYING:
        return None
    hints = state.coach.hints if best_moves(state) else ()
    said = Hints(state.node, hints).bar(state)
    del said["dismiss"]
    if plan := said.get("plan"):
        plan["controls"].pop()
    if not hints and state.node.parent:  # so that a screen reader still tells of the last move
        said["headline"], said["text"] = last_step(state.node)
    return said


def step_marks(state: Snapshot) -> list[tuple[int, int]]:
    """The cards that the plan on the bar moves, with their steps' numbers."""
    shown = state.guide
    if shown is PLAYING and (best := best_moves(state)):
        shown = Hints(state.node, best)
    plan = shown.plan if isinstance(shown, Hints) else None
    return plan.marks(state.node, state.cards) if plan else []


def coach_view(state: Snapshot, coach: CoachStatus, go_to: Request) -> frames.Coach:
    """`go_to` takes the number of a move as its value."""
    chance, marked = coach.chances.get(state.node), state.guide.move(state.node)
    caption = "to win, proved" if coach.exact else "to win, by what you can see"
    moves = [
        button(
            headline_among(state.position.piles, hint.move, state.position.legal_moves),
            ChooseHint(str(hint.move)),
            note=percent(hint.chance or 0),
            checked=hint.move == marked or None,
        )
        for hint in best_moves(state)
    ]
    return {
        "chance": "…" if chance is None else percent(chance),
        "caption": {Status.WON: "won", Status.STUCK: "stuck"}.get(state.position.status, caption),
        "moves": moves or [note(_in_place_of_moves(state))],
        "shares": [points(hint.chance or 0) for hint in best_moves(state)],
        "graph": {
            "first": coach.line[0].number,
            "at": state.node.number,
            "chances": [points(coach.chances[n]) if n in coach.chances else -1 for n in coach.line],
            "mistakes": [
                (node.number, points(judged.cost))
                for node, judged in coach.judgements.items()
                if judged.mistake
            ],
            "request": go_to.to_wire(),
        },
    }


def _in_place_of_moves(state: Snapshot) -> str:
    if state.position.status != Status.PLAYING:
        return "The graph's dots are mistakes. Pick one to go there."
    return "The best moves are for you to find." if state.mode.asks_for_move(state.node) else ""


def mistake_mark(coach: CoachStatus | None, node: Node) -> str:
    judged = coach.judgements.get(node) if coach else None
    if not (coach and judged and judged.mistake and node.parent and node.parent in coach.chances):
        return ""
    before = coach.chances[node.parent]
    return f"? {percent(before)} → {percent(max(before - judged.cost, 0))}"


@dataclass(frozen=True)
class SwitchCoach(Request, kind="coach"):
    on: bool

    def apply(self, session: Session) -> None:
        if self.on and not is_trained(session.game.rules):
            instead = "To weigh up a move, take a hint, then Why? and Look deeper."
            session.say(bar("", f"{NO_CHANCES} {instead}"))
        elif self.on:
            session.note_help()
            session.job(CoachJob).switch(True, session.game)
            if not isinstance(session.state.panel, PANELS["moves"]):
                session.show_panel(PANELS["moves"]())
        else:
            session.job(CoachJob).switch(False, session.game)
