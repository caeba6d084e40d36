"""Why?: a hint's comparison and lesson, any other move's, and Look deeper."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...engine.errors import counted
from ...engine.explain import headline_among, named
from ...engine.lines import distinct_moves
from ...engine.near_games import is_trained
from ...game import Node
from ...search.advice.hints import Advised, Hint
from ...search.advice.themes import Theme
from ...search.advice.wording import percent
from ...search.analysis.decisions import Judgement
from ...search.rollouts.estimates import FEWEST_TRIALS
from ...search.rollouts.rollout import Rollout, candidates
from ...teaching.themes import TOPICS
from .. import job
from ..coach_job import CoachJob
from ..protocol import frames
from ..protocol.controls import bar, button, controls, heading, note, panel, paragraph
from ..protocol.requests import Request, RequestError
from ..rollout_job import RolloutJob, RolloutStatus
from ..session import Session
from ..state import Panel, Snapshot, State
from ..view.plans import ShownPlan
from .games import Back
from .hints import ChooseHint, Hints
from .lessons.panels import BeginLesson

_TITLE = "Why?"
_CUT_SHORT = (
    "Each move was played on for a few cards, from the same shuffles of the hidden cards. "
    "The ranges do not cover the coach's own error in judging the end."
)
_WHOLE = (
    "After each move the hints were followed to the end, from the same shuffles of the hidden "
    "cards. More shuffles make the ranges narrower."
)


@dataclass(frozen=True)
class WhyPanel(Panel, key="why"):
    """It follows the game. `verdict` is on the move that led to `node`, and comes last."""

    node: Node | None = None
    advised: Advised | None = None
    verdict: Judgement | None = None

    @classmethod
    def open(cls, session: Session) -> Panel:
        return cls().studied(session)

    def close(self, session: Session) -> None:
        session.job(RolloutJob).leave()

    def afresh(self) -> Panel:
        return WhyPanel()

    def is_busy(self, state: State) -> bool:
        is_judged = self.verdict or not _has_move_to_judge(state.node)
        return self.node is not state.node or not (self.advised and is_judged)

    def work(self, session: Session) -> None:
        studied = self.studied(session)
        if session.state.panel is self:
            session.show_panel(studied)

    def studied(self, session: Session) -> WhyPanel:
        coach, node = session.job(CoachJob), session.state.node
        if self.node is node and self.advised:
            return replace(self, verdict=coach.verdict(node, job.SLICE))
        if not session.state.mode.asks_for_move(node):
            session.note_help()
            for move in node.position.legal_moves:
                session.recorder.note_hinted(node, [move])
        return WhyPanel(node, coach.advised(node, job.SLICE))

    def view(self, state: Snapshot) -> frames.Panel:
        if state.mode.asks_for_move(state.node):
            return panel(_TITLE, paragraph("This move is for you to find."))
        if self.node is not state.node or not (advised := self.advised):
            return panel(_TITLE, paragraph("Thinking…"))
        last_move = _last_move(state.node, self.verdict)
        if not (hint := _hint_in(state, advised)):
            return panel(_TITLE, *last_move, paragraph("There is no move to advise here."))
        is_mistake = bool(self.verdict and self.verdict.mistake)
        blocks = [*_about(state, advised, hint), *_other_moves(advised, hint)]
        return panel(_TITLE, *([*last_move, *blocks] if is_mistake else [*blocks, *last_move]))


def _has_move_to_judge(node: Node) -> bool:
    return node.parent is not None and is_trained(node.position.rules)


def _hint_in(state: State, advised: Advised) -> Hint | None:
    """The one on the bar, or else the best. A lesson's hint is for its goal, and has no theme."""
    shown = state.guide.hint if isinstance(state.guide, Hints) else None
    return shown if shown and shown.theme else next(iter(advised.hints), None)


def _about(state: Snapshot, advised: Advised, hint: Hint) -> Iterator[frames.Block]:
    node, shown = state.node, state.guide
    plan = shown.plan if isinstance(shown, Hints) and shown.hint is hint else None
    steps = list((plan or ShownPlan(node, hint.plan)).steps_at(node))
    yield {"kind": "verdict", "text": f"{steps[0].words}. {hint.reason}"}
    yield paragraph(hint.detail)
    yield from _how_sure(state, advised)
    yield from _lesson(hint.theme)
    if steps[1:]:
        yield heading("The plan, to the win" if hint.chance == 1 else "The plan")
        yield {"kind": "steps", "text": "\n".join(f"{it.number}. {it.words}" for it in steps)}


