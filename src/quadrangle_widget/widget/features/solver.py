"""The solver on the board: the light, solutions, review and winnable deals."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import Literal

from ...engine.errors import counted
from ...game import Game
from ...game.events import Actor
from ...position import Position, guesses_in
from ...search.analysis.verdict_cache import Line
from ...search.caveats import peeking_caveat
from ...search.solving.solver import Verdict
from ..protocol import frames
from ..protocol.controls import bar, button, controls, heading, keys, panel, paragraph
from ..protocol.requests import Request
from ..search_job import MOST_DEALS, SearchJob, SearchStatus
from ..session import Session
from ..state import Panel, Snapshot
from .games import begin
from .replay import show_line

_PEEKS = "The solver sees the hidden cards."
_TITLE = "Could it be won?"
_SEARCHES = {
    "solution": "Looking for a win…",
    "rewind": "Looking for the last point where it could be won…",
    "deal": "Looking for a winnable deal…",
}


def _peeks(position: Position) -> str:
    return f"{_PEEKS} {peeking_caveat(guesses_in(position))}".rstrip()


def _solution_title(position: Position) -> str:
    return f"Solution (sees hidden cards{', filled in by us' * bool(guesses_in(position))})"


def search_bar(search: SearchStatus) -> frames.Bar | None:
    doing = _SEARCHES.get(search.task or "")
    if not doing:
        return None
    stop = StopSearch()
    return {**bar(doing, _PEEKS, button("Stop", stop)), "keys": keys({"Escape": stop})}


def light_view(search: SearchStatus, position: Position) -> frames.Verdict | None:
    if (light := search.light) is None:
        return None
    if light.now == Verdict.UNKNOWN:
        text = "Searching…" if light.searching else "Could not tell"
    elif light.now == Verdict.WINNABLE:
        text = "Winnable"
    else:
        was = {Verdict.WINNABLE: "No longer winnable", Verdict.UNWINNABLE: "Never was winnable"}
        text = was.get(light.start, "Not winnable")
    note = "sees cards filled in by us" if guesses_in(position) else "sees hidden cards"
    return {"verdict": str(light.now), "text": text, "note": note}


class ReviewPanel(Panel, key="review"):
    @classmethod
    def open(cls, session: Session) -> Panel:
        session.note_help()
        session.job(SearchJob).start("review", session.game)
        return cls()

    def close(self, session: Session) -> None:
        session.job(SearchJob).stop()

    def view(self, state: Snapshot) -> frames.Panel:
        peeks = paragraph("The solver sees the hidden cards, which you could not.")
        if (review := state.search.review) is None:
            return panel(_TITLE, heading("Searching…"), peeks)
        blocks: list[frames.Block] = [{"kind": "verdict", "text": review.text}, peeks]
        if review.line:
            earlier = review.last_winnable != state.node.number
            label = "Go back to that point" if earlier else "Show a solution"
            search = Search("rewind" if earlier else "solution")
            blocks.append(controls([button(label, search, primary=True)]))
        return panel(_TITLE, *blocks)


@dataclass(frozen=True)
class Search(Request, kind="search"):
    task: Literal["solution", "rewind", "deal"]

    def apply(self, session: Session) -> None:
        if self.task != "deal":
            session.note_help()
        session.close_unless_tab()
        session.advise(None)
        session.state.mode.run(session, False)
        act = {"solution": _show_solution, "rewind": _rewind, "deal": _deal}[self.task]
        session.job(SearchJob).start(self.task, session.game, partial(act, session))


@dataclass(frozen=True)
class StopSearch(Request, kind="stop-search"):
    def apply(self, session: Session) -> None:
        if session.job(SearchJob).status.task in _SEARCHES:
            session.job(SearchJob).stop()


@dataclass(frozen=True)
class SwitchLight(Request, kind="light"):
    on: bool

    def apply(self, session: Session) -> None:
        if self.on:
            session.note_help()
        session.job(SearchJob).switch_light(self.on, session.game)


def _deal(session: Session, game: Game | None) -> None:
    if game:
        begin(session, game, f"Deal {game.seed} can be won.", _PEEKS)
        # Being dealt only winnable games is help, or win rates would mean nothing.
        session.note_help()
    else:
        session.say(bar("No winnable deal found.", f"{MOST_DEALS} were tried.", tone="bad"))


def _show_solution(session: Session, _: Game | None) -> None:
    position, verdicts = session.game.position, session.job(SearchJob).verdicts
    verdict = verdicts.verdict(position)
    if verdict == Verdict.WINNABLE:
        if line := verdicts.line(position):
            show_line(session, line, _solution_title(position), Actor.ADVISER)
        return
    proved = verdict == Verdict.UNWINNABLE
    said = "There is no win from here." if proved else "No win was found, nor ruled out."
    back = button("Go back to where it could be won", Search("rewind"))
    session.say(bar(said, _peeks(position), back, tone="bad" if proved else "plain"))


def _rewind(session: Session, _: Game | None) -> None:
    line = Line.of(session.game)
    winnable, lost = session.job(SearchJob).verdicts.bounds(line)
    peeks = _peeks(session.game.start)
    if winnable is None:
        said = "This game never was winnable." if lost == 0 else "No winnable position is known."
        session.say(bar(said, peeks, tone="bad"))
    elif winnable == len(line.moves):
        session.say(bar("This position can be won.", peeks, tone="good"))
    else:
        if session.state.base.is_recorded:
            session.tree.study(Actor.PLAYER)
        session.tree.go_to(winnable, Actor.ADVISER)
        last = "the last winnable position" if lost == winnable + 1 else "the last known winnable"
        said = f"Back {counted(len(line.moves) - winnable, 'move')}, to {last}."
        session.say(bar(said, peeks, button("Show a solution", Search("solution")), tone="good"))
