"""The Progress tab: insights into the game on the table, drills, and its statistics."""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...engine.errors import counted
from ...engine.near_games import is_trained
from ...engine.rules import Rules, naming_of
from ...game import Game
from ...position import Status
from ...records.analyses import RECENT, Analyses, analyse_next, read_analyses
from ...records.database import RecordsError
from ...records.drills import NoDrillsError, find_drills, read_theme
from ...records.statistics import read_tally
from ...records.tallies import Tally, figures
from ...search.analysis.decisions import in_points
from ...teaching.lesson import Lesson
from ...teaching.rated_deals import has_rated_deals
from ...teaching.themes import TOPICS
from .. import job
from ..job import Sliced
from ..protocol import frames
from ..protocol.controls import bar, button, controls, heading, note, panel, paragraph
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot, State
from ..view.insights import trend_blocks
from ..view.rule_choices import in_a_line
from .coach import NO_CHANCES
from .deals import difficulty_buttons
from .games import begin
from .lessons.mode import lesson_mode
from .record_keeping import record_keeping
from .saved_games import fleeting_note

_THEMES_SHOWN = 4


@dataclass(frozen=True)
class ProgressPanel(Panel, key="progress"):
    """It opens with what is known, and analyses the other games while it is open."""

    tally: Tally = Tally()  # noqa: RUF009
    error: str | None = None
    # How the game on the table stood when the analyses were read.
    status: Status | None = None
    found: Analyses = Analyses()  # noqa: RUF009
    trend: tuple[frames.Block, ...] = ()
    analysing: Sliced[bool] | None = None
    drilling: Sliced[Lesson] | None = None
    tab = "Progress"

    def reread(self, session: Session) -> ProgressPanel:
        return replace(self, status=None).after_a_move(session)

    def after_a_move(self, session: Session) -> ProgressPanel:
        status = session.tree.played.node.position.status
        try:
            tally = read_tally(session.game.rules)
            shown = replace(self, tally=tally, error=None, status=status)
            return shown if status == self.status else _with_analyses(shown, session)
        except RecordsError as error:
            return ProgressPanel(error=str(error))

    def is_busy(self, state: State) -> bool:
        return bool(self.drilling or self.analysing)

    def work(self, session: Session) -> None:
        if self.drilling:
            self._find_drills(session, self.drilling)
        elif self.analysing and self.analysing.run(job.SLICE) and session.state.panel is self:
            session.show_panel(_with_analyses(self, session))

    def view(self, state: Snapshot) -> frames.Panel:
        title = f"Progress: {state.game.rules.title}"
        if self.error:
            return panel(title, paragraph(self.error), *record_keeping(state))
        blocks = [*self._insights(state), *self._results(state.game.rules), *record_keeping(state)]
        shown = panel(title, *fleeting_note(state), *blocks)
        footer: list[frames.Control] = []
        if self.found.themes and state.records.may_record:
            label = "Finding drills…" if self.drilling else "Drill my mistakes"
            footer.append(button(label, Drill(), primary=True, disabled=bool(self.drilling)))
        if self.analysing:
            footer.append(note(f"{counted(self.found.waiting, 'game')} to go over"))
        return {**shown, "footer": footer}

    def _find_drills(self, session: Session, drilling: Sliced[Lesson]) -> None:
        try:
            if drilling.run(job.SLICE):
                session.show_panel(None)
                lesson_mode(drilling.result).begin(session)
        except NoDrillsError as error:
            session.show_panel(replace(self, drilling=None))
            session.say(bar("", f"{error}."))

    def _insights(self, state: Snapshot) -> list[frames.Block]:
        if not is_trained(state.game.rules):
            return [paragraph(f"{NO_CHANCES} So there is no trend here.")]
        may_drill = state.records.may_record
        themes = [
            button(
                TOPICS[theme].name,
                Drill(str(theme)),
                name=f"Drill: {TOPICS[theme].name}, which cost {in_points(cost)}",
                note=in_points(cost),
                disabled=not may_drill,
            )
            for theme, cost in self.found.themes[:_THEMES_SHOWN]
        ]
        games = counted(min(len(self.found.games), RECENT), "game")
        about = f"What each kind cost in all, over your latest {games}. Pick one to drill it."
        costliest = [heading("Costliest mistakes"), paragraph(about), controls(themes, "list")]
        deals = [heading("Play a deal that can be won"), controls(difficulty_buttons())]
        is_rated = has_rated_deals(state.game.rules)
        return [*self.trend, *(costliest if themes else []), *(deals if is_rated else [])]

    def _results(self, rules: Rules) -> list[frames.Block]:
        recent = [
            button(
                f"Deal {deal.seed}",
                DealAgain(number, str(deal.seed)),
                note=f"{deal.status.replace('playing', 'unfinished')}, {deal.banked} banked",
            )
            for number, deal in enumerate(self.tally.recent)
        ]
        own = f"Under exactly these rules. {in_a_line(rules)}"
        return [
            heading("Results"),
            *([paragraph(own)] if naming_of(rules).is_house else []),
            {"kind": "figures", "rows": [list(row) for row in figures(self.tally).items()]},
            paragraph("Times and moves are those of unaided wins."),
            *([heading("Play a recent deal again"), controls(recent, "list")] if recent else []),
        ]


def _with_analyses(shown: ProgressPanel, session: Session) -> ProgressPanel:
    rules, on_the_table = session.game.rules, session.recorder.id
    found = read_analyses(rules, on_the_table) if is_trained(rules) else Analyses()
    goes_on = found.waiting and session.autosave.status.may_record
    analysing = Sliced(analyse_next(rules, on_the_table)) if goes_on else None
    trend = tuple(trend_blocks(found.games, is_coming=bool(goes_on)))
    return replace(shown, found=found, trend=trend, analysing=analysing, drilling=None)


@dataclass(frozen=True)
class Drill(Request, kind="drill"):
    theme: str | None = None

    def apply(self, session: Session) -> None:
        shown, theme = session.state.panel, self.theme and read_theme(self.theme)
        if isinstance(shown, ProgressPanel) and session.autosave.status.may_record:
            drilling = Sliced(find_drills(session.game.rules, theme or None))
            session.show_panel(replace(shown, drilling=drilling))


@dataclass(frozen=True)
class DealAgain(Request, kind="deal-again"):
    number: int
    seed: str

    def apply(self, session: Session) -> None:
        shown = session.state.panel
        recent = shown.tally.recent if isinstance(shown, ProgressPanel) else ()
        if self.number not in range(len(recent)):
            raise RequestError("That deal is no longer among the recent ones")
        begin(session, Game(session.game.rules, seed=self.seed), "Dealt again.")