def _lesson(theme: Theme | None) -> Iterator[frames.Block]:
    if theme:
        topic = TOPICS[theme]
        yield {"kind": "aside", "text": topic.principle}
        yield controls([button(f"Lesson: {topic.lesson}", LearnTheme(str(theme)))])


def _other_moves(advised: Advised, hint: Hint) -> Iterator[frames.Block]:
    referee, piles = advised.referee, advised.piles
    distinct = {hint.move, *distinct_moves(referee, piles)}
    options = [option for option in advised.ranking if option.move in distinct]
    moves = [option.move for option in options]
    rows = [
        button(
            headline_among(piles, option.move, moves),
            ChooseHint(str(option.move)),
            note=percent(option.chance) if is_trained(referee.rules) else "",
            checked=option.move == hint.move or None,
        )
        for option in options
    ]
    if rows[1:]:
        yield heading("Ask about another move")
        yield controls(rows, "list")


def _last_move(node: Node, verdict: Judgement | None) -> list[frames.Block]:
    if not (node.parent and node.move and _has_move_to_judge(node)):
        return []
    referee, piles = node.parent.position.referee, node.parent.position.piles
    title = heading(f"Your last move: {named(referee, piles, node.move)}")
    if not (verdict and (mistake := verdict.mistake)):
        return [title, paragraph("No better move was found." if verdict else "Checking it…")]
    better = f"Better: {named(referee, piles, mistake.better)}."
    said = [paragraph(better), paragraph(mistake.detail)]
    return [title, *said, *_lesson(mistake.theme), heading("Your next move")]


def _how_sure(state: Snapshot, advised: Advised) -> Iterator[frames.Block]:
    # With every card known there is nothing to shuffle.
    best, *others = advised.ranking
    if not others or best.for_the_win:
        return
    status = state.rollout if state.rollout and state.rollout.node is state.node else None
    if status and len(status.rows) < status.wanted:
        done = note(f"{len(status.rows)} of {status.wanted} shuffles")
        yield controls([button("Stop", LookDeeper(False)), done])
    else:
        again = button("Look deeper still" if status else "Look deeper", LookDeeper(True))
        yield controls(
            [
                again,
                note(counted(len(status.rows), "shuffle") if status else "to see how sure it is"),
            ]
        )
    if status and len(status.rows) >= FEWEST_TRIALS:
        yield from _findings(advised, status)


def _findings(advised: Advised, status: RolloutStatus) -> Iterator[frames.Block]:
    found = Rollout(advised.referee, advised.piles, status.moves, status.rows)
    words = {move: headline_among(advised.piles, move, status.moves) for move in found.moves}
    best, *others = found.moves
    yield {"kind": "figures", "rows": [[words[move], str(found.moves[move])] for move in words]}
    if close := [words[move] for move in others if found.compare(best, move).too_close]:
        yield paragraph(f"Too close to call: {' or '.join([words[best], *close])}.")
    else:
        gap = found.compare(best, others[0])
        by = f"{100 * gap.low:.1f} to {100 * gap.high:.1f} more games in 100"
        yield paragraph(f"{words[best]} is best: it wins {by} than the next.")
    yield {"kind": "aside", "text": _CUT_SHORT if is_trained(advised.referee.rules) else _WHOLE}


@dataclass(frozen=True)
class LookDeeper(Request, kind="look-deeper"):
    """The best moves are rolled out, and the one that is being asked about."""

    on: bool

    def apply(self, session: Session) -> None:
        state, rollouts = session.state, session.job(RolloutJob)
        if not self.on:
            rollouts.stop()
        elif isinstance(state.panel, WhyPanel):
            advised = session.job(CoachJob).advised(state.node, math.inf)
            if advised and advised.ranking[1:] and (hint := _hint_in(state, advised)):
                rollouts.start(state.node, [*dict.fromkeys([*candidates(advised), hint.move])])


@dataclass(frozen=True)
class LearnTheme(Request, kind="learn-theme"):
    theme: str

    def apply(self, session: Session) -> None:
        if self.theme not in TOPICS:
            raise RequestError("The page named a theme that has no lesson")
        BeginLesson(TOPICS[Theme(self.theme)].lesson_index).apply(session)
        session.say(bar("A lesson.", "Your game is kept.", button("Back to my game", Back())))
