"""Going over a game's mistakes, costliest first, and trying each again on a branch."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from ...engine.errors import counted
from ...engine.explain import named
from ...engine.moves import Move
from ...engine.near_games import is_trained
from ...game import Node
from ...game.events import Actor
from ...game.node import line_to
from ...game.tree import Place
from ...position import Status
from ...search.advice.hints import Advised
from ...search.advice.options import ABOUT_EQUAL
from ...search.advice.wording import percent
from ...search.analysis.decisions import Mistake, costliest_first
from ...teaching.themes import TOPICS
from ..coach_job import CoachJob, CoachStatus
from ..protocol.controls import bar, button, keys, spare
from ..protocol.frames import Bar, Tone
from ..protocol.requests import Request
from ..search_job import SearchJob
from ..session import Session
from ..state import PANELS, PLAYING, Mode, Panel, Snapshot
from .coach import SwitchCoach
from .hints import WHY
from .panels import opens
from .replay import ReplayMode
from .solver import ReviewPanel, Search
from .study import BackToGame, play_on_button, study_words

# Luck that changed the chance of winning by less than this is not worth a word.
_NOTABLE_LUCK = 0.05
_SOLVER = opens(ReviewPanel)


@dataclass(frozen=True)
class MistakesMode(Mode):
    """It waits for the coach to judge `line`. `mistakes` is filled once the player asks for one."""

    line: tuple[Node, ...]
    # How the board was before, and is again after.
    had_coach: bool
    had_panel: Panel | None
    mistakes: tuple[Mistake, ...] = ()
    # None until a mistake has been gone to, now or before a reload.
    index: int | None = None
    # Of the position before that mistake, and whether the better move has been given away.
    advised: Advised | None = None
    told: bool = False
    has_shortcuts = outlasts_corrections = False

    @property
    def mistake(self) -> Mistake:
        return self.mistakes[self.index or 0]

    @property
    def asked(self) -> Node | None:
        """Where the mistake in hand was made."""
        return self.line[self.mistake.number - 1] if self.mistakes else None

    def is_played(self, node: Node) -> bool:
        return node.number < len(self.line) and self.line[node.number] is node

    def lasts_at(self, node: Node, *, played: bool) -> bool:
        is_whole = node.tree.is_studied and node.tree.holds(self.line[-1])
        return is_whole and bool(self.mistakes or self.is_played(node))

    def ended(self, session: Session) -> None:
        session.recorder.note_review(None)
        if not self.had_coach:
            SwitchCoach(False).apply(session)
        if isinstance(session.state.panel, (PANELS["moves"], ReviewPanel)):
            session.show_panel(self.had_panel and self.had_panel.reread(session))
        if session.tree.node is session.tree.played.node:
            session.tree.come_back(Actor.PLAYER)

    def answers(self, session: Session, request: Request) -> bool:
        # To go where the solver points is a study of its own.
        if request == SwitchCoach(False) or (isinstance(request, Search) and not self.mistakes):
            session.end_mode(MistakesMode)
        return False

    def asks_for_move(self, node: Node) -> bool:
        return node is self.asked and not self.told

    def move(self, node: Node) -> Move | None:
        return self.mistake.better if self.told and node is self.asked else None

    def found_by(self, coach: CoachStatus | None) -> tuple[Mistake, ...]:
        """Once the coach has been over the whole line."""
        if coach is None or coach.busy:
            return ()
        return costliest_first(it for node, it in coach.judgements.items() if self.is_played(node))

    def bar(self, state: Snapshot) -> Bar:
        coach = state.coach
        if self.mistakes:
            return self._retry_bar(state)
        if coach and not coach.busy and (line := list(filter(self.is_played, coach.line))):
            count, label = len(self.found_by(coach)), "Retry the worst"
            if self.index is not None:
                label = f"Go on with mistake {min(self.index + 1, count)}"
            retry = [button(label, RetryMistake(0), primary=True)] if count else []
            lost = self.line[-1].position.status != Status.WON
            solver = [button("Could it be won?", _SOLVER)] if lost else []
            onward = [*play_on_button(state), button("Done", BackToGame())]
            return bar(*self._summary(coach, line), *retry, *solver, *onward)
        share = len(coach.chances) / len(coach.line) if coach else 0
        doing = f"{share:.0%} done." if share < 1 else "Checking the costliest moves."
        waiting = bar("Going over the game…", doing, button("Stop", BackToGame()))
        return {**waiting, "keys": keys({"Escape": BackToGame()})}

    def _summary(self, coach: CoachStatus, line: list[Node]) -> tuple[str, str]:
        luck = sum(coach.judgements[node].luck for node in line[1:])
        ran = f"The cards you turned were {'' if luck > 0 else 'un'}lucky." * (
            abs(luck) >= _NOTABLE_LUCK
        )
        if not (mistakes := self.found_by(coach)):
            return "No mistake was found.", ran
        worst = mistakes[0]
        fall = _fall(coach.chances[self.line[worst.number - 1]], worst)
        which = "At the worst, move" if mistakes[1:] else "At move"
        at = f"{which} {worst.number}, {fall}. {ran}".strip()
        return f"{counted(len(mistakes), 'mistake').capitalize()} found.", at

    def _retry_bar(self, state: Snapshot) -> Bar:
        node, is_last = state.node, self.mistake is self.mistakes[-1]
        headline, text, tone = self._words(state)
        show = button("Show me", ShowBetterMove(), disabled=self.told)
        back = button("‹", RetryMistake(-1), name="Previous mistake", disabled=not self.index)
        return bar(
            headline,
            text,
            back if node is self.asked else spare(back),
            button("›", RetryMistake(1), name="Next mistake", disabled=is_last),
            show if node is self.asked else button("Try again", RetryMistake(0)),
            button("Why?", WHY, disabled=self.asks_for_move(node)),
            *([] if node is self.asked else play_on_button(state)),
            button("Done", BackToGame()),
            tone=tone,
        )

    def _words(self, state: Snapshot) -> tuple[str, str, Tone]:
        node, mistake = state.node, self.mistake
        before = self.line[mistake.number - 1].position
        if node is self.asked:
            move = mistake.better if self.told else mistake.played
            words = named(before.referee, before.piles, move)
            if self.told:
                return f"{words}.", mistake.reason, "plain"
            fall = _fall(self.advised.ranking[0].chance if self.advised else 1, mistake)
            topic = f", about {TOPICS[mistake.theme].name.lower()}" if mistake.theme else ""
            place = f"Mistake {(self.index or 0) + 1} of {len(self.mistakes)}{topic}."
            played = f"At move {mistake.number} you played “{words}”, and {fall}."
            return place, f"{played} Find a better move.", "plain"
        if node.parent is self.asked and self.advised and node.move:
            return _verdict(mistake, self.advised, node.move)
        if self.is_played(node):
            return "Your game.", f"Try again goes back to move {mistake.number}.", "plain"
        return *study_words(state), "plain"


def _fall(before: float, mistake: Mistake) -> str:
    after = max(before - mistake.cost, 0)
    fall = f"your chance fell from {percent(before)} to {percent(after)}"
    return fall.replace("<", "under ").replace(">", "over ")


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
    """The review. Where the coach has nothing to judge, only the solver's part of it is left."""

    def apply(self, session: Session) -> None:
        if not (is_trained(session.game.rules) and session.tree.played.end.parent):
            _SOLVER.apply(session)
            return
        tree, recorder, begun = session.tree, session.recorder, session.state.find(MistakesMode)
        had_coach, line = session.job(CoachJob).status is not None, tuple(line_to(tree.played.end))
        mode = begun or MistakesMode(line, had_coach, session.state.panel, index=recorder.review)
        session.job(SearchJob).stop()
        session.end_mode(ReplayMode)
        tree.study(Actor.PLAYER)
        tree.look_at(tree.played, Actor.PLAYER)
        session.set_mode(replace(mode, mistakes=(), index=None) if begun else mode)
        recorder.note_review(0 if begun else recorder.review or 0)
        SwitchCoach(True).apply(session)


def resume_review(session: Session) -> None:
    """For a game that has come from the records. Its review goes on, if one was under way."""
    if session.recorder.review is not None and session.state.modes == (PLAYING,):
        FindMistakes().apply(session)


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
            if not mode.mistakes and session.state.panel:
                session.show_panel(PANELS["spare-moves"]())
            index = max(0, min((mode.index or 0) + self.by, len(mistakes) - 1))
            asked = mode.line[mistakes[index].number - 1]
            advised = coach.advised(asked, math.inf)
            session.set_mode(
                replace(mode, mistakes=mistakes, index=index, advised=advised, told=False)
            )
            session.recorder.note_review(index)
            # The game's own line is what lies ahead again, whatever was tried.
            session.tree.look_at(Place(asked, mode.line[-1]), Actor.PLAYER)


@dataclass(frozen=True)
class ShowBetterMove(Request, kind="show-better-move"):
    def apply(self, session: Session) -> None:
        if isinstance(mode := session.state.mode, MistakesMode):
            session.set_mode(replace(mode, told=True))
