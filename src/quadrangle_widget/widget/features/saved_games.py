"""The games in the records: the list of them, resuming one, and discarding one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...engine.errors import counted
from ...records.database import RecordsError
from ...records.saved_games import SavedGame, discard, list_games, resume
from ..protocol import frames
from ..protocol.controls import bar, button, controls, panel, paragraph
from ..protocol.requests import Request, RequestError
from ..session import Session
from ..state import Panel, Snapshot
from ..view.rule_choices import differences
from .games import begin
from .mistakes import resume_review

_A_PAGE = 10
_LAST_PAGE = 10**6


def fleeting_note(state: Snapshot) -> list[frames.Block]:
    """For each panel that shows the records."""
    said = (
        "Records do not last here: they go when this page closes. Download what you want to keep."
    )
    return [paragraph(said)] if state.records.is_fleeting else []


def _resume_button(game: SavedGame, listed: Sequence[SavedGame]) -> frames.Control:
    moves = counted(game.moves, "move")
    note = moves if game.status == "playing" else f"{game.status}, {moves}"
    # One deal may be there under several sets of house rules that have no title.
    alike = [other.rules for other in listed if _name_of(other) == _name_of(game)]
    own = dict.fromkeys(it for rules in alike for it in differences(game.rules, rules)[:1])
    name = f"{_name_of(game)}. {' '.join(own)}" if own else _name_of(game)
    return button(name, Resume(game.id), note=note)


def offer_bar(state: Snapshot) -> frames.Bar | None:
    """For a deal that is in the records, until the player makes a move in it afresh."""
    earlier = state.records.earlier
    if earlier is None or state.game.root.branches:
        return None
    what, resume = "position" if earlier.seed is None else "deal", Resume(earlier.id)
    if not earlier.moves:
        said = f"You left notes on this {what}.", "Resume to see them. They are kept either way."
        return bar(*said, button("Resume", resume, primary=True)) if earlier.has_notes else None
    left = "got stuck in" if earlier.status == "stuck" else "left"
    return bar(
        f"You {left} this {what} after {counted(earlier.moves, 'move')}.",
        "Resume it, or play it from the top. Both lines are kept as one game.",
        button("Resume", resume, primary=True),
    )


def _name_of(game: SavedGame) -> str:
    return f"{game.rules.title} {game.seed or 'position'}"


@dataclass(frozen=True)
class SavedGamesPanel(Panel, key="games"):
    finished: bool = False
    page: int = 0
    # One more than a page, if another follows.
    games: Sequence[SavedGame] = ()
    error: str | None = None
    # The game that the player is being asked about.
    discarding: SavedGame | None = None

    def reread(self, session: Session) -> SavedGamesPanel:
        try:
            games = list_games(_A_PAGE + 1, self.page * _A_PAGE, finished=self.finished)
        except RecordsError as error:
            return replace(self, games=(), error=str(error))
        if self.page and not games:
            return replace(self, page=0).reread(session)
        return replace(self, games=games, error=None)

    def view(self, state: Snapshot) -> frames.Panel:
        if self.discarding:
            return self._question(self.discarding)
        finished, page = self.finished, self.page
        tabs = [
            button("Unfinished", ListGames(False), checked=not finished),
            button("Won or stuck", ListGames(True), checked=finished),
        ]
        rows = []
        for game in self.games[:_A_PAGE]:
            ask = button("✕", AskToDiscard(game.id), name=f"Discard {_name_of(game)}")
            rows += [_resume_button(game, self.games), ask]
        more = len(self.games) > _A_PAGE
        turn = [
            button("Newer", ListGames(finished, page - 1), disabled=not page),
            button("Older", ListGames(finished, page + 1), disabled=not more),
        ]
        listed = controls(rows, "pairs") if rows else paragraph(self.error or "There are none.")
        paging = [controls(turn)] if page or more else []
        return panel("Saved games", *fleeting_note(state), controls(tabs), listed, *paging)

    def _question(self, game: SavedGame) -> frames.Panel:
        warning = (
            f"This deletes the moves and comments of {_name_of(game)}. It is final, "
            "and the statistics stay as they are."
        )
        keep = button("Keep it", ListGames(self.finished, self.page), primary=True)
        choice = controls([keep, button("Discard it", Discard(game.id))])
        return panel("Discard this game?", paragraph(warning), choice)


@dataclass(frozen=True)
class ListGames(Request, kind="list-games"):
    finished: bool
    page: int = 0

    def apply(self, session: Session) -> None:
        page = max(0, min(self.page, _LAST_PAGE))
        session.show_panel(SavedGamesPanel(self.finished, page).reread(session))


@dataclass(frozen=True)
class Resume(Request, kind="resume"):
    id: str

    def apply(self, session: Session) -> None:
        game = resume(self.id) if self.id.isalnum() else None
        if game is None:
            raise RequestError("That game is no longer in the records, or is damaged")
        begin(session, game, "Resumed.", "The game is as you left it.")
        resume_review(session)


@dataclass(frozen=True)
class AskToDiscard(Request, kind="ask-to-discard"):
    id: str

    def apply(self, session: Session) -> None:
        if isinstance(shown := session.state.panel, SavedGamesPanel):
            game = next((game for game in shown.games if game.id == self.id), None)
            session.show_panel(replace(shown, discarding=game))


@dataclass(frozen=True)
class Discard(Request, kind="discard"):
    id: str

    def apply(self, session: Session) -> None:
        shown = session.state.panel
        asked = shown.discarding if isinstance(shown, SavedGamesPanel) else None
        if not isinstance(shown, SavedGamesPanel) or asked is None or asked.id != self.id:
            raise RequestError("Discarding a game has to be confirmed")
        discard(self.id)
        session.show_panel(replace(shown, discarding=None))
        session.records_changed()
