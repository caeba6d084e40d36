"""Going over a game's mistakes, costliest first, and trying each again on a branch."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor, Kind
from ...game.tree import STATE_LOCK
from ...position import Status
from ...search.advice.chances import percent
from ...search.advice.comparisons import ABOUT_EQUAL, named
from ...search.advice.options import Option
from ...search.advice.ranking import Ranking
from ...search.analysis.decisions import Mistake, costliest_first, in_points, summary
from ..coach_job import CoachStatus
from ..protocol.controls import bar, button, keys
from ..protocol.frames import Bar, Control, Tone
from ..protocol.requests import Request
from ..session import Session
from ..state import Mode, Snapshot, TemporaryMode
from .coach import SwitchCoach


@dataclass(frozen=True)
class MistakesMode(TemporaryMode):
    """It waits for the coach to judge `line`. `mistakes` is filled once the player asks for one."""

    line: tuple[Node, ...]
    # Where the game stood when this began.
    left_at: Node
    then: Mode
    replayed: frozenset[Node] = frozenset()
    mistakes: tuple[Mistake, ...] = ()
    index: int = 0
    # Of the position before that mistake, and whether the better move has been given away.
    ranking: Ranking = ()
    told: bool = False
    needs_coach = True

    @property
    def has_shortcuts(self) -> bool:
        return False

    @property
    def asked(self) -> Node | None:
        """Where the mistake in hand was made."""
        return self.line[self.mistakes[self.index].number - 1] if self.mistakes else None

    def at(self, node: Node, *, played: bool = False) -> Mode:
        left = node not in self.replayed and (
            not self.mistakes or node.position.status == Status.WON
        )
        whole = node.tree.holds(self.line[-1]) and node.tree.holds(self.left_at)
        return self if whole and not left else self.then

    def asks_for_move(self, node: Node) -> bool:
        return node is self.asked and not self.told

    def move(self, node: Node) -> Move | None:
        return self.mistakes[self.index].better if self.told and node is self.asked else None

    def found_by(self, coach: CoachStatus | None) -> tuple[tuple[Mistake, ...], float] | None:
        """The mistakes and the luck, once the coach has been over the whole line."""
        if coach is None or coach.busy:
            return None
        judged = [found for node, found in coach.judgements.items() if node in self.replayed]
        return costliest_first(judged), sum(judgement.luck for judgement in judged)

    def bar(self, state: Snapshot) -> Bar:
        done = button("Done", LeaveMistakes())
        if self.mistakes:
            return self._retry_bar(state.node, done)
        if found := self.found_by(state.coach):
            first, _, rest = summary(*found).partition(". ")
            retry = button("Retry the costliest", RetryMistake(0), primary=True)
            return bar(f"{first}.", rest, *([retry] if found[0] else []), done)
        judged, moves = (len(state.coach.chances), len(state.coach.line)) if state.coach else (0, 1)
        stop = SwitchCoach(False)
        said = bar("Going over the game…", f"{judged / moves:.0%} done.", button("Stop", stop))
        return {**said, "keys": keys({"Escape": stop})}

    def _retry_bar(self, node: Node, done: Control) -> Bar:
        count = len(self.mistakes)
        headline, text, tone = self._words(node)
        show = button("Show me", ShowBetterMove(), disabled=self.told)
        return bar(
            headline,
            text,
            button("‹", RetryMistake(-1), name="Previous mistake", disabled=not self.index),
            button("›", RetryMistake(1), name="Next mistake", disabled=self.index + 1 == count),
            show if node is self.asked else button("Try again", RetryMistake(0)),
            done,
            tone=tone,
        )

    def _words(self, node: Node) -> tuple[str, str, Tone]:
        mistake = self.mistakes[self.index]
        before = self.line[mistake.number - 1].position
        if node is self.asked:
            move = mistake.better if self.told else mistake.played
            words = named(before.referee, before.piles, move)
            if self.told:
                return f"{words}.", mistake.reason, "plain"
            cost = f"Move {mistake.number}, {words}, cost {in_points(mistake.cost)}."
            place = f"Mistake {self.index + 1} of {len(self.mistakes)}."
            return place, f"{cost} Find a better move.", "plain"
        if node.parent is self.asked:
            tried = next(option for option in self.ranking if option.move == node.move)
            return _verdict(mistake, self.ranking[0], tried)
        if node in self.replayed:
            return "Your game.", f"Try again goes back to move {mistake.number}.", "plain"
        stuck = node.position.status == Status.STUCK
        return "Stuck on this branch." if stuck else "On a branch.", "Your game is kept.", "plain"


def _verdict(mistake: Mistake, best: Option, tried: Option) -> tuple[str, str, Tone]:
    if tried.move == mistake.played:
        return "That is what you played.", "There is a better move.", "bad"
    if tried.idle:
        return "That changes nothing.", "The choice is still to be made.", "plain"
    if tried.move == best.move:
        return "That is the best move.", mistake.reason, "good"
    if best.chance - tried.chance < ABOUT_EQUAL:
        return "That is as good as any.", f"It gives {percent(tried.chance)}.", "good"
    gives = f"It gives {percent(tried.chance)}, and the best gives {percent(best.chance)}."
    return "There is a better move.", gives, "bad"


@dataclass(frozen=True)
class FindMistakes(Request, kind="find-mistakes"):
    def apply(self, session: Session) -> None:
        SwitchCoach(True).apply(session)
        with STATE_LOCK:
            line = tuple(node for node in session.tree.line if not node.shown)
        session.search.stop()
        left_at, then = session.recorder.bookmark, session.state.mode.resting
        session.set_mode(MistakesMode(line, left_at, then, frozenset(line)))


@dataclass(frozen=True)
class RetryMistake(Request, kind="retry-mistake"):
    """Go to the mistake `by` places on."""

    by: int
    repeats = True

    def apply(self, session: Session) -> None:
        if not isinstance(mode := session.state.mode, MistakesMode):
            return
        found = mode.found_by(session.coach.status)
        if mistakes := mode.mistakes or (found and found[0]):
            index = max(0, min(mode.index + self.by, len(mistakes) - 1))
            asked = mode.line[mistakes[index].number - 1]
            ranking = session.coach.ranking(asked, math.inf) or ()
            session.set_mode(
                replace(mode, mistakes=mistakes, index=index, ranking=ranking, told=False)
            )
            # The game's own line is what lies ahead again, whatever was tried.
            session.tree.look_back(asked, mode.line[-1], Actor.PLAYER)


@dataclass(frozen=True)
class ShowBetterMove(Request, kind="show-better-move"):
    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode, MistakesMode):
            session.set_mode(replace(mode, told=True))


@dataclass(frozen=True)
class LeaveMistakes(Request, kind="leave-mistakes"):
    """Back to where the game stood. What was tried stays, as branches."""

    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode, MistakesMode):
            session.set_mode(mode.resting)
            if session.recorder.bookmark is not mode.left_at:
                # The tries were play, so the record has to be told that the game is as it was.
                session.tree.go_to(mode.left_at, Actor.PLAYER, Kind.TAKE_BACK)
            session.tree.look_back(mode.left_at, mode.line[-1], Actor.PLAYER)
