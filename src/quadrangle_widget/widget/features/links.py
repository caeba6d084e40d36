"""Sharing a link to what is on the table, and opening one."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from ...engine.errors import InvalidPositionError, NotationError, counted
from ...engine.rules import naming_of
from ...formats import links
from ...game import Game
from ...position import Position, Status
from ...teaching.lesson import Lesson, toml_of
from ..protocol import frames
from ..protocol.controls import bar, button, controls, form, panel, paragraph
from ..protocol.requests import Request
from ..session import Session
from ..state import Panel, Snapshot, State
from ..view.commentary import quoted_comment
from ..view.rule_choices import in_a_line
from .editor.mode import EditMode
from .games import begin, begin_or_offer
from .lessons.mode import LessonMode, lesson_mode, resumed
from .sharing import is_small
from .tips import is_newcomer

Subject = Literal["game", "deal", "position", "lesson", "step"]

_TITLE = "Share a link"
_ABOUT: dict[Subject, str] = {
    "game": "It opens the game as it stands, with its moves and comments.",
    "deal": "It opens this deal before its first move.",
    "position": "It opens the cards as they lie now, and holds the hidden ones too.",
    "lesson": "It holds the whole lesson, and opens at the first step that is still to do.",
    "step": "It holds the whole lesson, and opens at this step.",
}
_NO_ADDRESS = (
    "Any board opens this under Share, Open a link. For a link that opens by itself, say where the "
    "app is published."
)


def _subjects(state: State) -> list[Subject]:
    """The likeliest first."""
    if isinstance(state.mode, EditMode):
        return ["position"]
    if isinstance(state.base, LessonMode):
        return ["lesson", "step", "position"]
    game = state.game
    begun: list[Subject] = (
        ["game"] if game.root.branches or game.root.comment or game.root.marks else []
    )
    dealt: list[Subject] = [] if game.seed is None else ["deal"]
    return [*begun, *dealt, "position"]


def _fragment(state: State, subject: Subject) -> str:
    mode, game = state.base, state.game
    if subject == "game":
        if not is_small(game):
            raise NotationError("This game is too large for a link: download it as a file")
        return links.game_fragment(game.to_text())
    if subject == "deal" and game.seed is not None:
        return links.deal_fragment(game.rules, game.seed)
    if subject != "position" and isinstance(mode, LessonMode):
        return _lesson_fragment(toml_of(mode.lesson), mode.index + 1 if subject == "step" else None)
    position = state.mode.draft.outcome if isinstance(state.mode, EditMode) else state.position
    if not isinstance(position, Position):
        raise NotationError("The position is still impossible")
    return links.position_fragment(position.rules, position.piles, position.filling)


# Every frame asks for it while the panel is open.
_lesson_fragment = lru_cache(maxsize=2)(links.lesson_fragment)


@dataclass(frozen=True)
class LinkPanel(Panel, key="link"):
    chosen: Subject | None = None
    # What is wrong with the address that was typed.
    error: str = ""

    def view(self, state: Snapshot) -> frames.Panel:
        subject, address = self._subject(state), state.records.app_address
        choices = [
            button(other.capitalize(), ChooseLink(other), checked=other == subject)
            for other in _subjects(state)
        ]
        blocks = [controls(choices)] if choices[1:] else []
        try:
            link = address + _fragment(state, subject)
        except NotationError as error:
            return panel(_TITLE, *blocks, paragraph(f"{error}."))
        blocks += [{"kind": "link", "text": link}, paragraph(_ABOUT[subject])]
        if not state.records.is_address_fixed:
            asked = form("The app’s address", button("Use it", SetAppAddress()), self.error)
            blocks += [] if address else [paragraph(_NO_ADDRESS)]
            blocks.append({**asked, "most": 500, "value": address})
        return panel(_TITLE, *blocks)

    def _subject(self, state: State) -> Subject:
        subjects = _subjects(state)
        return self.chosen if self.chosen and self.chosen in subjects else subjects[0]


@dataclass(frozen=True)
class ChooseLink(Request, kind="link"):
    subject: Subject

    def apply(self, session: Session) -> None:
        session.show_panel(LinkPanel(self.subject))


@dataclass(frozen=True)
class SetAppAddress(Request, kind="app-address"):
    value: str = ""

    def apply(self, session: Session) -> None:
        if not isinstance(shown := session.state.panel, LinkPanel):
            return
        try:
            address = links.read_address(self.value) if self.value.strip() else ""
        except NotationError as error:
            session.show_panel(replace(shown, error=f"{error}."))
        else:
            session.autosave.set_app_address(address)
            session.show_panel(replace(shown, error=""))


@dataclass(frozen=True)
class OpenLinkPanel(Panel, key="open-link"):
    error: str = ""

    def view(self, state: Snapshot) -> frames.Panel:
        asked = form("Paste the link", button("Open", OpenLink()), self.error)
        about = "A link carries a deal, a game, a position or a lesson. Nothing is fetched."
        # Well over the limit, so that a link which is too long is refused, and not cut short.
        most = 2 * links.LONGEST
        return panel("Open a link", {**asked, "most": most, "inputmode": "url"}, paragraph(about))


@dataclass(frozen=True)
class OpenLink(Request, kind="open-link"):
    value: str = ""

    def apply(self, session: Session) -> None:
        try:
            _open(session, links.read_link(self.value))
            node = session.state.node
            # The aim matters more than that it opened, and less than what the sender says.
            if is_newcomer(session) and node.position.status == Status.PLAYING and not node.comment:
                session.say(None)
        except (NotationError, InvalidPositionError) as error:
            said = f"{str(error)[:500].rstrip('.')}."
            if isinstance(session.state.panel, OpenLinkPanel):
                session.show_panel(OpenLinkPanel(said))
            else:
                session.say(bar("The link did not open.", said, tone="bad"))


def _open(session: Session, linked: links.LinkedDeal | links.LinkedText) -> None:
    if isinstance(linked, links.LinkedDeal):
        game = Game(linked.rules, seed=linked.seed)
        changes = in_a_line(game.rules) if naming_of(game.rules).is_house else ""
        begin_or_offer(session, game, f"{game.rules.title}, deal {game.seed}.", changes)
    elif linked.kind == "moves":
        game = Game.parse(linked.text)
        moves = counted(game.node.number, "move")
        said = quoted_comment(game.node) or "Panel lists them, with any comments."
        begin(session, game, f"A game after {moves}.", said)
    elif linked.kind == "position":
        game = Game(Position.parse(linked.text, strict=True))
        begin(session, game, "Opened.", "The position is on the table.")
    else:
        lesson = Lesson.from_toml(linked.text)
        if linked.step is None:
            resumed(session, lesson).begin(session)
        elif 1 <= linked.step <= len(lesson.steps):
            lesson_mode(lesson, linked.step - 1).begin(session)
        else:
            steps = counted(len(lesson.steps), "step")
            raise NotationError(f"It asks for step {linked.step}, and the lesson has {steps}")
