"""Going over a game's mistakes, costliest first, and trying each again on a branch."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ...engine.explain import named
from ...engine.moves import Move
from ...game import Node
from ...game.events import Actor, Kind
from ...game.tree import STATE_LOCK
from ...position import Status
from ...search.advice.hints import Advised
from ...search.advice.options import ABOUT_EQUAL
from ...search.advice.wording import percent
from ...search.analysis.decisions import Mistake, costliest_first, in_points, summary
from ..coach_job import CoachJob, CoachStatus
from ..protocol.controls import bar, button, keys
from ..protocol.frames import Bar, Control, Tone
from ..protocol.requests import Request
from ..search_job import SearchJob
from ..session import Session
from ..state import Mode, Snapshot, TemporaryMode
from .coach import SwitchCoach
from .hints import WHY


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
    advised: Advised | None = None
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

    def found_by(self, coach: CoachStatus | None) -> tuple[Mistake, ...]:
        """Once the coach has been over the whole line."""
        if coach is None or coach.busy:
            return ()
        return costliest_first(it for node, it in coach.judgements.items() if node in self.replayed)

    def bar(self, state: Snapshot) -> Bar:
        done, coach = button("Done", LeaveMistakes()), state.coach
        if self.mistakes:
            return self._retry_bar(state.node, done)
        if coach and not coach.busy:
            first, *later = (node for node in coach.line if node in self.replayed)
            ends = coach.chances[first], coach.chances[later[-1] if later else first]
            retry = [button("Retry the costliest", RetryMistake(0), primary=True)]
            said = summary(*ends, (coach.judgements[node] for node in later))
            return bar(*said, *(retry if self.found_by(coach) else []), done)
        share = len(coach.chances) / len(coach.line) if coach else 0
        doing = f"{share:.0%} done." if share < 1 else "Checking the costliest moves."
        stop = SwitchCoach(False)
        waiting = bar("Going over the game…", doing, button("Stop", stop))
        return {**waiting, "keys": keys({"Escape": stop})}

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
            button("Why?", WHY, disabled=self.asks_for_move(node)),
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
            place = f"Mistake {self.index + 1} of {len(self.mistakes)}: {mistake.theme}."
            return place, f"{cost} Find a better move.", "plain"
        if node.parent is self.asked and self.advised and node.move:
            return _verdict(mistake, self.advised, node.move)
        if node in self.replayed:
            return "Your game.", f"Try again goes back to move {mistake.number}.", "plain"
        stuck = node.position.status == Status.STUCK
        return "Stuck on this branch." if stuck else "On a branch.", "Your game is kept.", "plain"


def _verdict(mistake: Mistake, advised: Advised, move: Move) -> tuple[str, str, Tone]:
    best, tried = advised.ranking[0], advised.option_for(move)
    if move == mistake.played:
        return "That is what you played.", mistake.reason, "bad"
    if move == best.move:
        return "That is the best move.", advised.hint_for(move).reason, "good"
    if best.chance - tried.chance >= ABOUT_EQUAL:
        gives = f"It gives {percent(tried.chance)}, and the best gives {percent(best.chance)}."
        return "There is a better move.", gives, "bad"
    if tried.idle:
        return "That changes nothing.", "The choice is still to be made.", "plain"
    return "That is as good as any.", f"It gives {percent(tried.chance)}.", "good"


@dataclass(frozen=True)
class FindMistakes(Request, kind="find-mistakes"):
    def apply(self, session: Session) -> None:
        SwitchCoach(True).apply(session)
        with STATE_LOCK:
            line = tuple(node for node in session.tree.line if not node.shown)
        session.job(SearchJob).stop()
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
        coach = session.job(CoachJob)
        if mistakes := mode.mistakes or mode.found_by(coach.status):
            index = max(0, min(mode.index + self.by, len(mistakes) - 1))
            asked = mode.line[mistakes[index].number - 1]
            advised = coach.advised(asked, math.inf)
            session.set_mode(
                replace(mode, mistakes=mistakes, index=index, advised=advised, told=False)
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
